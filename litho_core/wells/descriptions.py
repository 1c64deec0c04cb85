"""The role that a curve's description suggests, in English, Chinese, Russian or Portuguese."""

import re
from typing import NamedTuple

import numpy as np

from litho_core.wells import units
from litho_core.wells.curves import ROLES, Role
from litho_core.wells.names import fold

_LONGEST_DESCRIPTION = 200
_FEWEST_TO_SHOW_A_TREND = 30


class _Wording(NamedTuple):
    """A description fits if it has `names` and lacks `but_not`, which marks the role's near relations."""

    names: str
    but_not: str


# Words for what is not a log of the rock, whichever log is named beside them.
_NOT_A_LOG = "|".join(
    (
        r"correction|correç|correc[aã]o|校正[量值]|поправк|offset|\bgain\b|differen|diferen|разност|差值",
        r"count|\bcps\b|contage|计数|сч[её]т\b|\braw\b|window|amplitude|voltage|current|spacing detector",
        r"quality|\bqc\b|flag|status|indicator|qualidade|质量|标志|качеств",
        r"deviation|\bstd|\bs?dev\b|error|uncertain|varian|coheren|semblance|desvio|偏差|误差|погрешн|отклонени",
        r"\bmin(imum)?\b|\bmax(imum)?\b|ratio\b|raz[aã]o|比值|отношени|cut ?off|base ?line|normali[sz]",
        r"mud|fluid|water|filtrate|\br(w|wa|m|mf|mc)\b|temperat|cement|casing|tubing|\b(gas|oil|ecd)\b|circulat|gradio",
        r"\blama\b|[aá]gua|泥浆|钻井液|流体|地层水|温度|раствор|жидкост|флюид|\bвод[аы]\b|температур",
        r"\bbit size|\bbroca\b|钻头|долот|номинал|stand ?off|\btime (after|since)|depth (of|off)",
        r"synth|sint[eé]tic|pseudo|predict|model|estimat|reconstr|合成|预测|синтет",
        r"\bcore\b|\bplug|testemunho|岩心|керн|sector|quadrant|image|\b(up|down|left|right|top)\b",
        r"volume\b|saturat|satura[cç]|含量|饱和度|глинистост",
    )
)
_POROSITY = r"poros|\bpor\b|\bphi\b|孔隙|порист"
_OF_THE_GRAINS = r"grain|matri[xz]|gr[aã]os?\b|骨架|颗粒|скелет|матриц|минерал|shale|clay"
_SONIC = (
    r"sonic|s[oô]nico|slowness|delta[ -]?t\b|(transit|travel) time|tempo de tr[aâ]nsito|vagarosidade|时差|интервальн"
)
_SHEAR = r"shear|\bs[ -]wave|cisalh|横波|поперечн"
_NOT_A_SLOWNESS = rf"{_POROSITY}|{_OF_THE_GRAINS}|stoneley|斯通利|стоунли|лэмба|integrat|total|[ -]way\b|veloc|скорост"
_CONDUCTIVITY = r"conduct|condut|电导|проводим|invasion|diameter"
_MICRO = r"micro|微|микро"


def _resistivity(reach: str) -> str:
    """Words for how far a tool reads, in either order with those for resistivity."""
    resistivity = r"\bres\b|resist|induction|indu[cç][aã]o|latero|电阻率|侧向|感应|сопротивлен|уэс"
    return rf"^(?=.*({reach}))(?=.*({resistivity}))"


_WORDINGS = {
    "GR": _Wording(
        r"gamma|raios?[ -]gama|伽[马玛]|гамма",
        r"gamma[ -]gamma|гамма[ -]гамма|伽[马玛].?伽[马玛]|neutron|中子|нейтрон|dens|密度|плотн|distance|spac(ed|ing)"
        r"|ur[aâ]n|thor|t[oó]rio|pot[aá]ss|\b(k|th|u|kth)\b|[铀钍钾]|уран|тори|кали|computed|index|[ií]ndice|指数|shale",
    ),
    "SP": _Wording(
        r"(spontaneous|self)[ -]potential|potencial espont|自然电位|(самопроизвольн|собственн)\w* поляризац",
        r"static|静|относительн",
    ),
    "CALI": _Wording(
        r"c[aá]ll?iper|hole (diameter|size)|di[aâ]metro do po[cç]o|井径|каверно|диаметр скважины",
        r"radius|radii|rugos",
    ),
    "RHOB": _Wording(
        r"densi(ty|dade)|密度|плотност",
        rf"{_POROSITY}|{_OF_THE_GRAINS}|\bcorr\b|delta|apparent|electron|spac(ed|ing)|\b(near|far)\b|photo|\bpef?\b",
    ),
    "NPHI": _Wording(
        rf"^(?=.*(n[eê]utr[oôa]|中子|нейтрон))(?=.*({_POROSITY}))|compensated neutron|补偿中子|водородосодерж",
        r"dens|密度|плотн|sonic|cross|x-?plot|effective|efetiva|total|average|有效",
    ),
    "PEF": _Wording(r"photo[ -]?electric|fotoel[eé]tric|光电|фотоэлектр", r"volumetric|matri[xz]|apparent|体积|short"),
    "DT": _Wording(_SONIC, rf"{_SHEAR}|{_NOT_A_SLOWNESS}|dipole|flexural"),
    "DTS": _Wording(rf"^(?=.*({_SHEAR}))(?=.*({_SONIC}))", rf"{_NOT_A_SLOWNESS}|compress|anisotrop"),
    "RDEP": _Wording(
        _resistivity(r"deep|\btrue\b|long normal|profund[ao]\b|深|глубок|дальн"), rf"{_CONDUCTIVITY}|{_MICRO}"
    ),
    "RMED": _Wording(_resistivity(r"\bmed(ium)?\b|m[eé]dia\b|中(感应|侧向|电阻率)|средн\w* зонд"), _CONDUCTIVITY),
    "RSHA": _Wording(_resistivity(r"shallow|short normal|\bras[ao]\b|浅|ближн"), rf"{_CONDUCTIVITY}|{_MICRO}"),
    "RXO": _Wording(
        r"micro[ -]?(spheric|latero|cylindric|esf[eé]ric)|微球|微侧向|микробоков|боковой микро|"
        + _resistivity(r"flushed|invaded|zona (lavada|invadida)|冲洗带|промыт"),
        _CONDUCTIVITY,
    ),
}


def role_described(description: str, unit: str, values: np.ndarray) -> Role | None:
    """The one role that the description, the unit and the readings all fit, if there is one."""
    text = fold(description[:_LONGEST_DESCRIPTION]).replace("_", " ")
    if not text or re.search(_NOT_A_LOG, text):
        return None
    named = [
        ROLES[name]
        for name, wording in _WORDINGS.items()
        if re.search(wording.names, text) and not re.search(wording.but_not, text)
    ]
    fitting = [role for role in named if _readings_fit(role, units.standard(unit), values)]
    if len(fitting) != 1 or _never_turns(values):
        return None
    return fitting[0]


def _readings_fit(role: Role, unit: str, values: np.ndarray) -> bool:
    fitting_units = role.units_that_fit(values, stated=unit)
    return unit in fitting_units if unit else bool(fitting_units)


def _never_turns(values: np.ndarray) -> bool:
    """A log goes up and down. A sum, such as integrated travel time, does not, and nor does a constant."""
    steps = np.diff(values[np.isfinite(values)])
    return len(steps) >= _FEWEST_TO_SHOW_A_TREND and bool((steps >= 0).all() or (steps <= 0).all())
