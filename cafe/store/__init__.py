"""The café's database. Queries are plain functions of a connection; `Database` runs them."""
