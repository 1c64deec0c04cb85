"""How the nodes of trees laid end to end are linked."""

from dataclasses import dataclass

import numpy as np

from litho_core.learn.classifiers.checks import require

NO_CHILD = -1


@dataclass(frozen=True, eq=False)
class Nodes:
    """Numbered through all the trees. `children` has a row for each node, left then right. A leaf's are itself."""

    roots: np.ndarray
    children: np.ndarray
    is_split: np.ndarray

    @classmethod
    def linked(cls, sizes: np.ndarray, children: np.ndarray) -> "Nodes":
        """From children numbered within each tree. Raises ValueError unless every path leads down to a leaf."""
        count = len(children)
        require((sizes > 0).all() and sum(sizes.tolist()) == count, "the trees' sizes do not match their nodes")
        roots = np.cumsum(sizes) - sizes
        own_root = np.repeat(roots, sizes)[:, None]
        own_size = np.repeat(sizes, sizes)[:, None]
        own_number = np.arange(count)[:, None]

        is_split = (children[:, 0] != NO_CHILD) | (children[:, 1] != NO_CHILD)
        further_down = (children > own_number - own_root) & (children < own_size)
        require(further_down[is_split].all(), "a branch of a tree does not lead down it")

        children = np.where(is_split[:, None], children + own_root, own_number)
        ways_in = np.bincount(children[is_split].ravel(), minlength=count)
        ways_in[roots] += 1
        require((ways_in == 1).all(), "a node of a tree has no parent, or two")
        return cls(roots, children, is_split)

    def deeper_than(self, levels: int) -> bool:
        splits = self.roots[self.is_split[self.roots]]
        for _ in range(levels):
            if not len(splits):
                break
            below = self.children[splits].ravel()
            splits = below[self.is_split[below]]
        return len(splits) > 0
