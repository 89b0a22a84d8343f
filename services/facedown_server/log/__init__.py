"""History, exports, the archive of finished games, ratings, hints and reviews."""
