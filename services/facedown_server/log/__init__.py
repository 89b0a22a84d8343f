"""History, exports, and the archive of finished games."""
