"""The parts of lesson 10: its levels, its artwork, and the film of a run."""
