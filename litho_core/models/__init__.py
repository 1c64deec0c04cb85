"""A model's life in a project: its dataset, its fits, its scores, its predictions, and its travels as a file."""
