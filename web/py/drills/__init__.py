"""A person's own mistakes as puzzles, each game's rated puzzles, and progress over time."""
