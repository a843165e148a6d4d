"""The accuracy and speed of the billiards physics."""
