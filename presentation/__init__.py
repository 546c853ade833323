"""Results as charts, tables and sentences, shared by the screen, the documents and Python."""
