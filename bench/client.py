"""Starts a Turnpike binary with its private Postgres, and talks to it."""

import http.client
import json
import os
import secrets
import subprocess
import tempfile
import time
import urllib.parse
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

HOST = secrets.token_hex(16)


class Client:
    """One connection, which is kept open."""

    def __init__(self, address: str) -> None:
        self.connection = http.client.HTTPConnection(address)

    def ask(self, token: str, method: str, path: str, body: object = None) -> tuple[int, bytes]:
        text = body if isinstance(body, str) or body is None else json.dumps(body)
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self.connection.request(method, f"/api/v1{path}", text and text.encode(), headers)
        response = self.connection.getresponse()
        return response.status, response.read()

    def send(self, token: str, method: str, path: str, body: object = None) -> bytes:
        status, answer = self.ask(token, method, path, body)
        if status >= 300:
            raise RuntimeError(f"{method} {path}: {answer[:1000]!r}")
        return answer

    def json(self, token: str, method: str, path: str, body: object = None) -> Any:
        return json.loads(self.send(token, method, path, body))

    def time(self, token: str, method: str, path: str, body: object = None) -> float:
        """In milliseconds."""
        began = time.perf_counter()
        self.send(token, method, path, body)
        return 1000 * (time.perf_counter() - began)


def cpu(pid: int) -> float:
    """Seconds, user and system, with those of its children that have ended."""
    try:
        return sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:17])) / os.sysconf("SC_CLK_TCK")
    except FileNotFoundError:
        return 0


def peak_mib(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


class Browser:
    """Opens a sign-in link, and then asks for its seat's pages."""

    def __init__(self, link: str) -> None:
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())
        self.seat = self.opener.open(link, b"").url.split("?")[0]

    def time(self, path: str, form: dict[str, object] | None = None) -> tuple[float, bytes]:
        """Milliseconds, and the answer."""
        began = time.perf_counter()
        answer = self.opener.open(self.seat + path, urllib.parse.urlencode(form).encode() if form else None).read()
        return 1000 * (time.perf_counter() - began), answer


@dataclass
class Server:
    binary: str
    address: str
    pid: int
    data: Path
    database: str = "turnpike"

    def client(self) -> Client:
        return Client(self.address)

    def socket(self) -> str:
        return (self.data / "postgres/data/postmaster.pid").read_text().splitlines()[4]

    def postgres(self, program: str, *flags: str) -> str:
        """Runs `psql` or `pg_dump` on its database."""
        command = [program, f"--host={self.socket()}", "--username=turnpike", *flags, self.database]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    def sql(self, query: str) -> str:
        return self.postgres("psql", "--tuples-only", "--no-align", f"--command={query}").strip()

    def copy_database(self, name: str) -> None:
        leave = "select pg_terminate_backend(pid) from pg_stat_activity where datname = 'turnpike'"
        copy = f"create database {name} template turnpike"
        replace(self, database="postgres").postgres("psql", "-c", leave, "-c", copy, "-c", "checkpoint")

    @contextmanager
    def beside(self, database: str) -> Iterator["Server"]:
        """Another process, on a database of the same Postgres."""
        url = f"postgres://turnpike@localhost/{database}?host={self.socket()}"
        with launch(self.binary, self.data, {"DATABASE_URL": url}) as server:
            yield replace(server, database=database)

    def postgres_cpu(self) -> float:
        """The seconds that all of Postgres's processes have used."""
        pid = int((self.data / "postgres/data/postmaster.pid").read_text().splitlines()[0])
        children = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True, text=True).stdout
        return sum(cpu(int(process)) for process in [pid, *children.split()])

    def command(self, *arguments: str, stdin: str = "") -> str:
        """Runs one of the binary's other commands on the same data folder."""
        command, env = [self.binary, *arguments, "--data-dir", str(self.data)], {"PATH": os.environ["PATH"]}
        return subprocess.run(command, input=stdin, check=True, stdout=subprocess.PIPE, text=True, env=env).stdout

    def receive(self, mail: str) -> None:
        """Pipes a message in, and waits until it has been read."""
        self.command("mail", "receive", stdin=mail)
        while self.sql("select count(*) from inbox where outcome is null") != "0":
            time.sleep(0.05)


class Editor:
    """The editor's requests, signed in as the host."""

    def __init__(self, server: Server) -> None:
        self.connection = http.client.HTTPConnection(server.address)
        self.connection.request("POST", "/links/" + server.command("host-link").split("/links/")[1].split()[0])
        response = self.connection.getresponse()
        response.read()
        self.cookie = response.getheader("Set-Cookie", "").split(";")[0]

    def ask(self, path: str, fields: dict[str, str] | None = None) -> tuple[Any, float]:
        """Returns the answer, and the milliseconds that it took."""
        part = '--x\r\nContent-Disposition: form-data; name="{}"\r\n\r\n{}\r\n'
        body = fields and "".join(part.format(*field) for field in fields.items()) + "--x--\r\n"
        headers = {"Cookie": self.cookie, "Content-Type": "multipart/form-data; boundary=x"}
        began = time.perf_counter()
        self.connection.request("POST" if fields else "GET", path, body or None, headers)
        answer = self.connection.getresponse().read()
        taken = 1000 * (time.perf_counter() - began)
        return json.loads(answer), taken

    def blank(self, preset: str, side: int) -> str:
        """Makes a square world, and returns its path."""
        size = {"preset": preset, "width": side, "height": side}
        return f"/editor/{self.ask('/editor', {'blank': json.dumps(size)})[0]['world']}"

    def paint(self, world: str, revision: int, terrain: str, at: str) -> float:
        """Returns the milliseconds that it took."""
        stroke, number = json.dumps({"tool": "terrain", "terrain": terrain, "at": at}), str(revision)
        return self.ask(world, {"change": "stroke", "stroke": stroke, "revision": number, "stamp": number})[1]


@contextmanager
def launch(binary: str, data: Path, settings: dict[str, str]) -> Iterator[Server]:
    usual = {"TURNPIKE_HOST_TOKEN": HOST, "TURNPIKE_MAIL_PIPE": "true", "RUST_LOG": "error", "PATH": os.environ["PATH"]}
    command = [binary, "serve", "--listen", "127.0.0.1:0", "--data-dir", str(data)]
    with subprocess.Popen(command, env=usual | settings, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield Server(binary, process.stdout.readline().split("//")[1].strip(), process.pid, data)
        finally:
            process.terminate()


@contextmanager
def serving(binary: str, **settings: str) -> Iterator[Server]:
    with (
        tempfile.TemporaryDirectory(dir="/tmp") as data,
        launch(os.path.abspath(binary), Path(data), settings) as server,
    ):
        yield server
