"""Calculation that needs no learning."""
