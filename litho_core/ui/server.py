"""Start the dashboard, and hand its secret link to the user who started it."""

import html
import os
import re
import runpy
import secrets
import sys
import tempfile
import threading
import webbrowser
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from streamlit import get_option

from litho_core import DASHBOARD
from litho_core.project import Project
from litho_core.ui.guards import SECRET_PARAMETER
from litho_core.wells.problems import Refusal

# Long enough not to be guessed, and safe as it stands in a link, a cookie and a proxy's settings.
_GOOD_SECRET = re.compile(r"[A-Za-z0-9_-]{32,}")


def serve(project: Project, port: int | None, open_browser: bool, other_hosts: Sequence[str]) -> None:
    """Do `python -m streamlit run app.py` in this process. With no port, it takes the first free one from 8501."""
    options = [f"--server.headless={not open_browser}"]
    if port is not None:
        options.append(f"--server.port={port}")
    for host in ("localhost", "127.0.0.1", *other_hosts):
        options.append(f"--server.allowedHosts={host.lower()}")
    os.environ["LITHOSCOPE_PROJECT"] = str(project.folder)
    sys.argv = ["streamlit", "run", str(DASHBOARD / "app.py"), *options]
    runpy.run_module("streamlit", run_name="__main__")


def choose_secret() -> str:
    """A new secret for each start, unless a proxy or a script must know it beforehand."""
    supplied = os.environ.get("LITHOSCOPE_SECRET")
    if supplied is None:
        return secrets.token_hex(24)
    if not _GOOD_SECRET.fullmatch(supplied):
        raise Refusal(
            "LITHOSCOPE_SECRET must be at least 32 characters long, all of them letters, digits, - or _. "
            "Make one with `openssl rand -hex 24`, or unset it and Lithoscope makes its own."
        )
    return supplied


@asynccontextmanager
async def offering_link(secret: str) -> AsyncIterator[None]:
    """The server's lifespan. It begins once the port is ours, so the link never leads to someone else's server."""
    link = _link(secret)
    print(f"Lithoscope is running. Open this link, and keep it to yourself:\n\n    {link}\n", flush=True)
    print("Press Ctrl+C to stop.", flush=True)
    if get_option("server.headless"):
        yield
        return
    with _forwarding_page(link) as page:
        # With some browsers the call returns only when they close.
        threading.Thread(target=webbrowser.open, args=(page.as_uri(),), daemon=True).start()
        yield


def _link(secret: str) -> str:
    scheme = "https" if get_option("server.sslCertFile") else "http"
    port = get_option("server.port")
    base_path = get_option("server.baseUrlPath").strip("/")
    # Not localhost: that may mean ::1, where another account can listen on the same port.
    return f"{scheme}://127.0.0.1:{port}/{base_path}?{SECRET_PARAMETER}={secret}"


@contextmanager
def _forwarding_page(link: str) -> Iterator[Path]:
    """A file that only this user can read, leading to the link. Every user can read a browser's command line."""
    target = html.escape(link)
    with tempfile.TemporaryDirectory(prefix="lithoscope-", ignore_cleanup_errors=True) as private_folder:
        page = Path(private_folder) / "open.html"
        page.touch(mode=0o600)
        page.write_text(
            f'<!doctype html><title>Lithoscope</title><meta http-equiv="refresh" content="0; url={target}">'
            f'<a href="{target}">Open Lithoscope</a>',
            encoding="utf-8",
        )
        yield page
