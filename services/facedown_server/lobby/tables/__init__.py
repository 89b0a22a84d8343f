"""Opening tables and rematches, and listing games."""
