"""The curves of a whole field, and which of them are inputs by default."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from litho_core.wells.curves import ROLES, Curve

CurvesByWell = Mapping[str, Mapping[str, Curve]]


def in_usual_order(names: set[str]) -> list[str]:
    """The standard curves first, and then the others by name."""
    return [*(role for role in ROLES if role in names), *sorted(names - ROLES.keys())]


def field_curves(by_well: CurvesByWell, samples: Mapping[str, int], training: Sequence[str]) -> dict[str, Curve]:
    """Every curve. Whether one is left out goes by most of its samples in the training wells, or else in all."""
    curves = {}
    for name in in_usual_order({name for own in by_well.values() for name in own}):
        having = [well for well, own in by_well.items() if name in own]
        voters = [well for well in training if name in by_well[well]] or having
        votes: Counter[str] = Counter()
        for well in voters:
            votes[by_well[well][name].left_out] += samples[well]
        curves[name] = replace(by_well[voters[0]][name], left_out=max(votes, key=votes.__getitem__))
    return curves


def usual_inputs(curves: Mapping[str, Curve], by_well: CurvesByWell, training: Sequence[str]) -> tuple[str, ...]:
    """Curves that say something of the rock, and that a third or more of the training wells have."""
    wells = training or list(by_well)
    counts = Counter(name for well in wells for name in by_well[well])
    return tuple(name for name, curve in curves.items() if not curve.left_out and 3 * counts[name] >= len(wells))
