"""Classifiers: which there are, how each is fitted, and the plain arrays that it becomes."""
