"""Running the apps in which people use Entropy, and acting in them as a person does."""

import json
import os
import shutil
import subprocess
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
