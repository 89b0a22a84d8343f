"""The laws about secrets, the second worlds by which they are checked, and the summary of who learns what."""
