"""What is kept on the device. None of it needs a browser: the store is passed in."""
