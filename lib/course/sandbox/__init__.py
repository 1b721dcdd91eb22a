"""Running a student's notebook where it can do no harm."""
