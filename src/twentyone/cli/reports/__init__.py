"""Results, printed for people."""
