"""The charts of a scenarios study, as data, for the screen and the memo."""
