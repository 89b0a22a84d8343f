"""The five services and the command line. Nothing here is public."""
