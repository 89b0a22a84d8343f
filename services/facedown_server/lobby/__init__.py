"""Users and logins, finding people, opening tables, the list of games, talk, Web Push, tournaments and the club."""
