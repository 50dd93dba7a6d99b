"""The product as its users reach it."""

import json
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner

import entropy_mcp
from entropy_mcp.cli.main import main

from .servers import HTTP, free_port, listening


def cli(*words, code=0, stdin=None, color=False):
    """Run `entropy` in this process."""
    result = CliRunner().invoke(main, list(map(str, words)), input=stdin, catch_exceptions=False, color=color)
    assert result.exit_code == code, result.output
    return result


def cli_json(*words, **options):
    return json.loads(cli(*words, "--json", **options).stdout)


def process(*words, code=0, env=None, stdin=None):
    """Run a command in a process of its own."""
    done = subprocess.run(words, input=stdin, capture_output=True, text=True, env=os.environ | (env or {}), timeout=300)
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout


def refusal(function, *arguments, **options):
    with pytest.raises(entropy_mcp.EntropyError) as caught:
        function(*arguments, **options)
    return caught.value


def random(operation, seed="test", **params):
    return entropy_mcp.call("random", {"operation": operation, "params": params, "seed": seed})


def level(receipt, **expect):
    return entropy_mcp.verify_chain(receipt, expect=expect)["assurance"]


def saved(name, value):
    Path(name).write_text(json.dumps(value))
    return name


def tool_call(tool, arguments, number=1, **more):
    return {
        "jsonrpc": "2.0",
        "id": number,
        "method": "tools/call",
        "params": {"name": tool, "arguments": arguments, **more},
    }


class Stdio:
    """A real `entropy-mcp`, spoken to in raw lines."""

    def __init__(self, **env):
        self.process = subprocess.Popen(
            "entropy-mcp", stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | env
        )
        self.notifications = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate(timeout=60)

    def send(self, message):
        self.process.stdin.write((message if isinstance(message, bytes) else json.dumps(message).encode()) + b"\n")
        self.process.stdin.flush()

    def receive(self):
        while "id" not in (message := json.loads(self.process.stdout.readline())):
            self.notifications.append(message)
        return message

    def ask(self, message):
        self.send(message)
        return self.receive()

    def call(self, tool, **arguments):
        return self.ask(tool_call(tool, arguments))["result"]["structuredContent"]


@contextmanager
def http_server(port=None, **env):
    port = port or free_port()
    env = os.environ | {"ENTROPY_PORT": str(port)} | env
    with listening(["entropy-mcp", "--http"], port, Path(f"server-{port}.log").resolve(), env=env) as server:
        yield server


def post(server, message, token=None, **headers):
    content = message if isinstance(message, bytes) else json.dumps(message)
    headers = {"Content-Type": "application/json", "Accept": "application/json"} | bearer(token) | headers
    return HTTP.post(f"{server.url}/mcp", content=content, headers=headers)


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def result(response):
    return response.json()["result"]["structuredContent"]
