"""An activity patterns study in sentences, tables and charts."""
