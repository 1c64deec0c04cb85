import base64
import hashlib
import http.client
import os
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.conftest import SECRET, visiting
from tests.support import ROOT, command, field_csv, free_port, program, running, wait_until

WEBSOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}
WITH_SECRET = {"Authorization": f"Bearer {SECRET}"}
REFUSAL = "Open Lithoscope with its link"


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    monkeypatch.delenv("LITHOSCOPE_SECRET", raising=False)
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)  # it would hide a link that is not flushed


def ask(port, path="/", method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=20)
    connection.request(method, path, headers=headers)
    return connection.getresponse()


def status(port, path="/", method="GET", **headers):
    return ask(port, path, method, **headers).status


def listens_on(process):
    return {each.laddr.ip for each in psutil.Process(process.pid).net_connections() if each.status == "LISTEN"}


@contextmanager
def started(arguments, **options):
    """A server, and the one link that it prints."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "output")
        with output.open("w") as stream, running(arguments, stdout=stream, **options) as process:
            wait_until(lambda: "Ctrl+C" in output.read_text() or process.poll() is not None)
            (link,) = re.findall(r"http\S+", output.read_text())
            yield process, link


def follow(user, link):
    user.page.goto(link)
    user.settle()


def test_it_stays_on_loopback_and_rejects_a_foreign_host_or_origin(server):
    process, port = server
    assert listens_on(process) == {"127.0.0.1"}
    for path, headers, welcome in ("/", WITH_SECRET, 200), ("/_stcore/stream", WITH_SECRET | WEBSOCKET, 101):
        assert status(port, path, Origin=f"http://127.0.0.1:{port}", **headers) == welcome
        for foreign in (
            {"Host": "evil.example"},
            {"Origin": "http://evil.example"},
            {"Origin": "http://127.0.0.1:1"},
            {"Origin": "null"},
        ):
            assert status(port, path, **foreign, **headers) == 403


def test_every_request_but_the_health_check_needs_the_secret(server):
    _, port = server
    for wrong in "", "None", SECRET[:-1], SECRET + "1", "é":
        for headers in {}, {"Cookie": f"lithoscope-{port}={wrong}"}, {"Authorization": f"Bearer {wrong}"}:
            for path in "/", "/logs", "/?secret=", "/?secret=%C3%A9%FF", "/_stcore/metrics", "/_stcore/health/../..":
                assert status(port, path, **headers) == 401
            assert status(port, "/media/lithology.csv", **headers) == 401
            assert status(port, "/_stcore/upload_file/a/b", "PUT", **headers) == 401
            assert status(port, "/_stcore/stream", **headers, **WEBSOCKET) == 403
    assert ask(port, "/_stcore/health").read() == b"ok"


def test_the_redirect_stays_on_the_dashboard_and_only_the_right_link_earns_a_cookie(server):
    _, port = server
    for path, target in {
        "//evil.example/": "/evil.example/",
        "/%2Fevil.example": "/evil.example",
        "/\\evil.example": "/%5Cevil.example",
        "/%09/evil.example": "/%09/evil.example",
    }.items():
        assert ask(port, f"{path}?secret={SECRET}").headers["Location"] == target
    old_link = ask(port, "/logs?secret=old&well=A%26B", **WITH_SECRET)
    assert old_link.headers["Location"] == "/logs?well=A%26B"
    assert "Set-Cookie" not in old_link.headers


def test_the_link_becomes_a_cookie_and_keeps_its_page_and_well(browser, server, field):
    _, port = server
    with visiting(browser, f"http://127.0.0.1:{port}", secret=None) as user:
        user.page.goto(user.address)
        user.sees(REFUSAL)
        user.open(f"logs?secret={SECRET}&well=W3")
        assert "/logs?well=W3" in user.page.url
        assert SECRET not in user.page.url
        (cookie,) = [each for each in user.page.context.cookies() if each["value"] == SECRET]
        assert (cookie["name"], cookie["httpOnly"], cookie["sameSite"]) == (f"lithoscope-{port}", True, "Lax")


def test_two_dashboards_stay_open_in_one_browser(user, project):
    with started(command(project, "--no-browser", "--port", free_port())) as (_, link):
        follow(user, link)
        user.open()
        follow(user, link.partition("?")[0])


def test_a_tab_left_open_over_a_restart_says_what_to_do_and_then_reconnects(browser, project):
    port = free_port()
    arguments = command(project, "--no-browser", "--port", port)
    with visiting(browser, f"http://127.0.0.1:{port}", secret=None) as user:
        with started(arguments) as (_, old_link):
            follow(user, old_link)
        with started(arguments) as (_, new_link):
            user.sees("Lithoscope has a new link")
            user.page.context.new_page().goto(new_link)
            expect(user.page.get_by_role("dialog")).to_have_count(0)
            user.go("Predict")
            user.sees("no logs yet")


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in browser is a shell script")
def test_the_browser_is_opened_through_a_private_file(browser, project, tmp_path):
    opened = tmp_path / "opened"
    stand_in = tmp_path / "browser"
    stand_in.write_text(f'#!/bin/sh\necho "$@" > "{opened}"\n')
    stand_in.chmod(0o700)
    port = free_port()
    with (
        started(command(project, "--port", port), env=os.environ | {"BROWSER": str(stand_in)}) as (process, link),
        visiting(browser, f"http://127.0.0.1:{port}", secret=None) as user,
    ):
        file_url = wait_until(lambda: opened.exists() and opened.read_text().strip())
        secret = link.partition("secret=")[2]
        assert secret not in " ".join([file_url, *psutil.Process(process.pid).cmdline()])
        page = Path(urlsplit(file_url).path)
        assert page.stat().st_mode & 0o077 == 0
        user.page.goto(file_url, wait_until="commit")
        user.sees("Load the demo field")
        assert user.page.url == f"{user.address}/"
        process.terminate()
        process.wait(30)
        assert not page.exists()


@pytest.mark.parametrize("secret", ["", "granite", "a secret that is long enough; but has spaces"])
def test_a_poor_secret_is_refused(project, secret):
    arguments = command(project, "--no-browser", "--port", free_port())
    environment = os.environ | {"LITHOSCOPE_SECRET": secret}
    result = subprocess.run(arguments, env=environment, capture_output=True, text=True, timeout=90)
    assert result.returncode == 1
    assert result.stderr.startswith("LITHOSCOPE_SECRET must be at least 32 characters")


def test_streamlit_run_works_too_with_the_same_defaults(browser, tmp_path, monkeypatch):
    monkeypatch.setenv("LITHOSCOPE_PROJECT", str(tmp_path))
    port = free_port()
    options = [f"--server.port={port}", "--server.headless=true"]
    with (
        started([sys.executable, "-m", "streamlit", "run", ROOT / "app.py", *options], cwd=tmp_path) as (process, link),
        visiting(browser, f"http://127.0.0.1:{port}", secret=None) as user,
    ):
        follow(user, link)
        user.open("predict")
        user.sees("no logs yet")
        assert listens_on(process) == {"127.0.0.1"}
        assert status(port) == 401
        assert status(port, Host="evil.example") == 403


def write_documented_proxy(folder, port, dashboard_port):
    """The manual's nginx settings, without TLS and with their files in this folder."""
    manual = (ROOT / "docs" / "sharing.md").read_text(encoding="utf-8")
    secret_line = re.search(r'echo "(proxy_set_header .*)" >', manual)[1]
    Path(folder, "lithoscope-secret.conf").write_text(secret_line.replace("$secret", SECRET))
    password = base64.b64encode(hashlib.sha1(b"granite").digest()).decode()
    Path(folder, "lithoscope.htpasswd").write_text("geologist:{SHA}" + password)
    recipe = re.search(r"```nginx\n(.*?)```", manual, re.S)[1]
    recipe = re.sub(r"(?m)^\s*ssl_.*$", "", recipe)
    recipe = recipe.replace("8501", str(dashboard_port))
    recipe = recipe.replace("443 ssl", f"127.0.0.1:{port}")
    recipe = recipe.replace("wells.example.com", "wells.localhost")
    recipe = recipe.replace("/etc/nginx", folder)
    temporary = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    Path(folder, "conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {temporary} {recipe} }}"
    )


@pytest.mark.skipif(sys.platform == "win32", reason="the recipe is for a Unix server")
def test_the_documented_nginx_recipe_signs_users_in_and_carries_uploads(browser, server, litho):
    nginx = program("nginx")
    port = free_port()
    login = {"username": "geologist", "password": "granite"}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        write_documented_proxy(folder, port, server[1])
        with (
            running([nginx, "-p", folder, "-c", "conf", "-e", "stderr"], port),
            visiting(browser, f"http://wells.localhost:{port}", secret=None, http_credentials=login) as user,
        ):
            assert status(port, Host="wells.localhost") == 401
            assert status(port, "/_stcore/stream", Host="wells.localhost", **WEBSOCKET) == 401
            assert status(server[1], Host="wells.localhost") == 401  # around the proxy
            user.open()
            user.upload(*litho.files({"big.csv": field_csv(rows=8000)}))  # past nginx's default of 1 MB
            user.click("Import")
            assert len(litho.logs()) == 40_000
            assert SECRET not in str(user.page.context.cookies())
