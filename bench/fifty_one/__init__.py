"""Other names for the commands of `datagen.fifty_one`."""
