"""The sentences, tables and charts of a scenarios study, for the screen and the memo."""
