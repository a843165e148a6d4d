"""What screens are made of: markup, icons, controls and sheets."""
