"""Real processes, and invented meetings."""

import json
import os
import random
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "app/static/example.json"
FIXTURES = ROOT / "tests/fixtures"
COMMAND = Path(sys.executable).with_name("segmenter")


def cli(*arguments, command=COMMAND, **options):
    return subprocess.run([command, *map(str, arguments)], capture_output=True, text=True, timeout=300, **options)


def missing(what):
    """CI provides all that the tests need, so there a skip would hide a fault."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(what)


def program(name):
    path = shutil.which(name)
    if path is None:
        missing(f"{name} is not installed")
    return path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if result := condition():
                return result
        time.sleep(0.05)
    raise AssertionError("it never happened")


@dataclass
class Server:
    process: subprocess.Popen
    port: int
    http: httpx.Client
    folder: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def log(self):
        return [json.loads(line) for line in (self.folder / "stdout").read_text().splitlines()]

    def begin_upload(self, length):
        """A connection that has sent its headers and none of its body."""
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=30)
        connection.sendall(b"POST /segment HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\n")
        connection.sendall(b"Content-Length: %d\r\n\r\n" % length)
        return connection

    def stall_upload(self, length, sent=b""):
        """An upload that the server has admitted, as its asking for the body shows."""
        connection = self.begin_upload(length)
        assert connection.recv(25) == b"HTTP/1.1 100 Continue\r\n\r\n"
        connection.sendall(sent)
        return connection


@contextmanager
def serving(folder, *flags, command=COMMAND, **settings):
    port = free_port()
    folder.mkdir(exist_ok=True)
    environment = os.environ | {f"SEGMENTER_{name.upper()}": str(value) for name, value in settings.items()}
    with (folder / "stdout").open("w") as stdout, (folder / "stderr").open("w") as stderr:
        arguments = [command, "serve", f"--port={port}", *flags]
        process = subprocess.Popen(arguments, cwd=folder, env=environment, stdout=stdout, stderr=stderr)
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False) as http:
        try:
            eventually(lambda: process.poll() is not None or http.get("/health").is_success)
            assert process.poll() is None, (folder / "stderr").read_text()
            yield Server(process, port, http, folder)
        finally:
            process.terminate()
            process.wait(60)


def turns_of(*rows):
    """From (speaker, start, end, words)."""
    return [dict(zip(("speaker", "start", "end", "words"), row, strict=True)) for row in rows]


def codes(result):
    return [warning["code"] for warning in result["warnings"]]


def places(result, level=1):
    return [(b["turn"], b["word"]) for b in result["boundaries"] if b["level"] == level]


def refusal(server, turns, options):
    """The type and the place of the 422 that this request gets."""
    answer = server.http.post("/segment", json={"turns": turns, "options": options})
    assert answer.status_code == 422, answer.text[:300]
    return answer.json()["detail"][0]["type"], answer.json()["detail"][0]["loc"]


def invented_meeting(seed, topics=5, turns_per_topic=30):
    """Each topic has its own made-up words, and opens after a silence with "okay next"."""
    chance, turns, labels, now = random.Random(seed), [], [], 0.0
    for _ in range(topics):
        subject = ["".join(chance.choices("bdfgklmnprt", k=5)) + "o" for _ in range(10)]
        labels.append({"turn": len(turns), "start": now})
        for index in range(turns_per_topic + chance.randrange(10)):
            words = [*chance.choices(subject, k=4), *chance.choices("the and of it is we that to".split(), k=6)]
            chance.shuffle(words)
            text = " ".join(["okay", "next"] * (index == 0) + words) + "."
            turns += turns_of((chance.choice("ABC") if index else "A", now, now + 4, text))
            now += 4.5
        now += 4
    return {"id": f"invented{seed}", "topics": labels, "turns": turns}


def write_corpus(folder, seeds):
    folder.mkdir(parents=True, exist_ok=True)
    for seed in seeds:
        (folder / f"{seed}.json").write_text(json.dumps(invented_meeting(seed)))
    return folder
