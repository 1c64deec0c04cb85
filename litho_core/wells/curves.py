"""What a curve is: the role it can fill, and whether it says anything of the rock."""

import csv
import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from litho_core import ASSETS
from litho_core.wells.names import fold
from litho_core.wells.units import FACTORS


@dataclass(frozen=True)
class Curve:
    """A stored curve's unit, with what the file called it. `left_out` says why it is not an input by default."""

    unit: str = ""
    mnemonic: str = ""
    original_unit: str = ""
    description: str = ""
    matrix: str = ""
    left_out: str = ""

    @property
    def logarithmic(self) -> bool:
        return self.unit == "ohm.m"


@dataclass(frozen=True)
class Role:
    """A canonical curve. `medians` bounds the middle of a whole log, `possible` a single reading."""

    name: str
    title: str
    unit: str
    medians: tuple[float, float]
    typical: float
    possible: tuple[float, float]
    aliases: tuple[str, ...]

    def units_that_fit(self, values: np.ndarray) -> list[str]:
        """The units in which these readings are believable, likeliest first."""
        median = float(np.nanmedian(values))
        fitting = {
            unit: abs(np.log((abs(median) * factor + 1e-9) / self.typical))
            for unit, factor in FACTORS[self.unit].items()
            if self.medians[0] <= (abs(median) if self.unit == "v/v" else median) * factor <= self.medians[1]
            and not (unit == "%" and np.nanpercentile(values, 98) <= 1)
        }
        return sorted(fitting, key=fitting.__getitem__)


def _read_roles() -> dict[str, Role]:
    with (ASSETS / "curves.csv").open(encoding="utf-8", newline="") as file:
        return {
            row["curve"]: Role(
                name=row["curve"],
                title=row["title"],
                unit=row["unit"],
                medians=(float(row["lowest_median"]), float(row["highest_median"])),
                typical=float(row["typical"]),
                possible=(float(row["lowest"]), float(row["highest"])),
                aliases=tuple(row["aliases"].split()),
            )
            for row in csv.DictReader(file)
        }


ROLES = _read_roles()
_ALIASES = {alias: (role, rank) for role in ROLES.values() for rank, alias in enumerate(role.aliases)}

COPY_OF_DEPTH = "is a copy of depth"
SYNTHETIC = "is rebuilt from other curves"
_NOT_ROCK = {
    "describes the label": r".*(CONFIDENCE|CERTAINTY|PROBABILITY).*|(.*_)?CONF",
    "is measured on core, which other wells lack": r"(CORE|PLUG|GRAIN)_?.*|C(POR|PERM|KH|KV)|RECOV.*|RQD|BOX.*",
    "is a coordinate": r"[XYZ](_?(LOC|COORD|OFFSET|UTM|POS))?|UTM_?[XYEN]|EAST(ING)?|NORTH(ING)?|LAT(I|ITUDE)?"
    r"|LON(G|GITUDE)?|ELEV(ATION)?|KB|D[XY]",
    COPY_OF_DEPTH: r"(.*_)?(DEPTH?|MD|TDEP|TVD(SS|KB|RT)?|SSTVD)(_.*)?",
    "is a row number or a time": r"INDEX|ID|ROW|FOLD|SAMPLE(_?(ID|NO))?|UNNAMED.*|FRAMENO|E?TIME?|DATE|RUN",
    "is the bit size": r"BS|BIT(_?SIZE)?|BITS",
    "is cable tension or speed": r"TENS(ION)?|TEN|HTEN|CTEN|DLTN|IDTN|LTEN|TTEN|CS|SPEED|LSPD",
    "describes the mud": r"MUD.*|MW(IN|OUT)?|RM|RMF|RMC|RMUD|RM_HRLT|AMF|AHMF|MRES|M?TEMP?|ECD",
    "is a drilling curve": r"ROP[A5]?|S?WOB|RPM|TORQ(UE)?|TQA?|SPP|HKLD|HOOKLOAD|FLOW(_?(IN|OUT))?|PUMP.*",
    "describes the hole's path": r"DEVI?|INCL?|AZIM?|HAZI|DLS",
}


def curve_name(mnemonic: str) -> str:
    return re.sub(r"\s+", "_", fold(mnemonic).upper()).strip("_#") or "UNNAMED"


def role_of(mnemonic: str, own_aliases: Mapping[str, str]) -> tuple[Role, int] | None:
    """The role a mnemonic can fill and its rank there: of two candidates the lower rank wins."""
    name = curve_name(mnemonic)
    if name in own_aliases:
        return ROLES[own_aliases[name]], -1
    if name in _ALIASES:
        return _ALIASES[name]
    stem = re.sub(r"[_:.](\d|EDIT(ED)?|CORR?|FINAL|MERGED?|COMP)$", "", name)
    return (_ALIASES[stem][0], _ALIASES[stem][1] + 100) if stem in _ALIASES else None


def neutron_matrix(mnemonic: str, description: str) -> str:
    text = f"{curve_name(mnemonic)} {description.upper()}"
    patterns = {
        "limestone": r"LIME|_LIM|_LS|NPHL|NPRL|NPLS|CNLS|NCNPL|APLC",
        "sandstone": r"SAND|_SAN|_SS|NPHS|NPRS|NPSS|CNSS",
        "dolomite": r"DOLO|_DOL|NPHD|NPRD",
    }
    return next((matrix for matrix, pattern in patterns.items() if re.search(pattern, text)), "")


def why_not_rock(name: str) -> str:
    """Why a curve of this name says nothing of the rock, or "" if it may."""
    stem = re.sub(r"_?\d+$", "", name) or name
    return next((why for why, pattern in _NOT_ROCK.items() if re.fullmatch(pattern, stem)), "")


def codes_of(values: np.ndarray) -> tuple[int, ...]:
    """The codes of a discrete curve, such as a marine indicator; empty for a continuous one."""
    known = values[np.isfinite(values)]
    if not len(known) or (known != np.round(known)).any():
        return ()
    codes = np.unique(known)
    return tuple(int(code) for code in codes) if len(codes) <= 12 else ()


def on_scale(values: np.ndarray, logarithmic: bool) -> np.ndarray:
    """Resistivity spans decades, so statistics and models take its log10."""
    return np.log10(np.clip(values, 0.01, None)) if logarithmic else values
