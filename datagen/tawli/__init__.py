"""Training the tawli bot, and making the tawli levels."""
