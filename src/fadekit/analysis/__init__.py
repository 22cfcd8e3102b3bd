"""What can be said of a planned fade: measures, checks and comparisons."""
