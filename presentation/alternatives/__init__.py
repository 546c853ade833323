"""The alternatives in sentences, tables and charts."""
