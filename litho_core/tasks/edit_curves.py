"""Choose what to learn from, and give curves their roles, codes and scales. Each is one step of the history."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from litho_core.project import Project, aliases
from litho_core.project.changing import changing, set_preparation, set_settings
from litho_core.project.snapshot import Snapshot
from litho_core.wells.curves import ROLES, curve_name
from litho_core.wells.prepare_curves import DERIVED, reference_range, synthetic_name
from litho_core.wells.problems import Refusal
from litho_core.wells.quality import FLAGS
from litho_core.wells.settings import Recode
from litho_core.wells.tops import zonation
from litho_core.wells.wording import listed


def zones_of(snapshot: Snapshot) -> list[str]:
    return list(dict.fromkeys(name for entry in snapshot.entries.values() for name in zonation(entry.tops).label))


def learn_from(
    project: Project,
    curves: Sequence[str] | None = None,
    derived: Sequence[str] | None = None,
    skip_flags: Sequence[str] | None = None,
    wells_left_out: Sequence[str] | None = None,
    zones: Sequence[str] | None = None,
) -> None:
    """What is not given stays as it is. No `curves` at all means the usual ones."""
    with changing(project) as now:
        chosen = now.preparation
        if derived is not None:
            chosen = replace(chosen, derived=_from_among(DERIVED, derived, "derived curve"))
        if skip_flags is not None:
            chosen = replace(chosen, skip_flags=_from_among(FLAGS, skip_flags, "flag"))
        if wells_left_out is not None:
            chosen = replace(chosen, wells_left_out=tuple(map(now.find_well, wells_left_out)))
        if zones is not None:
            chosen = replace(chosen, zones=_from_among(zones_of(now), zones, "zone"))
        inputs = chosen.curves if curves is None else _from_among([*now.curves, *chosen.derived], curves, "curve")
        if set(inputs) == set(now.usual_inputs):
            inputs = ()
        if inputs:  # the usual inputs take in a new derived curve by themselves
            inputs += tuple(name for name in chosen.derived if name not in (*now.preparation.derived, *inputs))
        set_preparation(now, "Change what to learn from", **vars(replace(chosen, curves=inputs)))


def _from_among(options: Collection[str], names: Sequence[str], what: str) -> tuple[str, ...]:
    by_spelling = {curve_name(option): option for option in options}
    for name in names:
        if curve_name(name) not in by_spelling:
            raise Refusal(f"There is no {what} named {name}. Choose from: {', '.join(options) or 'none'}.")
    return tuple(dict.fromkeys(name if name in options else by_spelling[curve_name(name)] for name in names))


def curves_without_a_role(snapshot: Snapshot) -> list[str]:
    return sorted({name for entry in snapshot.entries.values() for name in entry.curves} - ROLES.keys())


def set_role(project: Project, role: str, curve: str | None, remember: bool = False) -> None:
    """With no curve, the one chosen on import fills the role again. `remember` applies it to future imports too."""
    with changing(project) as now:
        (role,) = _from_among(ROLES, [role], "role")
        roles = {each: name for each, name in now.preparation.roles.items() if each != role}
        if curve is None:
            set_preparation(now, f"Use the curve chosen on import as {role}", roles=roles)
            return
        (curve,) = _from_among(curves_without_a_role(now), [curve], "curve without a role")
        set_preparation(now, f"Use {curve} as {role}", roles=roles | {role: curve})
        if remember:
            aliases.add_alias(project, curve, role)


def recode(project: Project, well: str, curve: str, codes: Mapping[int, int]) -> None:
    """With no codes, the curve is dropped in that well."""
    with changing(project) as now:
        change = Recode(now.find_well(well), curve_name(curve), dict(codes))
        if change.curve not in now.curves_by_well.get(change.well, {}):
            raise Refusal(f"{change.well} has no curve named {change.curve}.")
        description = f"{'Recode' if codes else 'Drop'} {change.curve} in {change.well}"
        set_preparation(now, description, recodes=(*now.preparation.recodes, change))


def take_back_recode(project: Project, change: Recode) -> None:
    with changing(project) as now:
        others = tuple(each for each in now.preparation.recodes if each != change)
        set_preparation(now, f"Restore {change.curve} in {change.well}", recodes=others)


def normalise(project: Project, curve: str, references: Sequence[str]) -> None:
    """Give every well the reference wells' 5th and 95th percentiles. With no reference wells, stop doing so."""
    with changing(project) as now:
        (curve,) = _from_among([*now.curves, *now.preparation.normalised], [curve], "curve")
        others = {name: target for name, target in now.preparation.normalised.items() if name != curve}
        if not references:
            set_preparation(now, f"Stop normalising {curve}", normalised=others)
            return
        names = [now.find_well(name) for name in references]
        for name in names:
            if curve not in now.curves_by_well.get(name, {}):
                raise Refusal(f"{name} has no {curve}, so it cannot be a reference well.")
        target = reference_range(list(now.wells(names, replace(now.preparation, normalised={}))), curve)
        set_settings(
            now,
            f"Normalise {curve} to {listed(names)}",
            preparation=replace(now.preparation, normalised=others | {curve: target}),
            reference_wells=now.settings.reference_wells | {curve: tuple(names)},
        )


def reference_wells(snapshot: Snapshot, curve: str) -> tuple[str, ...]:
    """There are none unless the curve is normalised. Release 1.0 did not record them."""
    return snapshot.settings.reference_wells.get(curve, ()) if curve in snapshot.preparation.normalised else ()


def fill_gaps(project: Project, curve: str, fill: bool) -> None:
    """Whether a curve's gaps are filled with its rebuilt twin."""
    with changing(project) as now:
        curve = curve_name(curve)
        others = tuple(name for name in now.preparation.filled if name != curve)
        if not fill:
            set_preparation(now, f"Stop filling the gaps in {curve}", filled=others)
        elif synthetic_name(curve) in now.curves:
            set_preparation(now, f"Fill the gaps in {curve}", filled=(*others, curve))
        else:
            raise Refusal(f"{curve} has not been rebuilt, so there is nothing to fill its gaps with.")
