"""Makes level 6's nets for mahbousa and 31."""
