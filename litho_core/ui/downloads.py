"""Files that are made when the browser asks for them, and sent in the answer to that same request.

Streamlit's own way takes two steps: it makes the file, and then tells the browser where to fetch it. Meanwhile no page
holds the file, so it is swept away once any two redraws have ended, in any tab. On a busy machine the browser then
gets a 404. So `assets/buttons.js` takes a download button's press, and asks `Downloads` instead.
"""

import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import quote
from weakref import WeakValueDictionary

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from litho_core.wells.problems import Refusal, explain

_MOST_OFFERS_A_TAB = 30
_NOT_KEPT = {"Cache-Control": "no-store"}


@dataclass
class _Offer:
    name: str
    make: Callable[[], bytes]
    token: str = field(default_factory=lambda: secrets.token_hex(12))


# Only its session holds an offer, which therefore ends with the tab.
_offers: WeakValueDictionary[str, _Offer] = WeakValueDictionary()


def offer(key: str, name: str, make: Callable[[], bytes]) -> str:
    """Returns the key to give the button, from which the browser reads what to ask for. Redrawing keeps it."""
    own: dict[str, _Offer] = st.session_state.setdefault("downloads on offer", {})
    offered = own.pop(key, None) or _Offer(name, make)
    offered.name = name
    offered.make = make
    own[key] = offered
    _offers[offered.token] = offered
    for oldest in list(own)[:-_MOST_OFFERS_A_TAB]:
        del own[oldest]
    return f"download-{offered.token}"


class Downloads:
    """Answers `?download=TOKEN` on any page's address, which a proxy passes on whatever the dashboard's path."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        token = HTTPConnection(scope).query_params.get("download") if scope["type"] == "http" else None
        answer = await run_in_threadpool(_file, token) if token else self.app
        await answer(scope, receive, send)


def _file(token: str) -> Response:
    offered = _offers.get(token)
    if not offered:
        return PlainTextResponse("This page is out of date. Reload it, and download again.", 410, _NOT_KEPT)
    disposition = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(offered.name)}"}
    try:
        return Response(offered.make(), 200, _NOT_KEPT | disposition, "application/octet-stream")
    except Exception as error:
        if not isinstance(error, Refusal | OSError):
            logging.getLogger(__name__).exception("A download failed")
        return PlainTextResponse(explain(error), 409, _NOT_KEPT)
