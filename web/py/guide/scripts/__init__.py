"""A module for each game that is listed as `guided`, with `PLUGIN = Script(...)`."""
