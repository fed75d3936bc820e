"""Trips in blackjack, on the simulator's kernel."""
