"""Classifiers: which there are, how each is fitted, and the plain arrays that it becomes."""

from litho_core.learn.classifiers.kinds import KINDS, Classifier, Linear

__all__ = ["KINDS", "Classifier", "Linear"]
