"""From prepared wells to probabilities: Recipe, Model, validation, tuning and scores."""
