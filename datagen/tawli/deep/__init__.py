"""Makes level 6's nets for standard tawli."""
