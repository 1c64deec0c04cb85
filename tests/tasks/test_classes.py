"""A class keeps its code, its colour and its place."""

import lasio
import pytest
from hypothesis import given
from hypothesis import strategies as st

from litho_core.wells.class_register import ClassRegister, Label
from litho_core.wells.classes import ClassChoices
from tests.support import field_csv, field_table, well_csv

CODED = {"Sandstone": "30000", "Shale": "65000", "Limestone": "70000"}
LEGEND = "Code,Name\n30000,Sandstone\n65000,Shale\n70000,Limestone\n"


def classes(litho):
    return [(row["Code"], row["Class"], row["Colour"]) for row in litho("classes", "--json")]


def las_legend(litho):
    """Each code in a LAS file and its name, having checked them against the CSV."""
    litho("predict", "--well", "W5", "--out", path := litho.folder / "a.las")
    read = lasio.read(path)
    legend = {item.value: item.descr for item in read.params}
    table = litho.table("predict", "--well", "W5")
    assert [legend[code] for code in read["LITH"]] == table["LITHOLOGY"].tolist()
    for code, name in legend.items():
        assert read[f"P_{code}"] == pytest.approx(table[f"P_{name}"].to_numpy(), abs=2e-4)
    return legend


def register_of(*names):
    return ClassRegister().including([Label(name, name) for name in names], ClassChoices())


def test_the_default_order_is_geological():
    order = [
        "Conglomerate",
        "Coarse sandstone",
        "Fine sandstone",
        "Shale",
        "Wackestone",
        "Dolomite",
        "Unit 2",
        "Unit 10",
    ]
    assert [(each.code, each.name) for each in register_of(*sorted(order)).classes] == list(enumerate(order, 1))


def test_related_classes_share_a_pattern_and_differ_in_colour():
    found = register_of("Coarse sandstone", "Fine sandstone", "Coal", "7").classes
    assert [each.pattern for each in found] == ["dots", "dots", "", ""]
    assert len({each.colour for each in found}) == 4


NAMES = st.sampled_from(["Sand", "Fine sand", "SAND", "Shale", "Coal", "3", "1", "Unit 2", "Dolomite"])


@given(st.lists(st.lists(st.tuples(NAMES, st.none() | st.integers(0, 5)), max_size=4), max_size=5))
def test_whatever_arrives_later_a_class_stays_as_it_was(imports):
    register = ClassRegister()
    for labels in imports:
        before = register.classes
        register = register.including([Label(name, name, code) for name, code in labels], ClassChoices())
        assert tuple(each for each in register.classes if each in before) == before
        for part in "identity", "code", "colour":
            assert len({getattr(each, part) for each in register.classes}) == len(register.classes)


def test_a_rename_keeps_everything_and_outdates_nothing(field):
    field("train", "lda")
    before = classes(field)
    field("rename-class", "shale", "Aardvark rock")
    assert classes(field) == [before[0], (2, "Aardvark rock", before[1][2]), before[2]]
    assert las_legend(field) == {1: "Sandstone", 2: "Aardvark rock", 3: "Limestone"}
    assert field.bases()["W5"] == {"final fit"}
    assert field("compare", "--models", "lda", "--json")["models"][0]["classes"][1] == "Aardvark rock"
    assert len(field("models", "--json")) == 1
    assert "merge them" in field.refusal("rename-class", "Sandstone", "limestone")
    assert "needs a name" in field.refusal("rename-class", "Sandstone", " ")


def test_later_core_joins_a_class_by_its_old_name_or_its_new(field):
    field("rename-class", "Shale", "Fines")
    field.add({"a.csv": well_csv(6), "b.csv": well_csv(7).replace("Shale", "FINES")})
    assert [name for _, name, _ in classes(field)] == ["Sandstone", "Fines", "Limestone"]


def test_a_split_stands_beside_its_parent_and_moves_no_other_colour(field):
    before = classes(field)
    field("split-class", "Sandstone", "A lower unit", "--top", 1040)
    first, part, *rest = classes(field)
    assert [first, *rest] == before
    assert part[:2] == (4, "A lower unit")
    assert part[2] not in [colour for _, _, colour in before]
    assert "no Sandstone at those depths" in field.refusal("split-class", "Sandstone", "Deeper", "--top", 1040)


def test_a_code_is_never_used_again(field):
    field("train", "lda")
    field("merge-classes", "Sandstone", "--into", "Shale")
    assert las_legend(field) == {1: "Sandstone", 2: "Shale", 3: "Limestone"}
    field("retrain")
    assert las_legend(field) == {2: "Shale", 3: "Limestone"}
    assert "stands for Sandstone" in field.refusal("code-classes", "Shale=1")
    field("split-class", "Shale", "First try", "--top", 1040)
    field("undo")
    field("split-class", "Shale", "Second try", "--top", 1040)
    field.add({"a.csv": well_csv(6).replace("Shale", "Conglomerate")})
    assert [each[:2] for each in classes(field)] == [
        (6, "Conglomerate"),
        (2, "Shale"),
        (5, "Second try"),
        (3, "Limestone"),
    ]


def test_a_merged_class_gives_up_its_name_but_an_old_model_still_tells_them_apart(field):
    field("train", "lda")
    field("merge-classes", "Sandstone", "--into", "Shale")
    field("rename-class", "Shale", "Sandstone")
    assert las_legend(field) == {1: "Sandstone (earlier)", 2: "Sandstone", 3: "Limestone"}


@pytest.mark.parametrize("legend_first", [True, False])
def test_codes_come_from_the_source_and_a_legend_only_names_them(litho, legend_first):
    files = {"a.csv": field_table().replace(CODED).to_csv(index=False)}
    litho.add(files | {"legend.csv": LEGEND} if legend_first else files)
    litho("train", "lda")
    litho.add({"legend.csv": LEGEND})
    assert las_legend(litho) == {30000: "Sandstone", 65000: "Shale", 70000: "Limestone"}
    assert classes(litho)[0] == (30000, "Sandstone", "#f2d548")
    assert litho.bases()["W5"] == {"final fit"}


def test_a_corrected_legend_swaps_merges_and_parts_classes(litho):
    litho.add({"a.csv": field_table().replace(CODED).to_csv(index=False), "legend.csv": LEGEND})
    for names, expected in (
        (("Shale", "Sandstone", "Chalk"), {30000: "Shale", 65000: "Sandstone", 70000: "Chalk"}),
        (("Shale", "Shale", "Chalk"), {30000: "Shale", 70000: "Chalk"}),
        (("Sand", "Shale", "Chalk"), {30000: "Sand", 65000: "Shale", 70000: "Chalk"}),
    ):
        rows = "".join(f"{code},{name}\n" for code, name in zip(CODED.values(), names, strict=True))
        litho.add({"legend.csv": f"Code,Name\n{rows}"})
        assert {code: name for code, name, _ in classes(litho)} == expected
        assert litho.logs()["LITHOLOGY"][:640].tolist() == (
            field_table()["Lithology"][:640].replace(dict(zip(CODED, names, strict=True))).tolist()
        )


def test_the_user_sets_codes_colours_and_order_and_can_undo_each(field):
    field("train", "lda")
    before = classes(field)
    field("code-classes", "Sandstone=2", "Shale=1", "Limestone=0")
    field("recolour-class", "Shale", "#123ABC")
    field("order-classes", "Limestone")
    assert classes(field) == [(0, "Limestone", before[2][2]), (2, "Sandstone", before[0][2]), (1, "Shale", "#123abc")]
    assert list(las_legend(field).items()) == [(0, "Limestone"), (2, "Sandstone"), (1, "Shale")]
    assert field.bases()["W5"] == {"final fit"}
    assert "cannot share" in field.refusal("code-classes", "Shale=2")
    assert "not a colour" in field.refusal("recolour-class", "Shale", "grey")
    for _ in range(3):
        field("undo")
    assert classes(field) == before


def test_the_order_decides_no_tie(litho):
    litho.add({"a.csv": field_csv(noise=4)})
    litho("train", "knn", "--preset", "mahu")
    before = litho.table("predict")
    job = litho.predictor().job("W5")
    ((_, fit),) = job.parts
    assert (fit.blended(fit.features(job.well)[1]).max(axis=1) < 0.34).any()
    litho("order-classes", "Limestone", "Shale")
    assert litho.table("predict")["LITHOLOGY"].equals(before["LITHOLOGY"])


def test_a_model_file_carries_its_classes_to_a_project_with_no_core(field):
    field("code-classes", "Shale=65")
    field("recolour-class", "Shale", "#123abc")
    field("rename-class", "Shale", "Fines")
    field("train", "lda")
    field("save-model", "--out", path := field.folder / "a.litho")
    (other := field.beside("other")).add({"a.csv": well_csv(5, cored=False)})
    other("open-model", path)
    assert las_legend(other) == {1: "Sandstone", 65: "Fines", 3: "Limestone"}
    other.add({"a.csv": well_csv(6).replace("Shale", "fines")})
    assert classes(other) == classes(field)
    other("rename-class", "Fines", "Mud")
    assert las_legend(other)[65] == "Mud"


def test_a_cost_matrix_follows_a_renamed_class(litho):
    costs = "Core,Sandstone,Shale,Limestone\nSandstone,0,1,1\nShale,9999,0,9999\nLimestone,1,1,0\n"
    litho.add({"a.csv": field_csv(noise=3), "costs.csv": costs})
    litho("train", "lda")
    shale = litho.table("predict", "--costs")["LITHOLOGY"] == "Shale"
    assert shale.mean() > 0.8
    litho("rename-class", "Shale", "Fines")
    assert ((litho.table("predict", "--costs")["LITHOLOGY"] == "Fines") == shale).all()
