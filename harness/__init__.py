"""What the tests and the benchmarks both use to run and drive the dashboard."""
