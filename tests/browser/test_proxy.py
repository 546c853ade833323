"""Behind a real nginx, with HTTPS and a path prefix."""

import os
import zipfile

import pytest

from harness.driver import Analyst, free_port, serving
from harness.proxy import PASSWORD, USER, find_nginx, proxying
from harness.tables import table_bytes


@pytest.fixture(scope="module")
def behind(tmp_path_factory):
    """The proxy's port and address, and the server's own."""
    if find_nginx() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this test needs nginx")
    url = f"https://127.0.0.1:{(port := free_port())}/scenarist"
    setup = {"URL": f"{url}/", "PASSWORD": "shared", "USER_HEADER": "X-Remote-User", "WARM_UP": "0"}
    variables = {f"SCENARIST_{name}": value for name, value in setup.items()}
    with serving(tmp_path_factory.mktemp("home"), **variables) as upstream:
        yield port, url, upstream


def test_the_proxys_user_uploads_and_downloads(browser, behind, tmp_path):
    port, url, upstream = behind
    # More than one chunk, and far more than nginx takes by default.
    (tmp_path / "photo.png").write_bytes(os.urandom(9 * 2**20))
    (tmp_path / "days.csv").write_bytes(table_bytes())
    with proxying(tmp_path, port, upstream, signs_in=True):
        login = {"username": USER, "password": PASSWORD}
        forged = {"X-Remote-User": "mallory"}
        analyst = Analyst(
            browser,
            url,
            ignore_https_errors=True,
            http_credentials=login,
            extra_http_headers=forged,
        )
        analyst.new_study("table").upload(tmp_path / "days.csv", tmp_path / "photo.png")
        assert "Read 24 rows from 1 file" in analyst.text()
        assert "photo.png" in analyst.step("Export").download("Download Settings").read_text()
        archive = zipfile.ZipFile(analyst.visit().download("Export Your own table"))
        assert max(entry.file_size for entry in archive.infolist()) == 9 * 2**20
        assert f"by {USER}" in analyst.text() and analyst.faults == []
        analyst.page.close()


def test_signing_in_and_out_from_a_study(browser, behind, tmp_path):
    port, url, upstream = behind
    with proxying(tmp_path, port, upstream, signs_in=False):
        analyst = Analyst(browser, url, ignore_https_errors=True)
        page = analyst.page
        assert page.goto(f"{url}/").status == 401
        page.locator("[name=password]").fill("shared")
        with page.expect_navigation():
            page.keyboard.press("Enter")
        (cookie,) = page.context.cookies()
        assert cookie["secure"] and cookie["path"] == "/scenarist/"
        study = analyst.new_study("table").page.url
        with page.expect_navigation():
            page.get_by_role("button", name="Sign out").click()
        assert page.goto(study).status == 401 and analyst.faults == []
        page.close()
