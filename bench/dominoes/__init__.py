"""The bot's peer, and other names for the commands of `datagen.dominoes`."""
