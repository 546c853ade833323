"""A trajectory study in sentences, tables, charts and maps."""
