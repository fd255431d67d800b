"""Follows the Dockerfile and compose.yaml in a clean folder, with no container engine.

`.ci/run` gives this file to pytest, with the programs that it needs. The image's paths move into
the folder, its ports become free ones on loopback, and the system's Python is its base.
"""

import json
import os
import re
import shutil
import ssl
import subprocess
import tempfile
from dataclasses import dataclass, field
from fnmatch import fnmatch
from ipaddress import ip_address, ip_network
from pathlib import Path

import pytest

from config.hosting.server import DRAIN_S
from tests.hosting.servers import ROOT, free_port, running, wait_until
from tests.hosting.visitors import Visitor

pytestmark = pytest.mark.hosting

IS_ROOT = os.geteuid() == 0


def steps():
    text = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
    return re.findall(r"^([^#\s]+) (.+)", text, re.M)


def left_out_of_context(folder, names):
    """For `copytree`. The last line of .dockerignore that matches a name decides."""
    patterns = re.findall(r"^(!?)([^#\n].*)", (ROOT / ".dockerignore").read_text(), re.M)
    is_left_out = {
        name: not is_exception
        for is_exception, pattern in patterns
        for name in names
        if Path(folder) == ROOT and fnmatch(name, pattern)
    }
    return [name for name in is_left_out if is_left_out[name]]


@dataclass
class Image:
    root: Path
    port: int = field(default_factory=free_port)
    facts: dict = field(default_factory=dict)
    environment: dict = field(default_factory=dict)

    def moved(self, text):
        text = re.sub(r"(?<![\w/])/(opt|var)/", rf"{self.root}\g<0>", text)
        text = text.replace("8000", str(self.port))
        if IS_ROOT:
            return text
        return re.sub(r"-o \d+ -g \d+", "", text)

    def follow(self, instruction, argument):
        match instruction, self.moved(argument).split():
            case "FROM", [base, *_]:
                assert base.startswith("python:")
                self.facts = {}
                self.environment = {"PATH": f"{self.root}/bin:{os.defpath}"}
            case "WORKDIR", [folder]:
                Path(folder).mkdir(parents=True)
                self.facts["WORKDIR"] = folder
            case "COPY", [".", "."]:
                shutil.copytree(
                    ROOT, self.facts["WORKDIR"], ignore=left_out_of_context, dirs_exist_ok=True
                )
            case "COPY", ["--from=build", source, target] if source == target:
                # The last stage has nothing else of the first.
                kept = Path(source).rename(self.root / "kept")
                shutil.rmtree(self.root / "opt")
                os.renames(kept, target)
            case "ENV", [setting]:
                name, value = setting.split("=", 1)
                self.environment[name] = value.replace("$PATH", self.environment["PATH"])
            case "RUN", _:
                # The machine's own variables tell pip where its index is.
                options = {"cwd": self.facts.get("WORKDIR"), "env": os.environ | self.environment}
                subprocess.run(self.moved(argument), shell=True, check=True, umask=0o22, **options)
            case "USER" | "VOLUME" | "EXPOSE" | "HEALTHCHECK" | "ENTRYPOINT" | "CMD", _:
                self.facts[instruction] = self.moved(argument)
            case _:
                pytest.fail(f"This check cannot follow {instruction} {argument}")

    def options(self, settings):
        user, group = map(int, self.facts["USER"].split(":"))
        assert user != 0
        as_user = {"user": user, "group": group, "extra_groups": []} if IS_ROOT else {}
        return {"cwd": self.root, "env": self.environment | {"HOME": "/"} | settings, **as_user}

    def serve(self, **settings):
        command = json.loads(self.facts["ENTRYPOINT"]) + json.loads(self.facts["CMD"])
        command[command.index("0.0.0.0")] = "127.0.0.1"
        command += ["--port", str(self.port)]
        return running(command, self.port, self.root / "tercet.log", **self.options(settings))

    def is_healthy(self):
        command = json.loads(self.facts["HEALTHCHECK"].partition("CMD")[2])
        status = subprocess.run(command, capture_output=True, **self.options({})).returncode
        assert status in {0, 1}
        return status == 0


@pytest.fixture(scope="module")
def image():
    # Another user cannot enter pytest's folders.
    with tempfile.TemporaryDirectory() as folder:
        image = Image(Path(folder))
        image.root.chmod(0o755)
        (image.root / "bin").mkdir()
        (image.root / "bin/python").symlink_to(shutil.which("python3", path=os.defpath))
        for step in steps():
            image.follow(*step)
        yield image


def read_compose(folder, domain):
    shutil.copy(ROOT / "compose.yaml", folder)
    (folder / ".env").write_text(f"DOMAIN={domain}\nTERCET_MIN_FIND_MS=0\n")
    command = ["docker-compose", "config", "--format", "json"]
    return json.loads(subprocess.check_output(command, cwd=folder))


def caddy(compose, folder, port, upstream):
    """It makes its own certificate for localhost, and must not add that to this machine's."""
    here = f"https_port {port}\nhttp_port {free_port()}\ndefault_bind 127.0.0.1\nskip_install_trust"
    text = compose["configs"]["caddyfile"]["content"].replace("{", f"{{\n{here}", 1)
    (folder / "Caddyfile").write_text(text.replace("tercet:8000", f"127.0.0.1:{upstream}"))
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder)}
    return running(["caddy", "run"], port, folder / "caddy.log", cwd=folder, env=environment)


def test_the_image_plays_stops_cleanly_and_keeps_its_site_in_the_volume(image):
    visitor = Visitor(int(image.facts["EXPOSE"]))
    with image.serve() as server:
        wait_until(image.is_healthy, "the health check")
        game = visitor.begin().finish()
        assert game.finds >= 21
    assert server.process.returncode == 0
    assert not image.is_healthy()
    assert (Path(image.facts["VOLUME"]) / "tercet.sqlite3").exists()

    with image.serve():
        wait_until(image.is_healthy, "the health check")
        assert visitor.get(game.url).status_code == 200


def test_compose_keeps_the_volume_waits_for_a_stop_and_publishes_only_caddy(tmp_path):
    tercet = read_compose(tmp_path, "tercet.example.org")["services"]["tercet"]
    assert [volume["target"] for volume in tercet["volumes"]] == [dict(steps())["VOLUME"]]
    assert int(tercet["stop_grace_period"].removesuffix("s")) > DRAIN_S
    assert "ports" not in tercet
    trusted = map(ip_network, tercet["environment"]["TERCET_TRUSTED_PROXY"].split(","))
    assert any(ip_address("172.18.0.2") in network for network in trusted)


def test_compose_plays_over_https_and_caddy_logs_no_secret(image, tmp_path):
    port = free_port()
    compose = read_compose(tmp_path, f"localhost:{port}")
    settings = compose["services"]["tercet"]["environment"] | {"TERCET_TRUSTED_PROXY": "127.0.0.1"}
    with caddy(compose, tmp_path, port, image.port) as proxy:
        wait_until(lambda: "certificate obtained" in proxy.log, "Caddy's certificate")
        tls = ssl.create_default_context(cafile=next(tmp_path.rglob("root.crt")))
        headers = {"Origin": settings["TERCET_SITE_URL"]}
        visitor = Visitor(port, headers, tls=tls, host="localhost")
        with image.serve(**settings):
            wait_until(image.is_healthy, "the health check")
            assert visitor.begin("sprint10").finish().finds == 10
            assert visitor.cookies["sessionid"]["secure"]
        assert visitor.get("/join/secret-code/").status_code == 502
    assert "secret-code" not in proxy.log
