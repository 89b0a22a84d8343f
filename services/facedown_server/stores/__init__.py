"""What is kept in JetStream for more than one service: the games' logs, their checkpoints and the list of tables."""
