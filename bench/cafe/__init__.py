"""The café under load, with many sleeping tables, and its delay beside local play."""
