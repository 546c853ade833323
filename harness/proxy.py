"""nginx on loopback with HTTPS, set up from the manual's own lines."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress

from harness.client import eventually
from harness.driver import ROOT

USER, PASSWORD = "ada", "lovelace"
_CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path other; uwsgi_temp_path other; scgi_temp_path other;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate cert.pem; ssl_certificate_key key.pem;
        {location}
    }}
}}
"""
_SIGNING_IN = """
    auth_basic Scenarist; auth_basic_user_file users;
    proxy_set_header X-Remote-User $remote_user;
}"""


def find_nginx():
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


@contextmanager
def proxying(folder, port, upstream, signs_in):
    manual = (ROOT / "docs/deployment.md").read_text(encoding="utf-8")
    location = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    location = location.replace("http://127.0.0.1:8050", upstream)
    location = location.replace("}", _SIGNING_IN) if signs_in else location
    (folder / "nginx.conf").write_text(_CONFIGURATION.format(port=port, location=location))
    (folder / "users").write_text(f"{USER}:{{PLAIN}}{PASSWORD}\n")
    certify = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"]
    subprocess.run(
        [*certify, "-keyout", "key.pem", "-out", "cert.pem"],
        cwd=folder,
        check=True,
        capture_output=True,
    )
    nginx = subprocess.Popen(
        [find_nginx(), "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]
    )

    def listening():
        assert nginx.poll() is None, "nginx stopped"
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    try:
        eventually(listening)
        yield
    finally:
        nginx.kill()
        nginx.wait()
