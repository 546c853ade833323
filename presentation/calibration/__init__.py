"""The calibration in sentences, tables and charts."""
