"""Real servers on loopback, for the hosting tests and the benchmarks. Each stops with its block."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from config.hosting import upkeep

ROOT = Path(__file__).resolve().parents[2]
PYTHON_BIN = Path(sys.executable).parent
# For a test that needs its requests to meet in one queue.
ONE_WORKER = ("--workers", "1")


def free_port():
    """A port that the system gives to no other test while a server is getting ready to take it.

    A closed connection keeps its port for a minute, from all but a server that names it.
    """
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = probe.getsockname()
        with socket.create_connection(address):
            probe.accept()[0].close()
    return address[1]


def wait_until(condition, what, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}.")
        time.sleep(0.05)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def find_program(name):
    """Debian keeps nginx and PostgreSQL's server programs off a user's PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    return shutil.which(
        name, path=os.pathsep.join(map(str, [*os.get_exec_path(), "/usr/sbin", *debian]))
    )


@dataclass
class Server:
    process: subprocess.Popen
    port: int
    log_file: Path

    @property
    def log(self):
        return self.log_file.read_text()

    @property
    def processes(self):
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children()]

    def memory_mb(self):
        """Of all its processes. Where the system can tell, a page that they share counts once."""
        sizes = [one.memory_full_info() for one in self.processes]
        return sum(getattr(size, "pss", size.rss) for size in sizes) / 2**20

    def cpu_s(self):
        return sum(sum(one.cpu_times()[:2]) for one in self.processes)


@contextmanager
def running(command, port, log_file, **options):
    with log_file.open("w") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log, **options)
    server = Server(process, port, log_file)
    try:
        wait_until(lambda: is_listening(port) or process.poll() is not None, command[0])
        assert process.poll() is None, server.log
        yield server
    finally:
        process.terminate()
        try:
            process.wait(30)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


@dataclass
class Instance:
    """A data folder and its settings."""

    folder: Path
    settings: dict = field(default_factory=dict)
    program: tuple = (sys.executable, str(ROOT / "manage.py"))

    @property
    def environment(self):
        ours = ("TERCET_", "DATABASE_URL", "DJANGO_", "PYTHONPATH")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        return inherited | {"TERCET_DATA_DIR": str(self.folder)} | self.settings

    @property
    def database(self):
        return self.folder / "tercet.sqlite3"

    def run(self, *arguments, check=True):
        done = subprocess.run(
            [*self.program, *map(str, arguments)],
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=900,
        )
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    def _log_file(self, port):
        self.folder.parent.mkdir(parents=True, exist_ok=True)
        return self.folder.parent / f"{self.folder.name}-{port}.log"

    @contextmanager
    def serve(self, port=None, arguments=(), **options):
        port = port or free_port()
        command = [*self.program, "serve", "--port", str(port), *arguments]
        with running(
            command, port, self._log_file(port), env=self.environment, **options
        ) as server:
            wait_until(lambda: "running at" in server.log or server.process.poll(), "serve")
            assert server.process.poll() is None, server.log
            # Or the daily jobs would begin a minute into a test or a measurement.
            with suppress(FileNotFoundError):
                (self.folder / upkeep.DONE).touch()
            yield server

    def gunicorn(self, *arguments):
        port = free_port()
        command = [
            PYTHON_BIN / "gunicorn",
            "-c",
            "python:config.gunicorn",
            "-b",
            f"127.0.0.1:{port}",
        ]
        return running(
            [*command, *arguments], port, self._log_file(port), env=self.environment, cwd=ROOT
        )


class Postgres:
    """A throwaway cluster."""

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="tercet-postgres-"))
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self.port = free_port()
        self.url = f"postgres://tercet@127.0.0.1:{self.port}/postgres"
        self._run(
            "initdb",
            "--username=tercet",
            "--auth=trust",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        )
        self.start()
        return self

    def __exit__(self, *error):
        if is_listening(self.port):
            self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        self._run("pg_ctl", "start", "--wait", "--log=log", f"--options={options}")

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def _run(self, program, *arguments):
        subprocess.run(
            [find_program(program), "--pgdata=data", *arguments],
            cwd=self.folder,
            user=self.user,
            check=True,
            stdout=subprocess.DEVNULL,
        )
