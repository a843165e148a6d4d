"""Making the billiards levels."""
