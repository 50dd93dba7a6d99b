"""A real PostgreSQL server on loopback, a real pooler, and a proxy that cuts or silences connections."""

import os
import shutil
import socket
import socketserver
import subprocess
import tempfile
import threading
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psycopg

from entropy_mcp.issuer.stores.postgres.migrations import REMEMBER_HOME

from .servers import Running, free_port


def programs():
    """The folder of `initdb` and `pg_ctl`, or None. Debian keeps them off the PATH, or links only some."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and Path(found).resolve().parent


def pooler():
    return shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")


class Cluster:
    """PostgreSQL will not run as root, so under root it runs as `nobody`."""

    def __init__(self, durable=False):
        self.port, self._names, self._durable = free_port(), count(), durable
        self._folder = Path(tempfile.mkdtemp(prefix="entropy-postgres-"))
        self._user = {}
        if os.name != "nt" and os.geteuid() == 0:
            self._user = {"user": "nobody", "group": "nogroup", "extra_groups": []}
            shutil.chown(self._folder, "nobody")

    def _run(self, program, *words):
        command = [programs() / program, "-D", self._folder / "data", *words]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, cwd=self._folder, **self._user)

    def __enter__(self):
        self._run("initdb", "--username=entropy", "--auth=trust", "--no-sync", "--encoding=UTF8", "--locale=C")
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync={self._durable}"
        self._run("pg_ctl", "start", "--wait", "--log", self._folder / "log", "-o", options)

    def crash(self):
        """With no checkpoint, so the next start must recover from the write-ahead log."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def url(self, name, port=None):
        return f"postgresql://entropy@127.0.0.1:{port or self.port}/{name}"

    def sql(self, statement, name="postgres"):
        with psycopg.connect(self.url(name), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def _disconnect(self, name):
        self.sql(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'")

    def create(self, copy_of="template1"):
        """The name of a new database."""
        self._disconnect(copy_of)
        self.sql(f"CREATE DATABASE {(name := f'draws_{next(self._names)}')} TEMPLATE {copy_of}")
        return name

    def drop(self, name):
        self.sql(f"DROP DATABASE {name} WITH (FORCE)")

    def roll_back(self, name, backup):
        """As a restored snapshot of the disk is: older, and with no sign that it has moved."""
        self.drop(name)
        self.sql(f"CREATE DATABASE {name} TEMPLATE {backup}")
        self.sql(REMEMBER_HOME, name)

    def dump(self, name):
        return subprocess.check_output([programs() / "pg_dump", "--inserts", self.url(name)])

    def restore(self, name, dump):
        self.drop(name)
        self.sql(f"CREATE DATABASE {name}")
        command = [programs() / "psql", "--quiet", "--set=ON_ERROR_STOP=1", self.url(name)]
        subprocess.run(command, input=dump, check=True, stdout=subprocess.DEVNULL)

    def fail_over(self):
        """Come back as a standby, and be promoted. That starts a new timeline."""
        self._run("pg_ctl", "stop", "--wait")
        (self._folder / "data" / "standby.signal").touch()
        self.start()
        self._run("pg_ctl", "promote", "--wait")

    @contextmanager
    def pooled(self, name):
        """The address of a database behind PgBouncer, which shares two sessions among all transactions."""
        port, settings = free_port(), self._folder / "pgbouncer.ini"
        settings.write_text(
            f"[databases]\n{name} = host=127.0.0.1 port={self.port} user=entropy\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
        )
        with subprocess.Popen([pooler(), settings], stderr=subprocess.PIPE, **self._user) as process:
            try:
                assert any(b"process up" in line for line in process.stderr)
                threading.Thread(target=process.stderr.read, daemon=True).start()
                yield self.url(name, port)
            finally:
                process.kill()


class Cutter(Running, socketserver.ThreadingTCPServer):
    """Passes connections on. `decide()` says what becomes of each COMMIT: None, "before" or "after".

    "before" cuts the connection in place of the COMMIT. "after" delivers it, and loses the answer.
    While it `is_silent`, connections stay open and nothing is passed on.
    """

    daemon_threads = True

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), None)
        self._target, self.decide, self.cuts = target, lambda: None, []
        self.is_silent = False

    def finish_request(self, client, address):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self._target)) as server:
            losing = threading.Event()
            answers = threading.Thread(target=self._answer, args=(server, client, losing), daemon=True)
            answers.start()
            with suppress(OSError):  # a replica that is killed resets its connection
                self._ask(client, server, losing)
            server.shutdown(socket.SHUT_RDWR)
            answers.join()

    def _ask(self, client, server, losing):
        while data := client.recv(65_536):
            if self.is_silent:
                continue
            cut = self.decide() if b"COMMIT\0" in data else None
            self.cuts += [cut] if cut else []
            if cut == "before":
                return
            if cut == "after":
                losing.set()
            server.sendall(data)

    def _answer(self, server, client, losing):
        with suppress(OSError):
            while (data := server.recv(65_536)) and not losing.is_set():
                client.sendall(data)
        with suppress(OSError):
            client.shutdown(socket.SHUT_RDWR)
