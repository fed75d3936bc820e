"""The Ban-Luck equilibrium."""
