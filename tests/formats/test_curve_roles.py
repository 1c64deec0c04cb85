from collections import Counter

import numpy as np
import pytest

from litho_core.formats.files import read_file
from litho_core.wells.curves import ROLES, curve_name, neutron_matrix, why_not_rock
from litho_core.wells.problems import Dialogue
from tests.support import las


def read(curves, rows):
    """The well and the remarks of a LAS with these curve lines."""
    text = las("\n".join(f"{depth} {row}" for depth, row in enumerate(rows)), "HERE").replace("HERE : ", curves)
    dialogue = Dialogue()
    (found,) = read_file("file", text.encode(), dialogue, {})
    assert not dialogue.questions
    return found.wells[0], " ".join(text for _, text in dialogue.notes)


def test_an_alias_has_one_role_and_can_be_met():
    aliases = Counter(alias for role in ROLES.values() for alias in role.aliases)
    assert [alias for alias, count in aliases.items() if count > 1] == []
    assert [alias for alias in aliases if curve_name(alias) != alias or why_not_rock(alias)] == []


def test_neutron_aliases_rank_by_matrix():
    matrices = [neutron_matrix(alias, "") for alias in ROLES["NPHI"].aliases]
    last_limestone = max(rank for rank, matrix in enumerate(matrices) if matrix == "limestone")
    assert set(matrices[:last_limestone]) == {"limestone", ""}


@pytest.mark.parametrize(
    ("curve", "reading", "name", "stored"),
    [
        ("RTAO.OHMM :", 20, "RDEP", 20),
        ("RH48P.OHMM :", 20, "RDEP", 20),
        ("XDTS.USPF :", 150, "DTS", 150),
        ("TNPL.PU :", 25, "NPHI", 0.25),
        ("ДС.м :", 0.254, "CALI", 10),
        ("АК.мкс/м :", 250, "DT", 76.2),
        ("GK.мкР/ч :", 8, "GK", 8),
        ("C1. :", 0.2, "C1", 0.2),
        ("NEUT.FRAC :", 218, "NEUT", 218),
    ],
)
def test_an_alias_needs_its_unit_and_readings_to_fit(curve, reading, name, stored):
    well, _ = read(curve, [reading] * 2)
    assert well.logs.iloc[0].to_dict() == {name: pytest.approx(stored)}


@pytest.mark.parametrize(
    ("unit", "description", "reading", "role", "stored"),
    [
        ("GAPI", "Gamma ray", 60, "GR", 60),
        ("K/M3", "Corrected bulk density", 2400, "RHOB", 2.4),
        ("", "Density caliper", 8.5, "CALI", 8.5),
        ("PU", "Neutron porosity (matrix limestone)", 25, "NPHI", 0.25),
        ("OHMM", "Deep induction resistivity", 20, "RDEP", 20),
        ("OHMM", "Micro-laterolog", 20, "RXO", 20),
        ("US/F", "Shear slowness", 150, "DTS", 150),
        ("us/m", "补偿声波时差", 250, "DT", 76.2),
        ("OHMM", "浅侧向电阻率", 20, "RSHA", 20),
        ("г/см3", "Объемная плотность", 2.4, "RHOB", 2.4),
        ("mV", "Potencial espontâneo", -30, "SP", -30),
        ("OHMM", "Resistividade média", 20, "RMED", 20),
    ],
)
def test_a_description_suggests_a_role(unit, description, reading, role, stored):
    well, told = read(f"XYZ.{unit} : {description}", [reading] * 2)
    assert well.logs.iloc[0].to_dict() == {role: pytest.approx(stored)}
    assert f"XYZ is not a known name. It is taken as {role}" in told


@pytest.mark.parametrize(
    ("unit", "description", "reading"),
    [
        ("GAPI", "", 60),
        ("CPS", "Gamma ray", 60),
        ("", "Gamma ray counts", 60),
        ("", "Gamma ray quality flag", 1),
        ("GAPI", "Gamma ray standard deviation", 5),
        ("GAPI", "Gamma ray from thorium and potassium", 40),
        ("API", "无铀伽马", 40),
        ("", "Нейтронный гамма-каротаж", 2),
        ("G/C3", "Bulk density", 240),
        ("G/C3", "Density correction", 1),
        ("G/C3", "Apparent grain density", 2.65),
        ("G/C3", "Densidade da lama", 1.2),
        ("", "Density porosity", 3),
        ("V/V", "Neutron-density porosity", 0.2),
        ("US/F", "Matrix delta-t", 55),
        ("US/F", "Stoneley slowness", 220),
        ("US/F", "Synthetic sonic", 90),
        ("IN", "Bit size from caliper", 8.5),
        ("IN", "Differential caliper", 2),
        ("OHMM", "Mud resistivity, deep", 1),
        ("OHMM", "True water resistivity", 0.1),
        ("OHMM", "Resistivity", 20),
        ("OHMM", "Deep and shallow resistivity", 20),
        ("", "Deep induction conductivity", 200),
    ],
)
def test_a_near_relation_takes_no_role(unit, description, reading):
    well, _ = read(f"XYZ.{unit} : {description}", [reading] * 2)
    assert well.logs.iloc[0].to_dict() == {"XYZ": reading}


def test_a_running_total_takes_no_role():
    well, _ = read("XYZ. : Sonic transit time", range(60, 120))
    assert list(well.logs) == ["XYZ"]


def test_a_described_curve_ranks_behind_every_alias():
    well, _ = read("XYZ.GAPI : Gamma ray\nGRD_EDIT.GAPI :", ["10 50", "20 -999.25"])
    np.testing.assert_array_equal(well.readings("GR"), [50, np.nan])
    assert well.readings("XYZ").tolist() == [10, 20]


def test_the_fullest_described_curve_takes_the_role():
    well, _ = read("ONE.GAPI : Gamma ray\nTWO.GAPI : Gamma ray", ["10 50", "-999.25 60"])
    assert well.readings("GR").tolist() == [50, 60]


def test_a_heading_with_a_unit_is_a_description(litho):
    litho.add({"a.csv": "Depth (m),Deep laterolog (ohm.m),Natural gamma\n1,20,12\n2,30,13\n"})
    assert set(litho.now.curves) == {"RDEP", "NATURAL_GAMMA"}
