"""The processes that run games' code for the AI service, and the jobs that they run."""
