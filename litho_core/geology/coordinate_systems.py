"""Datums and map projections as files name them, and conversions between them by pyproj."""

from __future__ import annotations

import math
import re
from functools import lru_cache
from typing import TYPE_CHECKING

from litho_core import importing
from litho_core.wells.location import Geographic, Grid
from litho_core.wells.units import METRES_IN

if TYPE_CHECKING:
    from pyproj import CRS, Transformer

WGS84 = "WGS84"
_DATUMS = {  # by their letters and digits, with the EPSG code of each one's latitude and longitude
    "wgs(19)?84": 4326,
    "ed(19)?50|european(datum)?1950": 4230,
    "etrs(19)?89|euref89": 4258,
    "nad(19)?27|northamericandatum(of)?1927": 4267,
    "nad(19)?83|northamericandatum(of)?1983": 4269,
    "sad(19)?69": 4618,
    "c[oó]rregoalegre": 4225,
    "sirgas(2000)?": 4674,
    "gda(19)?94": 4283,
    "gda2020": 7844,
    "osgb(19)?36": 4277,
    "cgcs2000": 4490,
}
_UTM_ZONE = r"(?i)UTM[\W_]*(?:zone)?[\W_]*(?P<number>\d\d?)(?!\d) ?(?P<letter>[C-X](?![A-Z])|N(?=orth)|S(?=outh))?"
_DEGREE_DECIMALS = 8  # a millimetre


def geographic_of(grid: Grid, datum_if_unstated: str = "") -> Geographic | None:
    """The latitude and longitude of X and Y on their own datum, or None if their system is not known."""
    stated = _system_named(grid.system)
    if stated is not None:
        return _unprojected(grid, stated, grid.system)
    zone = re.search(_UTM_ZONE, grid.system)
    if not zone or not 1 <= int(zone["number"]) <= 60:
        return None
    datum = grid.datum or (grid.system if _datum_named(grid.system) else datum_if_unstated)
    return _from_utm(grid, int(zone["number"]), (zone["letter"] or "").upper(), datum)


def _from_utm(grid: Grid, zone: int, letter: str, datum: str) -> Geographic | None:
    """Without a letter, the hemisphere is the one where the datum is used. S is south, or a band of the north."""
    geodetic = _datum_named(datum)
    if geodetic is None:
        return None
    if letter not in ("", "S"):
        return _unprojected(grid, _utm(zone, "N" if letter >= "N" else "S", datum), datum)
    area = geodetic.area_of_use
    south, north = (area.south, area.north) if area else (-90, 90)
    places = [_unprojected(grid, _utm(zone, hemisphere, datum), datum) for hemisphere in "SN"]
    likely = [place for place in places if place and south <= place.latitude <= north]
    return likely[0] if len(likely) == 1 or (likely and letter == "S") else None


def _unprojected(grid: Grid, system: CRS, datum: str) -> Geographic | None:
    metres_in_own_unit = system.axis_info[0].unit_conversion_factor
    factor = METRES_IN[grid.unit] / metres_in_own_unit if grid.unit and system.is_projected else 1.0
    if math.isclose(factor, 1, rel_tol=1e-4):  # "ft" may be the system's own survey foot
        factor = 1.0
    longitude, latitude = _transformer(system, system.geodetic_crs).transform(grid.x * factor, grid.y * factor)
    if not (abs(latitude) <= 90 and abs(longitude) <= 360):
        return None
    return Geographic(round(latitude, _DEGREE_DECIMALS), round(longitude, _DEGREE_DECIMALS), datum, grid.rank)


def on_wgs84(place: Geographic) -> Geographic | None:
    """None if the datum is not known."""
    datum = _datum_named(place.datum)
    if datum is None:
        return None
    longitude, latitude = _transformer(datum, _datum_named(WGS84)).transform(place.longitude, place.latitude)
    return Geographic(latitude, longitude, WGS84, place.rank) if math.isfinite(latitude) else None


@lru_cache
def _datum_named(text: str) -> CRS | None:
    """The latitude and longitude of a datum, or of the system that the text names."""
    system = _system_named(text)
    if system is None:
        letters = re.sub(r"[\W_]+", "", text.casefold())
        codes = [code for pattern, code in _DATUMS.items() if re.search(pattern, letters)]
        system = _system_named(f"EPSG:{codes[0]}") if codes else None
    return system.geodetic_crs if system else None


@lru_cache
def _system_named(text: str) -> CRS | None:
    """By its EPSG code or its exact EPSG name. PROJ's own search by name would settle for a near miss."""
    if not text:
        return None
    with importing:
        from pyproj import CRS
        from pyproj.exceptions import CRSError

    stated = re.search(r"(?i)EPSG\W*(\d{4,5})", text)
    code = stated[1] if stated else _codes_by_name().get(_name_key(text))
    try:
        system = CRS.from_epsg(code) if code else None
    except CRSError:
        return None
    return system if system and (system.is_projected or system.is_geographic) else None


@lru_cache
def _codes_by_name() -> dict[str, str]:
    with importing:
        from pyproj.database import query_crs_info
        from pyproj.enums import PJType

    systems = query_crs_info("EPSG", [PJType.GEOGRAPHIC_2D_CRS, PJType.PROJECTED_CRS])
    return {_name_key(system.name): system.code for system in systems}


def _name_key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


@lru_cache
def _utm(zone: int, hemisphere: str, datum: str) -> CRS:
    with importing:
        from pyproj.crs import ProjectedCRS
        from pyproj.crs.coordinate_operation import UTMConversion

    return ProjectedCRS(UTMConversion(str(zone), hemisphere), geodetic_crs=_datum_named(datum))


@lru_cache
def _transformer(source: CRS, target: CRS) -> Transformer:
    with importing:
        from pyproj import Transformer

    return Transformer.from_crs(source, target, always_xy=True)
