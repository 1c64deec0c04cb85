"""Who the dashboard answers: requests to its own address, from someone who has its secret."""

from secrets import compare_digest
from urllib.parse import quote, urlencode

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit import get_option

SECRET_PARAMETER = "secret"
_HEALTH_PATH = "/_stcore/health"  # says only "ok"

_REFUSAL_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Lithoscope</title>
<body style="font: 1rem/1.6 system-ui, sans-serif; max-width: 36rem; margin: 15vh auto; padding: 0 1rem">
<h1>Open Lithoscope with its link</h1>
<p>The link carries a secret, which keeps other people on this computer out of your projects.</p>
<p>Go to the window where you started Lithoscope, and copy the whole link shown there into this browser.
There is a new link each time Lithoscope starts.</p>
<p>If you did not start it, this may be a colleague's. Start your own with <code>litho --port 8600</code>,
or ask whoever runs your team's server.</p>
</body>
</html>
"""
# A tab left open over a restart shows this in a box that does not wrap.
_REFUSAL_TEXT = "Lithoscope has a new link each time it starts.\nOpen the one in the window where you started it."


class OwnAddressOnly:
    """Streamlit checks Host and Origin on its websocket only. This checks every request."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer: ASGIApp
        if scope["type"] == "lifespan" or _is_own(Headers(scope=scope)):
            answer = self.app
        elif scope["type"] == "websocket":
            answer = WebSocketClose()
        else:
            answer = PlainTextResponse("Foreign Host or Origin", 403)
        await answer(scope, receive, send)


def _is_own(headers: Headers) -> bool:
    host = headers.get("host", "").lower()
    host_name = host.partition(":")[0]
    origin = headers.get("origin", f"http://{host}").lower()
    origin_host = origin.partition("://")[2]
    return host_name in get_option("server.allowedHosts") and origin_host == host


class SecretRequired:
    """Every account on a computer can reach 127.0.0.1, so each request must show the secret.

    A browser brings it once in the link, and from then on in a cookie. A proxy or a script sends it in a header.
    """

    def __init__(self, app: ASGIApp, secret: str) -> None:
        self.app = app
        self.secret = secret

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer: ASGIApp
        if scope["type"] == "lifespan":
            answer = self.app
        elif scope["type"] == "websocket":
            answer = self.app if self._admits(HTTPConnection(scope)) else WebSocketClose()
        else:
            answer = self._answer(HTTPConnection(scope))
        await answer(scope, receive, send)

    def _answer(self, request: HTTPConnection) -> ASGIApp:
        in_link = request.query_params.get(SECRET_PARAMETER)
        if self._is_secret(in_link):
            return self._exchange_link_for_cookie(request)
        if request.scope["path"] == _HEALTH_PATH:
            return self.app
        if not self._admits(request):
            return _refusal(request)
        if in_link is not None:
            # An old link. It earns no cookie, or a proxy's users would learn the secret that the proxy adds.
            return _redirect_without_secret(request)
        return self.app

    def _admits(self, request: HTTPConnection) -> bool:
        in_cookie = request.cookies.get(_cookie_name(request))
        in_header = request.headers.get("authorization", "").removeprefix("Bearer ")
        return self._is_secret(in_cookie) or self._is_secret(in_header)

    def _is_secret(self, offered: str | None) -> bool:
        # As bytes, because compare_digest raises on text that is not ASCII.
        return offered is not None and compare_digest(offered.encode(), self.secret.encode())

    def _exchange_link_for_cookie(self, request: HTTPConnection) -> Response:
        response = _redirect_without_secret(request)
        # The browser comes from a file, which counts as another site: it would not send a Strict cookie back.
        response.set_cookie(
            _cookie_name(request), self.secret, httponly=True, samesite="lax", secure=request.scope["scheme"] == "https"
        )
        return response


def _cookie_name(request: HTTPConnection) -> str:
    """A host's ports share their cookies, so two dashboards need two names."""
    port = request.headers["host"].partition(":")[2]
    return f"lithoscope-{port}"


def _redirect_without_secret(request: HTTPConnection) -> Response:
    # A browser would read a path that starts with two slashes as another host.
    target = "/" + quote(request.scope["path"].lstrip("/"))
    kept = [(name, value) for name, value in request.query_params.multi_items() if name != SECRET_PARAMETER]
    if kept:
        target += "?" + urlencode(kept)
    return RedirectResponse(target, 303, {"Cache-Control": "no-store"})


def _refusal(request: HTTPConnection) -> Response:
    """An open tab shows the text of a 401, if it is JSON. For a 403 it would blame the CORS settings instead."""
    headers = {"WWW-Authenticate": "Bearer", "Cache-Control": "no-store"}
    if "text/html" in request.headers.get("accept", ""):
        return HTMLResponse(_REFUSAL_PAGE, 401, headers)
    return JSONResponse(_REFUSAL_TEXT, 401, headers)
