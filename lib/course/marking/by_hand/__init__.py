"""What people enter: marks for answers, and adjustments to whole scores."""
