"""Making the chess bot's weights and the chess levels."""
