"""Other names for the commands of `datagen.dominoes`."""
