"""The analyst's own table, clustered: in words, tables and charts."""
