"""Classifiers: which there are, how each is fitted, and the plain arrays that it becomes.

Plain arrays save without pickle, and outlive the library versions that fitted them.
"""

from litho_core.learn.classifiers.boosted import Boosted
from litho_core.learn.classifiers.convolutional import Convolutional
from litho_core.learn.classifiers.folded import Folded
from litho_core.learn.classifiers.kernel import Kernel
from litho_core.learn.classifiers.linear import Linear
from litho_core.learn.classifiers.neighbours import Neighbours
from litho_core.learn.classifiers.protocol import Classifier
from litho_core.learn.classifiers.trees import Trees

__all__ = ["KINDS", "Boosted", "Classifier", "Linear"]

# Model files hold these class names, and the names of each class's fields.
KINDS: dict[str, type] = {
    kind.__name__: kind for kind in (Linear, Folded, Trees, Boosted, Neighbours, Kernel, Convolutional)
}
