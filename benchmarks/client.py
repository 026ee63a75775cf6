"""A real `segmenter serve` on loopback, and a client that adds little time of its own."""

import json
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

COMMAND = str(Path(sys.executable).with_name("segmenter"))


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    def connect(self) -> HTTPConnection:
        return HTTPConnection("127.0.0.1", self.port, timeout=120)

    def peak_megabytes(self) -> float:
        """The most memory that the process has held. Linux only."""
        return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())[0]) / 1024


def timed(connection: HTTPConnection, path: str, body: bytes | None = None) -> tuple[float, int]:
    """The seconds until the whole answer has arrived, and its status."""
    began = time.perf_counter()
    connection.request("GET" if body is None else "POST", path, body)
    response = connection.getresponse()
    response.read()
    return time.perf_counter() - began, response.status


def segment_seconds(connection: HTTPConnection, body: bytes) -> float:
    seconds, status = timed(connection, "/segment", body)
    if status != 200:
        raise RuntimeError(f"The service answered {status}.")
    return seconds


def body_of(turns: Any, **options: Any) -> bytes:
    return json.dumps({"turns": turns, "options": options}).encode()


@contextmanager
def running(workers: int = 1) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [COMMAND, "serve", f"--port={port}", f"--workers={workers}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            started = (line for line in process.stderr or () if "startup complete" in line)
            for _ in range(workers):
                next(started)
            server = Server(port, process.pid)
            for _ in range(100):
                with suppress(ConnectionError):
                    timed(server.connect(), "/health")
                    break
                time.sleep(0.05)
            yield server
        finally:
            process.terminate()
