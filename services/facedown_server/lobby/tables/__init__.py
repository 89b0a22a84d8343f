"""Opening tables and rematches, inviting people, and listing games."""
