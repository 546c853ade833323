"""A comparison of clustering methods, and one partition, in charts, tables and words."""
