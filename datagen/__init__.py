"""What makes the bots' weights and the challenge levels."""
