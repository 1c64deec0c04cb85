"""What a column's heading says it is."""

import re
from functools import lru_cache

from litho_core.wells import units
from litho_core.wells.curves import curve_name, why_not_rock
from litho_core.wells.names import fold

_DEPTH = "(depth?|md|measureddepth)"
_DEGREES = "(deg|degrees)?"
DESCRIPTION = ".*(description|descr?|geodes|descrição|descricao|descripci[oó]n|描述|описание)"
_MEANINGS = {
    "well": r"(well|hole|borehole|drillhole|wellbore)(name|id|identifier|no|number)?|bhid|dhid|uwi|wlbname"
    r"|井名|井号|井|скважина|pozo|poço|puits|brønn|bohrung",
    "depth": rf"{_DEPTH}{{1,2}}|tdep|(log|core|sample|pick|marker)depth"
    r"|深度|井深|测深|глубина|profundidade?|profondeur|tiefe|teufe|dybde",
    "top": rf"{_DEPTH}?(top|from|start|upper){_DEPTH}?|litht|topt|geotop|lsutopdepth"
    r"|顶深|顶界|顶界深度|顶部深度|起始深度|кровля|от|desde|topo|tope|techo|von",
    "base": rf"{_DEPTH}?(base|bottom|bot|btm|to|end|stop|lower){_DEPTH}?|lithb|topb|geobase|lsubottomdepth"
    r"|底深|底界|底界深度|底部深度|终止深度|подошва|до|hasta|bis",
    "thickness": r"(bed)?thick(ness)?|length|geobed|厚度|层厚|мощность",
    "formation": r"(formation|form|fmn?|zone|surface|marker|horizon|pick|member)(name|top)?|topn|topname|lsuname"
    r"|(litho)?strat(igraphy|igraphic|igraphical)?(unit)?(name)?|geologic(al)?unit|formação|formacao|formaci[oó]n"
    r"|层位|地层|пласт|свита",
    "group": r"(super|sub)?group(name)?|grupo",
    "inclination": rf"(incl?|inclination|devi?|deviation){_DEGREES}",
    "dip": rf"(hole)?dip{_DEGREES}",
    "azimuth": rf"(azi?m?|azimuth|hazi)(tn|gn|true|grid)?{_DEGREES}",
    "description": rf"{DESCRIPTION}|.*(remarks?|comments?|notes?)",
    "fluid": r"fluids?(type|code|class)?|流体|流体类型",
    "lithology": r".*litholog(y|ie|ia|ía).{0,8}|lith(o|d|[1-9]|code|ocode|type|otype|name|class|section)?"
    r"|rock(type|name|code|class)?|label|class|岩性|岩性(名称|代码)|литология|порода|litolog[ií]a?",
    "facies": r".*f[aá]cies.{0,8}|岩相|沉积相|фация",
}
LABEL_KINDS = ("lithology", "facies", "fluid")  # the likeliest main label first

_UNIT_IN_BRACKETS = r"(?P<name>[^(\[]+)[(\[](?P<unit>[^()\[\]]*)[)\]]"


def split_unit(heading: str) -> tuple[str, str]:
    """A heading such as "GR (gAPI)", "GR [gAPI]" or "from_m", as name and unit."""
    heading = heading.replace("\N{FULLWIDTH LEFT PARENTHESIS}", "(")
    heading = heading.replace("\N{FULLWIDTH RIGHT PARENTHESIS}", ")")
    heading = heading.strip()
    bracketed = re.fullmatch(_UNIT_IN_BRACKETS, heading)
    if bracketed:
        return bracketed["name"].strip(), bracketed["unit"].strip()
    for mark in re.finditer(r"[_ ,./]+", heading[:80]):
        name = heading[: mark.start()]
        ending = heading[mark.end() :]
        if name and units.is_known(ending):
            return name, ending
    return heading, ""


def letters_of(name: str) -> str:
    """A heading as patterns see it: in lower case, without spaces or punctuation."""
    return re.sub(r"[\W_]+", "", fold(name[:100]))


@lru_cache(maxsize=4096)
def meaning(name: str) -> str:
    """One of the keys above, or "" for a curve or anything else."""
    letters = letters_of(name)
    for kind, pattern in _MEANINGS.items():
        if re.fullmatch(pattern, letters):
            is_about_a_label = kind in LABEL_KINDS and why_not_rock(curve_name(name))  # such as FACIES_CONF
            return "" if is_about_a_label else kind
    return ""
