"""The diagnosis of a corridor, as charts, tables and sentences."""
