"""Trips: a player sits down with a bankroll, and plays until the time or the chips run out, in any game."""
