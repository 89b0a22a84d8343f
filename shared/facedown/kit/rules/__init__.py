"""What an author writes a game with: its declarations, actions, views and the table."""
