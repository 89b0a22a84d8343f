"""Running a club: the door, the admins' work and its log, and each member's own data."""
