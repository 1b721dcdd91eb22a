"""What is written for people to read: the summary, the marking page and the feedback."""
