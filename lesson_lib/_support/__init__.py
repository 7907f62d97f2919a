"""Input checks, and the steps that two algorithms, or an algorithm and its figure, share."""
