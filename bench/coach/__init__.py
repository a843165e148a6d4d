"""How true, and how quick, the coach is."""
