"""Serve the dashboard. It has no sign-in, so it answers only to its own address."""

import os
from collections.abc import Sequence

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit import get_option

from litho_core import DASHBOARD
from litho_core.project import Project


class OwnAddressOnly:
    """Streamlit checks Host and Origin on its websocket only. This checks every request."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app
        if scope["type"] != "lifespan" and not _is_own(Headers(scope=scope)):
            answer = PlainTextResponse("Foreign Host or Origin", 403) if scope["type"] == "http" else WebSocketClose()
        await answer(scope, receive, send)


def _is_own(headers: Headers) -> bool:
    host = headers.get("host", "").lower()
    origin = headers.get("origin", f"http://{host}").lower().partition("://")[2]
    return host.partition(":")[0] in get_option("server.allowedHosts") and origin == host


def serve(project: Project, port: int, open_browser: bool, other_hosts: Sequence[str]) -> None:
    from streamlit.web.cli import main

    os.environ["LITHOSCOPE_PROJECT"] = str(project.folder)
    hosts = [f"--server.allowedHosts={host.lower()}" for host in ("localhost", "127.0.0.1", *other_hosts)]
    main(["run", str(DASHBOARD / "app.py"), f"--server.port={port}", f"--server.headless={not open_browser}", *hosts])
