"""A time-of-day study in sentences, tables and charts."""
