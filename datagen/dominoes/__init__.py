"""Making the levels of dominoes."""
