"""Searching for a model's parameters."""
