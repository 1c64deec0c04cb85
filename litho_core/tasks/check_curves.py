"""What is wrong with the curves, or would be if a model read them."""

from collections.abc import Sequence

import pandas as pd

from litho_core.learn.fitting.giveaways import GIVES_LABEL_AWAY, giveaways
from litho_core.project.snapshot import Snapshot
from litho_core.wells import quality
from litho_core.wells.profile import Mismatch, mismatches, profile_of
from litho_core.wells.sampling import evenly
from litho_core.wells.twins import describe_twins, with_twins_marked

_ROWS_TO_CORRELATE = 5000


def unlike_training(snapshot: Snapshot) -> list[Mismatch]:
    """Input curves that are coded or scaled unlike those of the cored wells."""
    profiles = profile_of(list(snapshot.wells(snapshot.labelled or snapshot.logged)), snapshot.inputs)
    return [mismatch for well in snapshot.wells(snapshot.logged) for mismatch in mismatches(well, profiles)]


def label_giveaways(snapshot: Snapshot) -> list[str]:
    """The inputs that give the label away over all the cored wells. Each fit judges this again on its own."""
    return giveaways(list(snapshot.wells(snapshot.labelled)), snapshot.inputs)


def honest_inputs(snapshot: Snapshot) -> list[str]:
    left_out = label_giveaways(snapshot)
    return [name for name in snapshot.inputs if name not in left_out]


def curves_not_read(snapshot: Snapshot) -> dict[str, str]:
    """The curves that models do not read by default, and why."""
    reasons = dict.fromkeys(label_giveaways(snapshot), f"It {GIVES_LABEL_AWAY}, so it is left out when training.")
    for name, curve in snapshot.curves.items():
        if name not in snapshot.usual_inputs:
            reasons.setdefault(name, f"It {curve.left_out or 'is in fewer than a third of the cored wells'}.")
    return reasons


def share_logged(snapshot: Snapshot, curves: Sequence[str], wells: Sequence[str]) -> pd.DataFrame:
    """For each well, the share of its samples at which each curve has a reading, as prepared."""
    shares = {well.name: well.logs.reindex(columns=list(curves)).notna().mean() for well in snapshot.wells(wells)}
    return pd.DataFrame.from_dict(shares, orient="index")


def correlations(samples: pd.DataFrame, curves: Sequence[str]) -> pd.DataFrame:
    """Over the labelled samples, and by rank, so that a resistivity's scale does not matter."""
    labelled = samples.loc[samples["Class"] != "", [name for name in curves if name in samples]]
    return labelled.iloc[evenly(len(labelled), _ROWS_TO_CORRELATE)].corr("spearman")


def share_flagged(snapshot: Snapshot) -> pd.DataFrame:
    """For each well, the share of its samples that has each flag."""
    shares = {well.name: pd.DataFrame(quality.flags(well)).mean() for well in snapshot.wells(snapshot.logged)}
    return pd.DataFrame.from_dict(shares, orient="index")


def shared_readings(snapshot: Snapshot) -> list[str]:
    """A sentence on each set of cored wells that share readings."""
    return describe_twins(with_twins_marked(list(snapshot.wells(snapshot.labelled))))
