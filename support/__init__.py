"""What tests and benchmarks share: browsers, brokers, drivers and a simulated network."""
