"""Start the dashboard and drive it in Chromium, by the labels that an analyst sees."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import urlopen

import psutil

ROOT = Path(__file__).resolve().parents[1]
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
# Generous, because a fresh install compiles its kernels during the first job.
PATIENCE_MS = 200_000


def find_browser():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def launch(playwright):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    return playwright.chromium.launch(
        executable_path=find_browser(), args=[*quiet, "--enable-unsafe-swiftshader"]
    )


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(home, command=(sys.executable, "-m", "scenarist", "serve", "--port={port}"), **env):
    """The address of a dashboard on loopback, which is stopped afterwards with its workers."""
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    server = subprocess.Popen(
        [str(part).format(port=port) for part in command],
        cwd=ROOT,
        env={**os.environ, "SCENARIST_HOME": str(home), **env},
    )
    try:
        for _ in range(1200):
            assert server.poll() is None, "the server stopped"
            with suppress(OSError), urlopen(f"{url}/healthz"):
                break
            time.sleep(0.05)
        yield url
    finally:
        with suppress(psutil.Error):
            parent = psutil.Process(server.pid)
            for process in (parent, *parent.children(recursive=True)):
                with suppress(psutil.Error):
                    process.kill()
        server.wait()


class Analyst:
    """One browser tab. Each act waits until the page has settled."""

    def __init__(self, browser, url, **context):
        self.url = url
        self.page = browser.new_page(viewport={"width": 1366, "height": 768}, **context)
        self.page.set_default_timeout(60_000)
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("request", self._note_outside_request)
        self.page.on("response", self._note_server_error)

    def _note_outside_request(self, request):
        if not request.url.startswith((self.url, "data:", "blob:")):
            self.faults.append(f"request to {request.url}")

    def _note_server_error(self, response):
        if response.status >= 500:
            self.faults.append(f"{response.status} from {response.url}")

    def settle(self):
        idle = """async () => {
            const quiet = () => document.body.dataset.busy === "false"
                && !document.querySelector(".progress.upload")
                && [...document.querySelectorAll("[role=figure]")].every(
                    (figure) => figure.getAttribute("aria-busy") === "false");
            for (let calm = 0; calm < 4; calm = quiet() ? calm + 1 : 0)
                await new Promise((resume) => setTimeout(resume, 25));
            return true;
        }"""
        self.page.wait_for_function(idle, timeout=PATIENCE_MS)
        return self

    def add_latency(self, milliseconds=500):
        slow = {"latency": milliseconds, "downloadThroughput": -1, "uploadThroughput": -1}
        session = self.page.context.new_cdp_session(self.page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", {"offline": False, **slow})
        return self

    def visit(self, path="/"):
        self.page.goto(path if "://" in path else self.url + path)
        return self.settle()

    def new_study(self, kind):
        return self.visit().start("new", kind)

    def example(self, kind):
        return self.visit().start("example", kind)

    def start(self, verb, kind):
        """Press one of the home page's buttons."""
        self.page.locator(f'[data-command=\'{{"{verb}": "{kind}"}}\']').click()
        self.page.wait_for_url("**/study/**", timeout=PATIENCE_MS)
        return self.settle()

    def upload(self, *paths, file_set="files"):
        with self.page.expect_file_chooser() as chooser:
            self.page.locator(f"[data-file-set={file_set}] [data-choose=files]").click()
        with self.page.expect_response(lambda response: response.url.endswith("/upload")):
            chooser.value.set_files(paths)
        return self.settle()

    def step(self, title):
        self.page.get_by_role("navigation").get_by_role("link", name=title).click()
        self.page.locator("[aria-current=step]", has_text=title).wait_for(timeout=PATIENCE_MS)
        return self.settle()

    def field(self, label):
        exact, required = (self.page.get_by_label(t, exact=True) for t in (label, f"{label} *"))
        return exact.or_(required).and_(self.page.locator("input")).first

    def choose(self, label, option):
        """Pick from a select or a multi-select."""
        self.field(label).focus()
        self.field(label).dispatch_event("click")
        self.page.get_by_role("option", name=option, exact=True).click()
        self.page.keyboard.press("Escape")
        return self.settle()

    def toggle(self, label):
        """Press a switch, or one segment of a segmented control."""
        self.page.locator("label").get_by_text(label, exact=True).first.dispatch_event("click")
        return self.settle()

    def type(self, label, words):
        self.field(label).fill(str(words))
        self.field(label).press("Enter")
        return self.settle()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()
        return self.settle()

    def unfold(self, title):
        self.page.locator("summary", has_text=title).click()
        return self

    def download(self, name):
        with self.page.expect_download(timeout=PATIENCE_MS) as started:
            self.page.get_by_role("button", name=name, exact=True).first.click()
        path = Path(started.value.path())
        self.settle()
        return path

    def text(self):
        return self.page.locator("body").inner_text()

    def errors(self):
        return self.page.locator(".message.bad").all_inner_texts()

    def screenshot(self, path):
        self.page.screenshot(path=path, full_page=True)
        return self
