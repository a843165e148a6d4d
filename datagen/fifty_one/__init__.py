"""Making the levels of 51."""
