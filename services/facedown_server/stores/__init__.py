"""What is kept in JetStream for more than one service: games' logs and checkpoints, the list of tables, and so on."""
