"""Users, logins, opening tables and the list of games."""
