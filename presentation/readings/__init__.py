"""What is shown of a corridor's data as it was read: its coverage, spans and findings."""
