"""Each game's `GameWords`. They load without its coach or its bot."""
