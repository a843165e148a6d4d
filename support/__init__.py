"""What tests, benchmarks and datagen share. It imports none of them."""
