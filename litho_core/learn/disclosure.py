"""What a fit's file would reveal of the user's data, beyond summaries."""

from litho_core.learn.classifiers import Kernel, Neighbours
from litho_core.learn.fit import Fit


def revealed_by(fit: Fit) -> list[str]:
    """Each follows "The file holds"."""
    found = []
    for member in fit.members:
        match member.classifier:
            case Neighbours(points=points):
                found.append(f"the log readings and classes of {len(points):,} training samples")
            case Kernel(support=support):
                found.append(f"the log readings and classes of {len(support):,} support vectors, which are samples")
    if fit.nearby:
        found.append(f"the facies, smoothed logs, tops and locations of {len(fit.card.wells)} cored wells")
    return found
