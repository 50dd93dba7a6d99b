"""Running the apps in which people use Entropy, and acting in them as a person does."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from . import missing

_NAMESPACE = "unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "-"


def need_isolation():
    if not shutil.which("unshare") or subprocess.run([*_NAMESPACE, "true"], capture_output=True).returncode:
        missing("unshare, ip, and the right to make a network namespace")


def need_chromium(node):
    node("tests/node/node_modules")
    node("reference/typescript/node_modules")
    if not (os.environ.get("CHROMIUM") or any(map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))):
        missing("Chromium")


def in_namespace(*command, **env):
    """The words that run a command with only loopback, a home folder of its own, and few of our settings."""
    Path("home").mkdir(exist_ok=True)
    kept = {
        name: value
        for name, value in os.environ.items()
        if name.startswith("ENTROPY_") or name in ("PATH", "PYTHONPATH", "CHROMIUM")
    }
    settings = [f"{name}={value}" for name, value in (kept | {"HOME": str(Path("home").resolve())} | env).items()]
    return [*_NAMESPACE, "env", "-i", *settings, *command]


@contextmanager
def driver(command):
    """Start a script that uses tests/node/driver.mjs, and yield a function that runs one of its commands."""

    def run(*words):
        process.stdin.write(json.dumps(words) + "\n")
        process.stdin.flush()
        reply = json.loads(process.stdout.readline())
        assert "error" not in reply, reply["error"]
        return reply["value"]

    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:
        yield run


class Terminal:
    """A terminal of 80 columns, in the tmux that `SERVER` starts. Its programs run in that server's namespace."""

    SERVER = "tmux", "-S", "tmux.sock", "-f", os.devnull, "-D"

    def _tmux(self, *words):
        # With -N this never starts a server of its own, which would be outside the namespace.
        return subprocess.run(["tmux", "-N", "-u", "-S", "tmux.sock", *words], capture_output=True, encoding="utf-8")

    def start(self, *command):
        for _ in range(1200):
            if self._tmux("new-session", "-d", "-x", "80", "-y", "40", *command).returncode == 0:
                return
            time.sleep(0.1)
        raise AssertionError("tmux did not start")

    def _screen(self):
        return " ".join(self._tmux("capture-pane", "-p").stdout.split())

    def _screen_with(self, text, seconds):
        for _ in range(10 * seconds):
            if text in (screen := self._screen()):
                return screen
            time.sleep(0.1)
        return None

    def wait_for(self, text):
        """Wait until the screen has this text, and return the screen with its white space collapsed."""
        screen = self._screen_with(text, seconds=120)
        assert screen, f"{text!r} did not appear in: {self._screen()}"
        return screen

    def press(self, key, until):
        """The clients ignore a key that comes just as a form changes. If the form stays as it was, press again."""
        time.sleep(1)
        form = self._screen()[-200:]
        for _ in range(3):
            self._tmux("send-keys", key)
            if self._screen_with(until, seconds=10) or not self._screen().endswith(form):
                break
        return self.wait_for(until)

    def close(self):
        self._tmux("kill-server")
