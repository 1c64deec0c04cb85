"""Join a fit from another field with a fit to the local core, each with half the vote."""

from dataclasses import replace

import numpy as np

from litho_core.learn.blending import Member
from litho_core.learn.fit import Fit, class_matrix
from litho_core.learn.postprocessing import Postprocessing

_TRUST_IN_NAMES = 20  # how many local samples it takes to half doubt that a class means the same in both fields


def joined(base: Fit, local: Fit, z: np.ndarray, y: np.ndarray) -> Fit:
    """`z` and `y` are the standardised rows and the labels that `local` learnt from."""
    classes = sorted({*base.card.classes, *local.card.classes})
    base_classes = class_matrix(base.card.classes, classes)
    local_classes = class_matrix(local.card.classes, classes)

    # The base's vote for a class that the local core lacks is shared out among what the core has in its place.
    found_instead = base.blended(z).T @ local_classes[y] + _TRUST_IN_NAMES * base_classes
    found_instead /= found_instead.sum(axis=1, keepdims=True)
    is_local_too = np.isin(base.card.classes, local.card.classes)
    base_meanings = np.where(is_local_too[:, None], base_classes, found_instead)

    counts = np.array(base.card.counts) @ base_classes + np.array(local.card.counts) @ local_classes
    card = replace(
        local.card,
        classes=tuple(classes),
        wells=local.card.wells + base.card.wells,
        counts=tuple(map(int, counts)),
        resampled=(),
        postprocessing=Postprocessing(smoothing=base.card.postprocessing.smoothing),
    )
    members = (*_half_the_vote(base, base_meanings), *_half_the_vote(local, local_classes))
    return replace(local, card=card, provenance=local.provenance + base.provenance, members=members)


def _half_the_vote(fit: Fit, meanings: np.ndarray) -> list[Member]:
    total = sum(member.weight for member in fit.members)
    return [
        replace(member, votes=(member.votes @ meanings).astype(np.float32), weight=member.weight / total)
        for member in fit.members
    ]
