"""Who may come in. One check stands before every route but /healthz.

No login is needed only when the server listens on loopback, the request comes straight from this
machine, and the operator has set neither a password nor a proxy's address.
"""

import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import quote, urlsplit

from flask import Flask, g, redirect, request
from werkzeug import Response

from scenarist.components.login import login_page
from scenarist.workspace.deployment import Deployment
from scenarist.workspace.logins import SESSION_SECONDS, Logins, TooSoon
from scenarist.workspace.store import acting_user

_PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via")


def is_loopback(host: str | None) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


class Gate:
    def __init__(self, deployment: Deployment, logins: Logins, cookie: str) -> None:
        self.deployment, self.logins, self.cookie = deployment, logins, cookie
        self.announced = False

    def guard(self, server: Flask) -> None:
        # Before Dash's own hooks, and for addresses that match no route too.
        server.before_request_funcs.setdefault(None, []).insert(0, self._check)
        server.post("/sign-out")(self._sign_out)

    def _check(self) -> Response | None:
        acting_user.set("")
        # Servers give the address that they listen on here, not the one that was asked for.
        inside = is_loopback(request.environ.get("SERVER_NAME"))
        if not inside:
            self._announce()
        if request.path == "/healthz":
            return None
        if inside and not self._known_host():
            return _refusal(
                "This server answers only to localhost. Behind a proxy, set SCENARIST_URL."
            )
        if not self._known_origin():
            return _refusal(
                "Requests from other sites are refused. Behind a proxy, set SCENARIST_URL."
            )
        locked = self.deployment.password or self.deployment.url
        if inside and not locked and _direct():
            return None
        if user := self._proxy_user():
            acting_user.set(user)
            return None
        g.signed_in = self.logins.signed_in(request.cookies.get(self.cookie, ""))
        if request.method == "GET" and "token" in request.args:
            return self._onward() if g.signed_in else self._sign_in(request.args["token"])
        if request.method == "POST" and "password" in request.form:
            return self._sign_in(request.form["password"])
        return None if g.signed_in else self._ask()

    def _known_host(self) -> bool:
        """A name that another site has pointed at this machine is not."""
        name = _host_name(request.headers.get("Host", ""))
        if self.deployment.url and not self.deployment.origin:
            return True  # Only the path was given. Everyone signs in, so any name will do.
        return is_loopback(name) or name == (urlsplit(self.deployment.origin).hostname or False)

    def _known_origin(self) -> bool:
        origin, host = request.headers.get("Origin"), request.headers.get("Host", "").lower()
        own = (f"http://{host}", f"https://{host}", self.deployment.origin or None)
        return origin is None or origin.lower() in own

    def _from_proxy(self) -> bool:
        peer = _address(request.remote_addr)
        trusted = self.deployment.trusted_proxies if self.deployment.url else ()
        return peer is not None and any(peer in network for network in trusted)

    def _proxy_user(self) -> str:
        if not (self.deployment.user_header and self._from_proxy() and self._known_host()):
            return ""
        sent = request.headers.get(self.deployment.user_header, "").encode("latin-1")
        return "".join(filter(str.isprintable, sent.decode(errors="replace"))).strip()[:100]

    def _client(self) -> str:
        """Whose guesses are counted together. One IPv6 machine may have a whole /64."""
        forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
        address = (self._from_proxy() and _address(forwarded)) or _address(request.remote_addr)
        return str(ip_network((address, 64), False) if type(address) is IPv6Address else address)

    def _sign_in(self, guess: str) -> Response:
        try:
            key = self.logins.sign_in(guess, self._client())
        except TooSoon as soon:
            response = self._ask(f"Too many wrong tries. Wait {soon.seconds} s.", 429)
            response.headers["Retry-After"] = str(soon.seconds)
            return response
        if key is None:
            return self._ask("That is not right. Try again.")
        response = self._onward()
        response.set_cookie(
            self.cookie,
            key,
            max_age=SESSION_SECONDS,
            path=self.deployment.prefix,
            secure=request.is_secure or self.deployment.origin.startswith("https:"),
            httponly=True,
            samesite="Lax",
        )
        return response

    def _sign_out(self) -> Response:
        if g.get("signed_in"):
            self.logins.sign_out(request.cookies[self.cookie])
        response = redirect(self.deployment.prefix, 303)
        response.delete_cookie(self.cookie, path=self.deployment.prefix)
        return response

    def _onward(self) -> Response:
        """To the page that was asked for, with no token in its address."""
        return redirect(self._own_address(), 303)

    def _own_address(self) -> str:
        return self.deployment.prefix + quote(request.path.lstrip("/"))

    def _ask(self, problem: str = "", status: int = 401) -> Response:
        self._announce()
        page = login_page(self._own_address(), bool(self.deployment.password), problem)
        return Response(page, status, mimetype="text/html")

    def _announce(self) -> None:
        """Under a server that is not ours, a request is the first sign that a login is needed."""
        if not self.announced and not self.deployment.password:
            self.announced = True
            print(f"Sign in with this token: {self.logins.secret}", file=sys.stderr, flush=True)


def _direct() -> bool:
    """Whether the request was made on this machine, and not passed on by a proxy that runs here."""
    forwarded = any(name.lower().startswith(_PROXY_HEADERS) for name, _ in request.headers)
    # No browser speaks HTTP/1.0, but many an nginx does, and by default it adds no header.
    relayed = request.environ.get("SERVER_PROTOCOL") == "HTTP/1.0"
    return is_loopback(request.remote_addr) and not forwarded and not relayed


def _address(text: str | None) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        address = ip_address(text or "")
        return getattr(address, "ipv4_mapped", None) or address
    return None


def _host_name(host: str) -> str | None:
    with suppress(ValueError):
        return None if "@" in host else urlsplit(f"//{host}").hostname
    return None


def _refusal(reason: str) -> Response:
    return Response(reason, 403, mimetype="text/plain")
