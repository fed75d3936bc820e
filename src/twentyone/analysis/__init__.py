"""Exact values, the Ban-Luck equilibrium, and charts. Every policy is data here; bots and kernels only read it."""
