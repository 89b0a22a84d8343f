"""Users and logins, finding people, opening tables, the list of games, talk and Web Push."""
