"""Climate zones in words, tables, charts and maps."""
