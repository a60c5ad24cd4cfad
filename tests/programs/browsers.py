"""Chromium and Firefox, each started once. A page of ours asks a local server what to show next in its frame."""

import http.server
import json
import os
import queue
import signal
import subprocess
import tempfile
import threading
from pathlib import Path

# A frame can have a phone's size, which a window can't. The page in it calls `report`.
FRAME = """<!DOCTYPE html><body><script>
async function report(seen) {
  const [width, height] = await (await fetch("/next", {method: "POST", body: JSON.stringify(seen)})).json();
  document.querySelector("iframe")?.remove();
  const frame = Object.assign(document.createElement("iframe"), {src: `/tree.html?${Math.random()}`});
  frame.style.cssText = `border: 0; width: ${width}px; height: ${height}px`;
  document.body.append(frame);
}
report([]);
</script>"""


def chromium(profile: Path) -> list[str]:
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync --no-proxy-server --remote-debugging-port=0"
    flags += " --no-sandbox" if os.geteuid() == 0 else ""
    return [os.environ.get("CHROMIUM", "chromium"), *flags.split(), f"--user-data-dir={profile}"]


def firefox(profile: Path) -> list[str]:
    settings = {"network.dns.disabled": True, "network.proxy.type": 0, "dom.max_script_run_time": 0}
    (profile / "user.js").write_text(
        "".join(f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items())
    )
    return [os.environ.get("FIREFOX", "firefox-esr"), "--headless", "--no-remote", "--profile", str(profile)]


class Browser:
    def __init__(self, name: str) -> None:
        self.page = b""
        self.sizes: queue.Queue[tuple[int, int]] = queue.Queue()
        self.reports: queue.Queue[list[str]] = queue.Queue()
        browser = self

        class Handler(http.server.BaseHTTPRequestHandler):
            def send(self, body: bytes) -> None:
                self.send_response(200)
                self.send_header("Content-Type", "text/html")
                self.end_headers()
                self.wfile.write(body)

            def do_GET(self) -> None:
                self.send(browser.page if self.path.startswith("/tree") else FRAME.encode())

            def do_POST(self) -> None:
                browser.reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                self.send(json.dumps(browser.sizes.get()).encode())

            def log_message(self, *words: object) -> None:
                pass

        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        words = {"chromium": chromium, "firefox": firefox}[name](Path(self.profile.name))
        self.process = subprocess.Popen(
            [*words, f"http://127.0.0.1:{self.server.server_port}/"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "HOME": self.profile.name},
            start_new_session=True,
        )
        self.has_started = False

    def show(self, page: str, size: tuple[int, int]) -> list[str]:
        """Returns what the page reports."""
        if not self.has_started:
            self.has_started = self.reports.get(timeout=240) == []
        self.page = page.encode()
        self.sizes.put(size)
        return self.reports.get(timeout=240)

    def close(self) -> None:
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.server.shutdown()
        self.server.server_close()
        self.profile.cleanup()
