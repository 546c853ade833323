"""What every study that compares the clustering methods writes about its comparison."""
