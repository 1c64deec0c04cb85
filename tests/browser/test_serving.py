import base64
import hashlib
import http.client
import re
import sys
import tempfile
from pathlib import Path

import psutil
import pytest

from tests.browser.conftest import visiting
from tests.support import ROOT, field_csv, free_port, program, running

WEBSOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def status(port, path="/", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=20)
    connection.request("GET", path, headers=headers)
    return connection.getresponse().status


def listens_on(process):
    return {each.laddr.ip for each in psutil.Process(process.pid).net_connections() if each.status == "LISTEN"}


def test_it_stays_on_loopback_and_rejects_a_foreign_host_or_origin(server):
    process, port = server
    assert listens_on(process) == {"127.0.0.1"}
    for path, headers, welcome in ("/", {}, 200), ("/_stcore/stream", WEBSOCKET, 101):
        assert status(port, path, Origin=f"http://127.0.0.1:{port}", **headers) == welcome
        for foreign in (
            {"Host": "evil.example"},
            {"Origin": "http://evil.example"},
            {"Origin": "http://127.0.0.1:1"},
            {"Origin": "null"},
        ):
            assert status(port, path, **foreign, **headers) == 403


def test_streamlit_run_works_too_with_the_same_defaults(browser, tmp_path, monkeypatch):
    monkeypatch.setenv("LITHOSCOPE_PROJECT", str(tmp_path))
    port = free_port()
    arguments = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        ROOT / "app.py",
        f"--server.port={port}",
        "--server.headless=true",
    ]
    with running(arguments, port, cwd=tmp_path) as process, visiting(browser, f"http://127.0.0.1:{port}") as user:
        user.open("predict")
        user.sees("no logs yet")
        assert (listens_on(process), status(port, Host="evil.example")) == ({"127.0.0.1"}, 403)


@pytest.mark.skipif(sys.platform == "win32", reason="the recipe is for a Unix server")
def test_the_documented_nginx_recipe_signs_users_in_and_carries_uploads(browser, server, litho):
    nginx, port = program("nginx"), free_port()
    recipe = re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / "sharing.md").read_text(encoding="utf-8"), re.S)[1]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        Path(folder, "users").write_text(
            "geologist:{SHA}" + base64.b64encode(hashlib.sha1(b"granite").digest()).decode()
        )
        recipe = (
            re.sub(r"(?m)^\s*ssl_.*$", "", recipe)
            .replace("443 ssl", f"127.0.0.1:{port}")
            .replace("8501", str(server[1]))
        )
        recipe = recipe.replace("wells.example.com", "wells.localhost").replace(
            "/etc/nginx/lithoscope.htpasswd", f"{folder}/users"
        )
        temporary = "".join(
            f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        Path(folder, "conf").write_text(
            f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {temporary} {recipe} }}"
        )
        login = {"username": "geologist", "password": "granite"}
        with (
            running([nginx, "-p", folder, "-c", "conf", "-e", "stderr"], port),
            visiting(browser, f"http://wells.localhost:{port}", http_credentials=login) as user,
        ):
            assert (
                status(port, Host="wells.localhost")
                == status(port, "/_stcore/stream", Host="wells.localhost", **WEBSOCKET)
                == 401
            )
            user.open()
            user.upload(*litho.files({"big.csv": field_csv(rows=8000)}))  # past nginx's default of 1 MB
            user.click("Import")
            assert len(litho.logs()) == 40_000
