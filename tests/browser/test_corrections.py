from litho_core.wells.plugs import Plug
from tests.support import las

HEAD = "Well,Top (m),Base (m),Lithology\n"


def answer(user, option):
    user.page.get_by_text(option, exact=True).first.click()
    user.settle()


def test_a_corrected_core_file_and_a_corrected_log_replace_the_old_and_can_be_undone(user, litho):
    litho.add({"a.las": las("1 10\n2 20\n3 30"), "core.csv": HEAD + "Elm 1,0,2,Sand\nElm 1,2,5,Shale\n"})
    litho("shift", "Elm 1", 0.5)
    user.open()
    user.upload(*litho.files({"a.las": las("1 10\n2 -999.25\n3 30"), "core.csv": HEAD + "Elm 1,2,5,Shale\n"}))
    user.sees("readings blanked: 1 of GR")
    user.sees("2.00 m removed")
    assert user.page.get_by_role("button", name="Import").last.is_disabled()
    answer(user, "Replace")
    user.sees("shift has lapsed")
    user.click("Import")
    assert (litho.logs()["GR"].count(), litho.intervals()) == (2, [("Elm 1", 2, 5, "Shale")])

    user.click("Sources", "tab")
    user.choose("Remove", "core.csv")
    user.click("Remove")
    user.click("Yes, remove")
    assert litho.now.described == []
    for change in "Remove the file", "Import":
        user.page.get_by_role("button", name=f"Undo: {change}").click()
        user.click("Yes, undo")
    assert (litho.logs()["GR"].count(), litho.intervals()[0]) == (3, ("Elm 1", 0.5, 2.5, "Sand"))


def test_a_table_that_is_not_understood_is_explained_in_the_preview(user, litho):
    litho.add({"a.las": las("1 10\n2 20")})
    user.open()
    user.upload(*litho.files({"lab.csv": "Bore,Where (m),Voids (%)\nElm 1,1.5,25\n"}))
    user.sees("no column of depths")
    for box, choice in ("Kind", "Core plugs"), ("Bore", "Well"), ("Where", "Depth"), ("Voids", "Porosity"):
        user.choose(box, choice)
    user.click("Import")
    assert litho.now.imported("Elm 1").plugs == (Plug(1.5, 0.25),)
