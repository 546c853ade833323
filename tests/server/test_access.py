"""The login, the proxy and the headers, in one process. No request here touches a socket."""

import os
import re
import time

import pytest

from scenarist.analysis.errors import InputError
from scenarist.callbacks.dashboard import Dashboard
from scenarist.workspace.deployment import Deployment
from scenarist.workspace.kinds import kind_named
from scenarist.workspace.logins import FREE_GUESSES, SESSION_SECONDS

PASSWORD = "correct hörse"
PROXY = "https://apps.example.gov/tools/scenarist/"


@pytest.fixture
def site(tmp_path):
    def build(listening="127.0.0.1", peer="127.0.0.1", **variables):
        environment = {f"SCENARIST_{name.upper()}": value for name, value in variables.items()}
        deployment = Deployment.from_environment({"SCENARIST_WARM_UP": "0", **environment})
        dashboard = Dashboard(tmp_path, deployment)
        server, serve = dashboard.app.server, dashboard.app.server.wsgi_app
        server.wsgi_app = lambda environ, start: serve(environ | {"SERVER_NAME": listening}, start)
        client = server.test_client()
        client.environ_base["REMOTE_ADDR"], client.dashboard = peer, dashboard
        return client

    return build


def sign_in(client, password=PASSWORD, path="/", **more):
    return client.post(path, data={"password": password}, **more)


def age(folder, pattern, seconds):
    for path in folder.glob(f"access/{pattern}"):
        os.utime(path, (time.time() - seconds,) * 2)


@pytest.mark.parametrize("host", ["localhost:8050", "127.0.0.1:8050", "[::1]:8050", "LOCALHOST"])
def test_loopback_needs_no_login(site, host):
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert site().get("/", headers=headers).status_code == 200


def test_loopback_refuses_a_foreign_host_or_origin(site):
    client = site()
    hosts = ["other.example", "localhost.other.example", "127.0.0.1.example", "x@localhost", "["]
    origins = ["http://other.example", "http://localhost:9999", "null", ""]
    for headers in [{"Host": h} for h in hosts] + [{"Origin": o} for o in origins]:
        assert client.get("/", headers=headers).status_code == 403, headers
        assert client.post("/upload", headers=headers).status_code == 403, headers


@pytest.mark.parametrize(
    "how",
    [
        {"listening": "0.0.0.0"},
        {"listening": "::"},
        {"listening": "unknown.invalid"},
        {"peer": ""},
        {"password": PASSWORD},
        {"url": "/scenarist/"},
    ],
    ids=str,
)
def test_only_healthz_is_open_anywhere_else(site, how):
    client = site(**how)
    for rule in client.application.url_map.iter_rules():
        for method in rule.methods:
            response = client.open(re.sub("<.*?>", "0" * 12, rule.rule), method=method)
            assert response.status_code == (200 if rule.rule == "/healthz" else 401), rule
    for path in ("/assets/page.js", "/healthz/", "/healthz/../", "/x/healthz"):
        assert client.get(path).status_code == 401


def test_signing_in_sets_a_sound_cookie_and_signing_out_ends_it(site):
    client = site("0.0.0.0", password=PASSWORD)
    assert sign_in(client, "wrong").status_code == 401
    response = sign_in(client, path="/study/abc/data")
    assert response.location == "/study/abc/data"
    cookie = response.headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie and "Secure" not in cookie
    assert client.get("/").status_code == 200
    assert client.post("/upload", headers={"Origin": "http://other.example"}).status_code == 403
    client.post("/sign-out")
    client.set_cookie(*cookie.split(";")[0].split("="))
    assert client.get("/").status_code == 401


def test_signing_in_never_leads_to_another_site(site):
    client = site(password=PASSWORD)
    for path in ("//other.example/", "/\\other.example", "/\t/other.example"):
        response = sign_in(client, environ_overrides={"PATH_INFO": path})
        assert re.match(r"/[\w%]", response.location)


def test_a_session_survives_a_restart_but_not_its_age_or_a_new_password(site, tmp_path):
    cookie = sign_in(site(password=PASSWORD)).headers["Set-Cookie"].split(";")[0].split("=")

    def status(password):
        client = site(password=password)
        client.set_cookie(*cookie)
        return client.get("/").status_code

    assert (status(PASSWORD), status("another")) == (200, 401)
    age(tmp_path, "session-*", SESSION_SECONDS + 1)
    assert status(PASSWORD) == 401


def test_the_token_is_kept_private_and_a_password_replaces_it(site, tmp_path):
    token = site("0.0.0.0").dashboard.gate.logins.secret
    assert len(token) == 48
    assert os.name != "posix" or (tmp_path / "access/token").stat().st_mode & 0o077 == 0
    assert site("0.0.0.0").get(f"/?token={token}").status_code == 303
    assert site("0.0.0.0").get("/?token=").status_code == 401
    assert site("0.0.0.0", password=PASSWORD).get(f"/?token={token}").status_code == 401


def test_wrong_guesses_are_slowed_across_web_workers_for_that_client_only(site, tmp_path):
    one, two = (site("0.0.0.0", "192.0.2.1", password=PASSWORD) for _ in range(2))
    for guess in range(FREE_GUESSES):
        forged = {"X-Forwarded-For": f"198.51.100.{guess}"}
        assert sign_in(one, "wrong", headers=forged).status_code == 401
    age(tmp_path, "guess-*", -100)
    refused = sign_in(two)
    assert refused.status_code == 429 and int(refused.headers["Retry-After"]) > 0
    assert two.get(f"/?token={PASSWORD}").status_code == 429
    assert sign_in(site("0.0.0.0", "192.0.2.2", password=PASSWORD)).status_code == 303
    age(tmp_path, "guess-*", 61)
    assert sign_in(two).status_code == 303


@pytest.mark.parametrize("sent_prefix", ["/tools/scenarist", ""], ids=["kept", "stripped"])
def test_it_works_under_a_path_prefix(site, sent_prefix):
    client = site(url=PROXY, password=PASSWORD)
    headers = {"Origin": "https://apps.example.gov"}
    response = sign_in(client, path=f"{sent_prefix}/study/abc", headers=headers)
    cookie = response.headers["Set-Cookie"]
    assert response.location == "/tools/scenarist/study/abc"
    assert "Secure" in cookie and "Path=/tools/scenarist/" in cookie
    client.set_cookie(*cookie.split(";")[0].split("="))
    links = re.findall(r'(?:src|href)="(.*?)"', client.get(f"{sent_prefix}/").text)
    assert len(links) > 5 and all(link.startswith("/tools/scenarist/") for link in links)
    assert client.get(f"{sent_prefix}/healthz").text == "OK"


def test_a_name_is_taken_from_a_header_only_when_told_and_only_from_the_proxy(site):
    named = {"X-Remote-User": "Ada", "Host": "apps.example.gov"}
    told = {"url": PROXY, "user_header": "X-Remote-User", "listening": "0.0.0.0"}

    def status(headers, **how):
        return site(**how).get("/", headers=headers).status_code

    assert status(named, **told) == 200
    assert status(named, **told, peer="192.0.2.7", trusted_proxies="192.0.2.0/28") == 200
    assert status(named, **told, peer="192.0.2.7") == 401
    assert status(named, url=PROXY) == 401
    assert status(named | {"X-Remote-User": " "}, **told) == 401
    assert status(named | {"Host": "other.example"}, **told) == 401


def test_the_named_user_is_recorded_with_a_change(site):
    client = site(url=PROXY, user_header="X-Remote-User")
    store = client.dashboard.services.store
    study, headers = store.create(kind_named("table"), "Ours"), {"X-Remote-User": "Ada"}
    client.put(f"/study/{study.id}/upload/{'a' * 16}?total=1", data=b"x", headers=headers)
    sent = {"file_set": "files", "files": [{"upload": "a" * 16, "name": "a.csv", "size": 1}]}
    client.post(f"/study/{study.id}/upload", json=sent, headers=headers)
    client.get("/healthz")
    with pytest.raises(InputError, match="by Ada"):
        store.edit(study.id, lambda old: old.record.renamed("Mine"), study.record.revision)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("URL", "apps.example.gov/x"),
        ("URL", "https://a.example/x/../y"),
        ("URL", "//a.example/"),
        ("USER_HEADER", "X-User"),
        ("TRUSTED_PROXIES", "the proxy"),
        ("JOB_MINUTES", "soon"),
    ],
)
def test_a_bad_variable_is_named(name, value):
    with pytest.raises(InputError, match=f"SCENARIST_{name}"):
        Deployment.from_environment({f"SCENARIST_{name}": value})


def test_headers_debug_mode_and_caching(site, monkeypatch):
    monkeypatch.setenv("FLASK_DEBUG", "1")
    monkeypatch.setenv("DASH_DEBUG", "true")
    client = site()
    page = client.get("/")
    assert not client.application.debug and '"ui":true' not in page.text.replace(" ", "")
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe-inline" not in re.search("script-src[^;]*", policy)[0]
    assert page.headers["X-Content-Type-Options"] == "nosniff"
    assert page.headers["Cache-Control"] == "no-store"
    for link in re.findall(r'src="(.*?)"', page.text):
        assert "immutable" in client.get(link).headers["Cache-Control"], link


def test_no_address_reaches_outside_a_study(site, tmp_path):
    client = site()
    study = client.dashboard.services.store.create(kind_named("table"), "Ours")
    before = sorted(tmp_path.rglob("*"))
    for path in (f"/study/{study.id}/upload/..", f"/study/../upload/{'a' * 16}", "/upload/..%5Cx"):
        assert client.put(f"{path}?total=1", data=b"x").status_code in (400, 404, 405)
        assert client.delete(path).status_code in (400, 404, 405)
    for path in ("/study/../archive", f"/study/{study.id}/download/study.json"):
        assert client.get(path).status_code == 400
    assert client.get("/assets/../pyproject.toml").status_code == 404
    assert [p for p in sorted(tmp_path.rglob("*")) if p.suffix != ".lock"] == before
