"""Behind nginx, with the very configuration that docs/hosting.md gives."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.harness import HOST, ROOT, SERVER_IS_AWAY, free_port
from tests.browser.stage import Stage, stage_with

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
pytestmark = pytest.mark.skipif(not NGINX, reason="needs nginx")

ONE_SERVER, STICKY_UPSTREAM, STICKY_COOKIE = re.findall(
    r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(encoding="utf-8"), re.DOTALL
)
TWO_SERVERS = re.sub(
    r"upstream .*?\}", lambda _: STICKY_UPSTREAM, ONE_SERVER, flags=re.DOTALL
).replace("location /lab/ {", "location /lab/ {" + STICKY_COOKIE)
# Over nginx's own limit of 1 MB.
LARGE_TABLE = "a,b,y\n" + "".join(f"{n % 997}.125,{n % 89}.375,{n % 2}\n" for n in range(80_000))


@contextmanager
def nginx(site, servers, folder):
    """Its address. Every answer says which server gave it."""
    port = free_port()
    site = site.replace("listen 80;", f"listen {HOST}:{port};")
    site = site.replace(
        "proxy_http_version", "add_header X-From $upstream_addr; proxy_http_version"
    )
    site = re.sub(r":850([12])\b", lambda usual: f":{servers[int(usual[1]) - 1].port}", site)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {} "
        f"http {{ access_log off; {paths} {site} }}"
    )
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as process:
        try:
            while process.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex((HOST, port)) == 0:
                        break
            assert process.poll() is None
            yield f"http://{HOST}:{port}/lab"
        finally:
            process.kill()


def test_under_a_prefix_it_uploads_plays_shares_and_downloads(start_server, new_page, tmp_path):
    with nginx(ONE_SERVER, [start_server(prefix="lab")], tmp_path) as address:
        page = new_page()
        stage = stage_with(page, address, LARGE_TABLE)
        expect(stage.training).to_contain_text("of 64,000")
        stage.press("Play")
        expect(stage.moment).to_contain_text("Epoch 1")
        stage.press("Share")
        link = page.get_by_label("Link", exact=True)
        expect(link).to_have_value(re.compile(f"^{address}/perceptron"))
        with page.expect_download() as download:
            page.get_by_role("button", name="Python script").click()
        assert "Perceptron(" in download.value.path().read_text(encoding="utf-8")
        page.close()


def test_two_servers_share_a_class_and_one_takes_over(start_server, new_page, tmp_path):
    secret = {"STREAMLIT_SERVER_COOKIE_SECRET": "a secret for this test"}
    servers = [start_server(prefix="lab", env=secret) for _ in range(2)]
    with nginx(TWO_SERVERS, servers, tmp_path) as address:
        visitors = {}
        for _ in range(30):
            page = new_page(allow=f"{SERVER_IS_AWAY}|502")
            visitors[page.request.get(f"{address}/_stcore/health").headers["x-from"]] = page
            if len(visitors) == 2:
                break
        assert len(visitors) == 2
        for own_server, page in visitors.items():
            answers = []
            page.on("response", lambda answer, kept=answers: kept.append(answer.headers))
            stage = stage_with(page, address, "a,b,y\n0,0,0\n0,1,1\n1,0,1\n1,1,1\n")
            expect(stage.training).to_contain_text("4 of 4")
            assert {each["x-from"] for each in answers if "x-from" in each} == {own_server}

        page = visitors[f"{HOST}:{servers[0].port}"]
        Stage(page, f"{address}/perceptron?data=and&step=3")
        with page.expect_event("load", timeout=120_000):
            servers[0].stop()
        expect(Stage(page).moment).to_contain_text("update 3 of 11")
        for page in visitors.values():
            page.close()
