"""Views that every study that compares the clustering methods shares."""
