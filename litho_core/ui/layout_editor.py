"""Show each table's kind and each column's meaning, and let the user change them."""

from collections.abc import Callable, Sequence

import streamlit as st

from litho_core.formats.meanings import IGNORE, ITS_TOPS, MEANINGS, MEANINGS_BY_KIND, column_key
from litho_core.formats.sheet import CURVE
from litho_core.ui import widgets
from litho_core.ui.widgets import plain
from litho_core.wells.curves import ROLES
from litho_core.wells.layout import KIND_TITLES, ColumnLayout, Kind, Layout
from litho_core.wells.problems import KIND
from litho_core.wells.wording import listed

_TOLD = "layouts as told"
_COLUMNS_A_PAGE = 30
_TITLES = {
    IGNORE: "Left out",
    CURVE: "Another curve",
    ITS_TOPS: "Depths of this top",
    "elevation": "Elevation (KB)",
    "system": "Coordinate system",
    "zone": "UTM zone",
    **{name: f"{name}: {role.title.lower()}" for name, role in ROLES.items()},
}


def _told() -> dict[tuple[str, str], str]:
    """The user's answers, by key and source."""
    told: dict[tuple[str, str], str] = st.session_state.setdefault(_TOLD, {})
    return told


def answers() -> dict[str, str]:
    return {f"{key}@{source}": answer for (key, source), answer in _told().items()}


def keep_only_about(uploads: Sequence[str]) -> None:
    """What was said of a file goes when the file does."""
    _keep(lambda source: source.startswith(tuple(uploads)))


def _keep(is_kept: Callable[[str], bool]) -> None:
    st.session_state[_TOLD] = {(key, source): answer for (key, source), answer in _told().items() if is_kept(source)}


def show(layouts: Sequence[Layout], is_needed: bool) -> None:
    """Tables with the same columns are explained together."""
    alike: dict[tuple[str, ...], list[Layout]] = {}
    for layout in sorted(layouts, key=lambda layout: layout.kind is not None):
        alike.setdefault(tuple(column.name for column in layout.columns), []).append(layout)
    groups = {listed([layout.source for layout in group]): group for group in alike.values()}
    if not groups:
        return
    with st.expander("Change a table's kind or a column's meaning", expanded=is_needed or bool(_told())):
        with widgets.row():
            group = groups[widgets.choose("Table", list(groups), "table to explain", width=480)]
            kind = _kind_box(group)
            st.button("Read as found", on_click=_forget, args=(group,), disabled=not _is_told(group))
        _column_boxes(group, kind)


def _kind_box(group: Sequence[Layout]) -> Kind | None:
    told = _told().get((KIND, group[0].source))
    kind = Kind(told) if told else group[0].kind
    key = f"kind of {group[0].source}"
    st.session_state[key] = kind
    st.selectbox(
        "Kind",
        list(Kind),
        None,
        KIND_TITLES.__getitem__,
        key,
        on_change=_tell,
        args=(KIND, key, group),
        placeholder="Not known",
        width=240,
    )
    return kind


def _column_boxes(group: Sequence[Layout], kind: Kind | None) -> None:
    if kind is Kind.IGNORE:
        return
    numbered = list(enumerate(group[0].columns))
    if len(numbered) > _COLUMNS_A_PAGE:
        starts = range(0, len(numbered), _COLUMNS_A_PAGE)
        start = st.selectbox("Columns from", starts, format_func=lambda number: numbered[number][1].name, width=240)
        numbered = numbered[start : start + _COLUMNS_A_PAGE]
    offered = (*MEANINGS_BY_KIND[kind], IGNORE) if kind else MEANINGS
    with st.container(horizontal=True):
        for number, column in numbered:
            with st.container(width=200, gap=None):
                _column_box(group, f"column {number} of {group[0].source}", column, offered)
                st.caption(plain(", ".join(column.examples)[:32] or "empty"))


def _column_box(group: Sequence[Layout], key: str, column: ColumnLayout, offered: Sequence[str]) -> None:
    meaning = _told().get((column_key(column.name), group[0].source), column.meaning)
    st.session_state[key] = meaning
    st.selectbox(
        plain(f"{column.name} ({column.unit})" if column.unit else column.name),
        dict.fromkeys([*offered, meaning]),
        format_func=lambda each: _TITLES.get(each) or each.replace("-", " ").capitalize(),
        key=key,
        on_change=_tell,
        args=(column_key(column.name), key, group),
    )


def _tell(key: str, widget: str, group: Sequence[Layout]) -> None:
    for layout in group:
        _told().pop((key, layout.source), None)
        if st.session_state[widget]:
            _told()[key, layout.source] = str(st.session_state[widget])


def _is_told(group: Sequence[Layout]) -> bool:
    return any(source == group[0].source for _, source in _told())


def _forget(group: Sequence[Layout]) -> None:
    _keep(lambda source: all(source != layout.source for layout in group))
