"""A corridor's data as it was read: tidy CSV files, and those on its quality."""
