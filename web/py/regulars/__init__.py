"""The café's regulars: the characters that the computer plays as."""
