"""Curves against one another, and their statistics."""

import numpy as np
import pandas as pd
import streamlit as st

from litho_core.plots.crossplots import Quantity, crossplot, density_matrix, inside
from litho_core.tasks import describing, preparing
from litho_core.ui import log_view, session, widgets
from litho_core.ui.widgets import plain
from litho_core.wells.units import from_metres


def quantity(name: str) -> Quantity:
    return Quantity(name, data.curves[name].unit, data.curves[name].logarithmic)


def pair() -> None:
    both = {"NPHI", "RHOB"} <= set(curves)
    with widgets.row():
        x = quantity(widgets.choose("Across", curves, "x", "NPHI" if both else "GR", width=130))
        y = quantity(
            widgets.choose("Up", curves, "y", "RHOB" if both else "RDEP" if "RDEP" in curves else curves[-1], width=130)
        )
        by = widgets.choose("Colour by", ["Class", "Well"] if data.labelled else ["Well"], "colour by", width=110)
        wells = widgets.choose_some("Wells", data.logged, "crossplot wells", [], placeholder="All wells", wrap=False)
        cored_only = bool(data.labelled) and st.toggle("Cored only", True)

    def chosen() -> pd.DataFrame:
        rows = (table["Well"].isin(wells) if wells else True) & ((table["Class"] != "") | (not cored_only))
        return table.loc[rows, list(dict.fromkeys(["Well", "Depth", "Class", x.name, y.name]))]

    well, window = log_view.in_view()

    def draw() -> tuple[object, int, int]:
        own = chosen()
        marked = ((own["Well"] == well) & own["Depth"].between(*window)).to_numpy() if window else None
        figure, drawn = crossplot(own, x, y, by, data.colours if by == "Class" else {}, marked)
        return figure, drawn, int(np.isfinite(own[x.name] + own[y.name]).sum())

    def lassoed() -> None:
        selection = st.session_state["crossplot"].selection
        outline = [(each["x"], each["y"]) for each in selection.lasso]
        outline += [(np.repeat(each["x"], 2), [*each["y"], *each["y"][::-1]]) for each in selection.box]
        own = chosen()
        picked = own[inside(own, x, y, outline[0])] if outline else own[:0]
        st.session_state["lassoed"] = describing.ranges_of(table, picked.index.to_numpy())
        st.session_state["lassoed classes"] = picked["Class"].value_counts().loc[lambda count: count > 0].to_dict()

    figure, drawn, count = session.remembered(
        data, draw, "crossplot", x.name, y.name, by, tuple(wells), cored_only, window and (well, window)
    )
    widgets.chart(figure, f"{x.name} {y.name}", key="crossplot", on_select=lassoed, selection_mode=("lasso", "box"))
    words = (
        f"{drawn:,} of {count:,} samples drawn; a lasso takes in all of them. "
        if drawn < count
        else f"{count:,} samples. "
    )
    if window:
        top, base = from_metres(np.array(window), data.settings.depth_unit)
        words += (
            f"In pink: {well}, {top:.1f} to {base:.1f} {data.settings.depth_unit}, the window chosen on its tracks."
        )
    if ranges := st.session_state.get("lassoed"):
        use_lasso(ranges, st.session_state["lassoed classes"])
    st.caption(plain(words))


def use_lasso(ranges: list[tuple[str, float, float]], counts: dict[str, int]) -> None:
    with widgets.row():
        if st.button(f"See the {sum(counts.values()):,} lassoed samples on the tracks", icon=":material/ssid_chart:"):
            wells = pd.Series([well for well, _, _ in ranges])
            log_view.look_at(log_view.in_view()[0] if log_view.in_view()[0] in set(wells) else wells.mode()[0])
            st.switch_page(session.page("logs"))
        if classes := [name for name in counts if name]:
            only = st.selectbox("Split the lassoed part of", classes, width=220)
            label = st.text_input("into the sub-facies", f"{only} B", width=220)
            if st.button("Split", disabled=not label.strip()):
                preparing.relabel(data, label, only, ranges)
                del st.session_state["lassoed"]
                st.rerun()
        if st.button("Clear", type="tertiary"):
            del st.session_state["lassoed"]
            st.rerun()


def matrix() -> None:
    chosen = widgets.choose_some("Curves", curves, "matrix curves", data.inputs[:5], max_selections=9)
    if chosen and data.labelled:
        figure = session.remembered(
            data, lambda: density_matrix(describing.on_log_scale(data, table, chosen), data.colours), "matrix", *chosen
        )
        widgets.chart(figure, "density matrix")
    st.caption("The contours hold half, and four fifths, of each class. The diagonal shows each class's distribution.")


def statistics() -> None:
    widgets.table(
        session.remembered(data, lambda: describing.curve_statistics(data, table, curves), "statistics"),
        "curve statistics",
    )
    if data.labelled:
        st.subheader("Each class's response: minimum to maximum (mean)")
        responses = session.remembered(
            data, lambda: describing.class_responses(describing.on_log_scale(data, table, data.inputs)), "responses"
        )
        widgets.table(responses, "class responses")


data = session.data_with_logs()
table = session.samples(data)
curves = [name for name in data.curves if name in table]
if not curves:
    st.info("None of the project's curves says anything of the rock.")
    st.stop()
widgets.tabs("crossplots tab", {"Crossplot": pair, "Matrix": matrix, "Statistics": statistics})
