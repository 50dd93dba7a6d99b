"""Our witness behind a server that can misbehave, and as a process of its own."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from entropy_core.documents.checkpoints import NoteKey
from entropy_mcp.issuer.witnesses import Witness
from entropy_mcp.service.witness.protocol import Cosigner
from entropy_mcp.service.witness.state import StateFolder

from .servers import Running, free_port, listening


class FaultyWitness(Running, ThreadingHTTPServer):
    """`fault(body)` may give a status and a text in place of the true answer. `asked` has every request."""

    def __init__(self, name, issuer):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = StateFolder(Path(name).resolve())
        self.key, self.url = str(self.folder.key(name)), f"http://127.0.0.1:{self.port}"
        self.cosigner = Cosigner(self.folder, [NoteKey.of_issuer(issuer)])
        self.fault, self.asked, self.closing = lambda body: None, [], threading.Event()

    def __exit__(self, *_):
        self.closing.set()
        super().__exit__()

    def client(self):
        return Witness(self.key, self.url)

    def fail_from(self, size, answer):
        """Misbehave for every checkpoint of at least this size. `answer` is called with the request."""
        self.fault = lambda body: answer(body) if int(body.split(b"\n\n")[1].split()[1]) >= size else None

    def handle_error(self, *_):
        """The issuer hangs up on a slow witness."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.asked.append(body)
        status, text, *_ = self.server.fault(body) or self.server.cosigner.add_checkpoint(body)
        self.send_response(status)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


@contextmanager
def witness_process(state, issuer):
    port = free_port()
    command = ["entropy", "witness", "serve", "--state", state, "--issuer", issuer, "--port", str(port)]
    with listening(command, port, Path(f"witness-{port}.log").resolve()) as process:
        yield process
