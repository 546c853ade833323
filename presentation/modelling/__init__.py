"""The fitted models in words and tables."""
