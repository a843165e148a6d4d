"""The café: an optional server that hosts online tables. See docs/cafe.md."""
