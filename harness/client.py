"""A browser tab without a browser: it sends what assets/page.js and assets/upload.js send."""

import json
import secrets
import time

import requests

PATIENCE_SECONDS = 200


def eventually(condition, seconds=PATIENCE_SECONDS):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


def http_session():
    session = requests.Session()
    session.trust_env = False  # No proxy from the environment: everything stays on loopback.
    return session


class Tab:
    def __init__(self, url, password=None, prefix="/", headers=()):
        self.url, self.prefix, self.path = url, prefix, prefix
        self.http = http_session()
        self.http.headers.update(headers)
        self.shown, self.reply, self.parts = {}, {}, {}
        self.id, self.serial = secrets.token_hex(12), 0
        if password:
            self.http.post(url + prefix, data={"password": password}).raise_for_status()
        callbacks = self.http.get(f"{url}{prefix}_dash-dependencies").json()
        self._callbacks = {c["inputs"][0]["id"]: c for c in callbacks}

    def call(self, store, **data):
        """Run the callback that the store sets off, and return its reply."""
        callback, self.serial = self._callbacks[store], self.serial + 1
        names = [name.rsplit(".", 1) for name in callback["output"].strip(".").split("...")]
        outputs = [{"id": name, "property": prop} for name, prop in names]
        data = {"tab": self.id, "serial": self.serial, **data}
        body = {
            "output": callback["output"],
            "outputs": outputs if len(outputs) > 1 else outputs[0],
            "inputs": [{"id": store, "property": "data", "value": data}],
            "state": [state | {"value": self.shown} for state in callback["state"]],
            "changedPropIds": [f"{store}.data"],
        }
        response = self.http.post(f"{self.url}{self.prefix}_dash-update-component", json=body)
        response.raise_for_status()
        return response.json()["response"][f"{store}-reply"]["data"]

    def send(self, *commands, path=None):
        """One request, which does not wait for any job: edits, a visit, or else a poll."""
        self.path = path or self.path
        if commands or path or not self.shown:
            self.parts["notice"] = None
        if commands:
            store = "study-edits" if "study/" in self.path else "home-edits"
            self.reply = self.call(store, commands=commands)
        else:
            self.reply = self.call("visit" if path or not self.shown else "poll", path=self.path)
        self.shown = self.reply["shown"]
        self.parts |= {name: json.loads(part) for name, part in self.reply["parts"].items()}
        self.parts["notice"] = self.reply.get("notice", self.parts["notice"])
        return self.send(path=self.reply["go_to"]) if self.reply.get("go_to") else self

    def settle(self):
        eventually(lambda: not self.reply["busy"] or not self.send().reply["busy"])
        return self

    def home(self):
        return self.send(path=self.prefix)

    def new_study(self, kind):
        return self.home().send({"new": kind})

    def step(self, slug):
        return self.send(path=f"{self.prefix}study/{self.study_id}/{slug}")

    def change(self, path, value):
        return self.send({"changes": [[path.split("."), value]]})

    def put(self, upload, content, offset=0, total=None):
        query = {"offset": offset, "total": len(content) if total is None else total}
        return self.http.put(
            f"{self.url}{self.reply['upload_url']}/{upload}", content, params=query
        )

    def finish(self, upload, name, size):
        sent = {"file_set": "files", "files": [{"upload": upload, "name": name, "size": size}]}
        return self.http.post(self.url + self.reply["upload_url"], json=sent)

    def upload(self, name, content):
        upload, chunk = secrets.token_hex(12), 8 * 2**20
        for offset in range(0, len(content) or 1, chunk):
            self.put(upload, content[offset : offset + chunk], offset, len(content))
        response = self.finish(upload, name, len(content))
        assert response.ok, response.text
        return self.send({"uploaded": response.json()})

    def download(self, name):
        reply = self.call("download", path=self.path, name=name, intent="start")
        while reply.get("busy"):
            reply = self.call("download", path=self.path, name=name, intent="poll")
        assert "save" in reply, reply
        return self.http.get(self.url + reply["save"]).content

    @property
    def study_id(self):
        return self.path.split("study/")[1].split("/")[0]

    @property
    def text(self):
        return json.dumps(self.parts, ensure_ascii=False)

    @property
    def shows_error(self):
        return "message bad" in self.text
