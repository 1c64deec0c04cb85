"""Groups, formations and members, however a table lays them out."""

import hashlib
from math import inf

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from litho_core.formats.files import read_file
from litho_core.project.stored_well import entry_of
from litho_core.wells.problems import Dialogue
from litho_core.wells.tops import RANKS, Top, extents_of, lie_within_one_another, simplified
from litho_core.wells.well import Well

UNITS = {
    "group": [(100, 200, "Tree Gp"), (200, inf, "Herb Gp")],
    "formation": [(100, 140, "Ash Fm"), (160, 200, "Oak Fm"), (220, inf, "Ash Fm")],
    "member": [(120, 140, "Twig Mbr")],
}
ZONES = [(100, 140, "Ash Fm"), (140, 160, "Tree Gp"), (160, 200, "Oak Fm"), (200, 220, "Herb Gp"), (220, inf, "Ash Fm")]
SIDE_BY_SIDE = (
    "100,Tree Gp,Ash Fm,", "120,Tree Gp,Ash Fm,Twig Mbr", "140,Tree Gp,,", "160,Tree Gp,Oak Fm,", "200,Herb Gp,,",
    "220,Herb Gp,Ash Fm,",
)  # fmt: skip
SAME_UNITS = {
    "a column of levels": "Well,Rank,Called,Top (m),Base (m)\nA,GROUP,Tree Gp,100,\nA,Fm,Ash Fm,100,140\n"
    "A,Member,Twig Mbr,120,\nA,Fm,Oak Fm,160,\nA,GROUP,Herb Gp,200,\nA,Fm,Ash Fm,220,\n",
    "endings, in any order": "Well,Surface,Top (m),Base (m)\nA,Ash Fm,220,\nA,Herb Gp,200,\nA,Tree Gp,100,200\n"
    "A,Ash Fm,100,140\nA,Oak Fm,160,200\nA,Twig Mbr,120,140\n",
    "a column for each level": "Well,Top (m),Group,Formation,Member\n" + "".join(f"A,{row}\n" for row in SIDE_BY_SIDE),
    "beside logs": "Well,GR,Depth (m),GROUP,FORMATION,MEMBER\n" + "".join(f"A,50,{row}\n" for row in SIDE_BY_SIDE),
}
depths = st.integers(0, 12).map(float)
any_tops = st.lists(st.builds(Top, st.sampled_from("abc"), depths, st.sampled_from(RANKS[1:5])), min_size=1)


@st.composite
def tops_with_bases(draw):
    thicknesses = st.none() | st.integers(1, 6)
    tops = {(top.depth, top.level): top for top in draw(any_tops)}.values()
    return [top._replace(base=(thickness := draw(thicknesses)) and top.depth + thickness) for top in tops]


@pytest.mark.parametrize("form", SAME_UNITS)
def test_every_layout_gives_the_same_levels_and_they_come_back_from_an_export(litho, form):
    litho.add({"file": SAME_UNITS[form]})
    well = litho.now.imported("A")
    assert {level: list(well.units(level)) for level in well.levels} == UNITS
    assert (well.levels, list(well.formations), well.label_sets) == (list(UNITS), ZONES, {})
    litho("export", "tops", "--out", litho.folder / "tops.csv", "--depth-unit", "ft")
    other = litho.beside("other")
    other("import", litho.folder / "tops.csv")
    assert [top[::2] for top in other.now.entries["A"].tops] == [top[::2] for top in well.tops]
    litho("export", "tops", "--out", litho.folder / "tops.csv")
    assert "changed: none" in litho("import", litho.folder / "tops.csv")


def test_merged_cells_name_a_group_once(litho):
    litho.add({"a.csv": "Well,Group,Formation,Top (m),Base (m)\nA,Tree,Ash,1,2\nA,,Oak,2,4\nA,Herb,Rue,4,6\n"})
    assert list(litho.now.imported("A").units("group")) == [(1, 4, "Tree"), (4, 6, "Herb")]


@pytest.mark.parametrize("level", ["Group", "Member"])
def test_a_single_level_is_the_zonation(litho, level):
    litho.add({"a.csv": f"Well,{level},Top (m)\nA,Upper,1\nA,Lower,5\n"})
    well = litho.now.imported("A")
    assert (well.levels, list(well.formations)) == ([level.lower()], [(1, 5, "Upper"), (5, inf, "Lower")])


def test_a_table_may_have_levels_of_its_own(litho):
    litho.add({"a.csv": "Well,Level,Name,Top (m)\nA,Zone,1,10\nA,Subzone,1.1,10\nA,Zone,2,20\n"})
    well = litho.now.imported("A")
    assert (well.levels, list(well.units("subzone"))) == (["zone", "subzone"], [(10, 20, "1.1")])


def test_markers_of_mixed_rank_are_one_sequence(litho):
    table = "Well,Rank,Name,Top (m)\nA,Group,Tree,1\nA,Member,Twig,2\nA,Stage,Late,3\nA,Formation,Ash,4\n"
    assert "mixed rank" in litho.add({"a.csv": table})
    assert list(litho.now.imported("A").formations.label) == ["Tree", "Twig", "Late", "Ash"]


@pytest.mark.parametrize(
    ("headings", "cells"), [("", ""), (",This,That", ",Ash,Oak"), (",Lithology", ",Sand")], ids=["none", "two", "rock"]
)
def test_levels_without_a_column_of_names_are_never_lithology(litho, headings, cells):
    table = f"Well,Level,Top (m),Base (m){headings}\nA,Group,1,2{cells}\nA,Formation,2,3{cells}\n"
    assert "no column names them" in litho.turn_away({"a.csv": table})


def test_the_end_of_a_core_is_not_the_base_of_its_formation(litho):
    litho.add({"a.csv": "Well,Top (m),Base (m),Lithology,Formation\nA,1,2,Sand,Ash\nA,5,6,Shale,Ash\n"})
    assert litho.now.entries["A"].tops == (Top("Ash", 1),)


def test_levels_may_come_in_separate_files_and_only_a_moved_unit_is_asked_about(litho):
    litho.add({"a.csv": "Well,Formation,Top (m),Base (m)\nA,Ash,10,20\n", "b.csv": "Well,Group,Top (m)\nA,Ash,5\n"})
    moved = {"c.csv": "Well,Formation,Top (m),Base (m)\nA,Ash,10,25\n"}
    assert "tops moved: Ash" in litho.turn_away(moved)
    litho.add(moved, "--answer", "conflict=last")
    assert litho.now.entries["A"].tops == (Top("Ash", 5, "group"), Top("Ash", 10, base=25))


def test_plain_tops_keep_the_digest_that_released_models_know():
    well = Well("A", tops=(Top("Ash", 1.0), Top("Oak", 2.5)))
    assert entry_of(well).digests["tops"] == hashlib.sha256(b'[["Ash",1.0],["Oak",2.5]]').hexdigest()[:16]


@seed(1)
@given(tops_with_bases())
def test_units_of_one_level_never_overlap_and_the_zonation_covers_them_all(tops):
    well = Well("A", tops=simplified(tops))
    for units in [*map(well.units, well.levels), well.formations]:
        assert (units.top[1:] >= units.base[:-1]).all()
        assert not len(units.erased(well.formations))
    for level in well.levels:
        assert list(well.units(level).merged()) == list(Well("A", tops=tuple(tops)).units(level).merged())


@seed(2)
@given(tops_with_bases().map(simplified).filter(lie_within_one_another))
def test_units_written_with_their_bases_are_read_as_they_were(tops):
    rows = [f"A,{top.level},{top.name},{top.depth},{base}" for top, base, _ in extents_of(tops)]
    table = "\n".join(["WELL,LEVEL,NAME,TOP_M,BASE_M", *rows]).replace("inf", "")
    [found] = read_file("a.csv", table.encode(), Dialogue(), {})
    assert found.wells[0].tops == tops


@pytest.mark.parametrize(
    ("rows", "cause"),
    [("A;Group;Tree;866\nA;Group;Herb;1.154\n", "thousands marks"), ("A;Group;;866\n", "unit's name")],
)
def test_tops_that_cannot_be_trusted_are_refused(litho, rows, cause):
    assert cause in litho.turn_away({"a.csv": f"Well;Level;Name;Top (m)\n{rows}"})
