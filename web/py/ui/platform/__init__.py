"""The browser's interfaces, other than the canvas."""
