"""No small request costs much. Work is counted in calls, bytes and files, never in seconds."""

import io
import json
import os
import signal
import socket
import subprocess
import sys
import tracemalloc
import zipfile
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

import pytest
from pydantic_core import to_json
from support import COMMAND, EXAMPLE, eventually, invented_meeting, serving

from segmenter import InputError, LimitError, Limits, Segmenter, engine, read_transcript
from segmenter.formats.readers import pieces
from segmenter.formats.readers.subtitles import formats

MIB = 2**20
NAME = "N" * 500
SHORT = json.dumps({"turns": [{"words": "Hello."}]}).encode()


def carried_name(rows, name=NAME):
    return f"speaker,start,text\n{name},0,Oak.\n" + "".join(f",{row},Oak.\n" for row in range(1, rows))


def one_long_turn(**labels):
    return [{"start": 0, "end": 900, "words": "The oak is soft. " * 600, **labels}]


EVERY_SENTENCE = {"split_turns": True, "segments": 600, "min_seconds": 0}
LARGE_ANSWERS = {
    "an integer speaker": lambda it: it.segment(one_long_turn(speaker=10**4000), **EVERY_SENTENCE),
    "an integer id": lambda it: it.segment(one_long_turn(id=10**4000), **EVERY_SENTENCE),
    "a name that needs escapes": lambda it: it.segment(one_long_turn(speaker="\x01" * 500), **EVERY_SENTENCE),
    "a name carried down a table": lambda it: it.segment_file(carried_name(3000)),
}


@pytest.fixture(scope="module")
def frugal():
    return Segmenter(limits=Limits(max_answer_bytes=MIB))


@pytest.mark.parametrize("name", LARGE_ANSWERS)
@pytest.mark.usefixtures("repeats_are_speech")
def test_a_large_answer_is_refused_before_it_is_built(frugal, name, monkeypatch):
    monkeypatch.delattr(engine, "list_breaks")
    with pytest.raises(LimitError, match=r"about [\d,]+ bytes.*1,048,576.*SEGMENTER_MAX_ANSWER_BYTES"):
        LARGE_ANSWERS[name](frugal)


@pytest.mark.usefixtures("repeats_are_speech")
def test_short_labels_may_be_repeated_as_often(frugal):
    assert len(frugal.segment(one_long_turn(speaker=7, id=8), **EVERY_SENTENCE)["segments"]) == 600


@pytest.mark.parametrize("options", [{}, {"explain": True, "subtopics": True, "split_turns": True}])
def test_the_size_of_an_answer_is_foreseen_closely(segmenter, options):
    size = len(to_json(segmenter.segment_file(EXAMPLE.read_bytes(), **options)))
    assert Segmenter(limits=Limits(max_answer_bytes=int(1.4 * size))).segment_file(EXAMPLE.read_bytes(), **options)
    with pytest.raises(LimitError):
        Segmenter(limits=Limits(max_answer_bytes=int(0.8 * size))).segment_file(EXAMPLE.read_bytes(), **options)


@pytest.fixture(scope="module")
def worker(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("worker"), max_bytes_in_flight=4 * MIB, download_seconds=3) as server:
        yield server


@contextmanager
def sent(server, path, body, request_id="-"):
    """A request whose caller reads nothing yet, and has little room to receive."""
    with socket.socket() as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        connection.settimeout(60)
        connection.connect(("127.0.0.1", server.port))
        head = f"POST {path} HTTP/1.1\r\nHost: test\r\nX-Request-ID: {request_id}\r\nContent-Length: {len(body)}"
        connection.sendall(f"{head}\r\n\r\n".encode() + body)
        yield connection


def statuses(server, request_id):
    return [entry["status"] for entry in server.log() if entry["request_id"] == request_id]


def test_an_unread_answer_fills_the_worker_only_until_it_times_out(worker):
    with sent(worker, "/segment/file?method=lcseg&titles=none", carried_name(8000, "𝐍" * 500).encode()) as stalled:
        assert stalled.recv(12) == b"HTTP/1.1 200"
        refused = worker.http.post("/segment", content=SHORT)
        assert (refused.status_code, "BYTES_IN_FLIGHT" in refused.text) == (429, True)
        assert worker.http.get("/health").is_success
        eventually(lambda: worker.http.post("/segment", content=SHORT).is_success)
        received = 0
        with suppress(ConnectionResetError):
            while chunk := stalled.recv(MIB):
                received += len(chunk)
        assert received < 8000 * 2000


def test_a_large_answer_that_is_read_arrives_whole_and_frees_its_room(worker):
    for encoding in ("identity", "gzip"):
        answer = worker.http.post(
            "/segment/file?method=lcseg&titles=none",
            content=carried_name(3000, "𝐍" * 500),
            headers={"Accept-Encoding": encoding},
        )
        assert len(answer.json()["turns"]) == 3000
        eventually(lambda: worker.http.post("/segment", content=SHORT).is_success, seconds=2)


def test_queued_work_is_dropped_when_its_caller_has_gone(worker):
    long = json.dumps(invented_meeting(1, topics=300)).encode()
    with sent(worker, "/segment", long, "first"):
        with ExitStack() as stack:
            for _ in range(20):
                stack.enter_context(sent(worker, "/segment", EXAMPLE.read_bytes(), "gone"))
            # By this answer, the server has read all twenty.
            assert worker.http.get("/health").is_success
        eventually(lambda: len(statuses(worker, "gone")) == 20 and statuses(worker, "first"))
    # A few may have been read, and begun, while the long one was still arriving.
    assert statuses(worker, "gone").count(200) < 10
    assert set(statuses(worker, "gone")) <= {200, 400}


def cost(work):
    """How many calls it makes, and the most bytes that it holds at once."""
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    tracemalloc.start()
    sys.setprofile(count)
    try:
        work()
    finally:
        sys.setprofile(None)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return calls // 2, peak


def word_document(body):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f"<document>{body}</document>")
    return packed.getvalue()


CUE = "00:01.000 --> 00:02.000\n"
SMALL = Limits(max_turns=50, max_words=200)
# Each makes a file of n parts, with the n that takes it far past a limit.
FLOODS = {
    "cues": (lambda n: f"{CUE}a\n\n" * n, 50_000),
    "entities": (lambda n: CUE + "a&amp;" * n, 1_100_000),
    "sound tags": (lambda n: CUE + "a[br]" * n, 1_100_000),
    "metadata cues": (lambda n: f'{CUE}{{"spokenText": "a"}}\n\n' * n, 50_000),
    "arrays in metadata": (lambda n: f'{CUE}{{"spokenText": "a", "b": [{"[]," * n}[]]}}', 1_100_000),
    "captions in XML": (lambda n: "<tt>" + '<p begin="1s">a</p>' * n + "</tt>", 50_000),
    "rows in JSON": (lambda n: json.dumps({"timestamps": [["oak", at, at + 1] for at in range(n)]}), 20_000),
    "objects": (lambda n: '{"segments": [' + "{}," * n + '{"text": "a"}]}', 1_100_000),
    "strings": (lambda n: '{"turns": [{"words": [' + '"a",' * n + '"a"]}]}', 3_100_000),
    "lines": (lambda n: "Ana: Oak.\n" * n, 50_000),
    "words": (lambda n: "Ana: " + "oak " * n, 500_000),
    "times in a line": (lambda n: "[0:01] Ana: a\n[0:02] Bo: " + "a[0:03]" * n, 50_000),
    "colours": (lambda n: "\x1b[ma" * n, 1_100_000),
    "rows": (lambda n: "speaker,start,text\n" + "Ana,1,Oak\n" * n, 50_000),
    "cells": (lambda n: "speaker,start,text\nAna,1,Oak" + "," * n, 4_100_000),
    "HTML tags": (lambda n: "<html>" + "<p>Ana: a" * n, 310_000),
    "Word paragraphs": (lambda n: word_document("<p><t>a</t></p>" + "<p/>" * n), 510_000),
    "Markdown marks": (lambda n: "# Oak\n*a*" + "!]" * n, 510_000),
    "Markdown marks in a line": (lambda n: "**Oak** " + "*a*a" * n, 30_000),
}


@pytest.mark.parametrize("name", FLOODS)
def test_a_file_past_a_limit_is_refused_without_being_worked_through(name):
    make, parts = FLOODS[name]
    assert read_transcript(make(3), limits=SMALL).turns
    content = make(parts)

    def refuse():
        with pytest.raises(LimitError):
            read_transcript(content, limits=SMALL)

    calls, peak = cost(refuse)
    assert calls < 10_000
    assert peak < 8 * len(content) + 10 * MIB


@pytest.mark.parametrize("turn", ["[0:01] Ana: {}\n", "Ana Gil  0:01\n{}\n\n", CUE + "<v Ana Gil>{}\n\n"])
def test_words_just_past_the_limit_are_refused_for_less_than_reading_costs(turn):
    content = turn.format("The oak planks are all too soft.") * 300
    within = partial(read_transcript, content, limits=Limits(max_words=7 * 300))
    assert len(within().turns) == 300

    def refuse():
        with pytest.raises(LimitError, match="words"):
            read_transcript(content, limits=Limits(max_words=7 * 300 - 1))

    assert cost(refuse)[0] < 0.6 * cost(within)[0]


CROWDS = {
    "cues": lambda names: "".join(f"{CUE}<v {name}>Oak.\n\n" for name in names),
    "headers": lambda names: "".join(f"{name}  0:01\nOak.\n\n" for name in names),
    "rows": lambda names: "speaker,start,text\n" + "".join(f"{name},{at},Oak.\n" for at, name in enumerate(names)),
    "segments": lambda names: json.dumps({"segments": [{"speaker": name, "text": "Oak, ash."} for name in names]}),
}


@pytest.mark.parametrize("name", CROWDS)
def test_too_many_speakers_are_refused_before_any_turn_is_built(name, monkeypatch):
    content = CROWDS[name](["Ana", "Bo", "Cy", "Ana"])
    assert len(read_transcript(content, limits=Limits(max_speakers=3)).turns) == 4
    monkeypatch.delattr(pieces, "spaced")
    with pytest.raises(LimitError, match="3 speakers"):
        read_transcript(content, limits=Limits(max_speakers=2))


def test_too_many_voices_are_refused_before_any_cue_is_parsed(monkeypatch):
    monkeypatch.delattr(formats, "parse_cues")
    with pytest.raises(LimitError, match="3 speakers"):
        read_transcript(CROWDS["cues"](["Ana", "Bo", "Cy"]), limits=Limits(max_speakers=2))


def test_words_that_pauses_part_into_too_many_turns_are_grouped_no_further():
    words = [{"text": "oak", "start": 4000 * at, "end": 4000 * at + 300} for at in range(200)]
    with pytest.raises(LimitError, match="at least 51 turns"):
        read_transcript(json.dumps({"audio_url": "u", "words": words}), limits=SMALL)


def test_marks_of_emphasis_are_not_counted_as_words():
    assert len(read_transcript("**Ana:** The oak is soft.\n" * 50, limits=Limits(max_words=200)).turns) == 50


CARRIED = {
    "a name down a table": carried_name(300, "N" * 100_000),
    "a channel": json.dumps([{"channel": c * 50_000, "parts": [{"text": f"a {c}", "start": 1}] * 200} for c in "ab"]),
    "a wide header": "speaker,start,text" + ",x" * 900 + "\n" + "Ana,1,Oak\n" * 5000,
    "open tags": "<html>" + "<div>" * 20_000 + "</b>" * 20_000,
}


@pytest.mark.parametrize("name", CARRIED)
def test_one_part_of_a_file_is_not_multiplied_by_the_rest(name):
    def refuse():
        with pytest.raises(InputError, match="limit"):
            read_transcript(CARRIED[name])

    refuse()
    assert cost(refuse)[1] < 5 * MIB


def children_of(process):
    tasks = Path(f"/proc/{process.pid}/task").iterdir()
    return [int(pid) for task in tasks for pid in (task / "children").read_text().split()]


def is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the children in /proc")
def test_sigterm_stops_a_folder_run_with_its_children(tmp_path):
    content = json.dumps(invented_meeting(1, topics=20))
    for number in range(300):
        (tmp_path / f"{number}.json").write_text(content)
    process = subprocess.Popen([COMMAND, "segment", tmp_path, "--jobs=2"], stderr=subprocess.PIPE, text=True)
    children = []
    try:
        assert process.stderr.readline().startswith("[1/300]")
        children = children_of(process)
        assert len(children) >= 2
        process.terminate()
        assert process.wait(30) == 128 + signal.SIGTERM
        eventually(lambda: not any(map(is_running, children)), seconds=20)
    finally:
        process.kill()
        for pid in filter(is_running, children):
            os.kill(pid, signal.SIGKILL)
    assert "Traceback" not in process.stderr.read()
    assert len(list((tmp_path / "chapters").iterdir())) < 300


def test_the_command_imports_only_what_its_file_needs():
    unused = ("uvicorn", "fastapi", "lxml", "pyromark", "pypdfium2", "segmenter.formats.readers.text.stamps")
    code = (
        f"import atexit, sys, app.cli.main; atexit.register(lambda: print([m for m in {unused} if m in sys.modules]));"
        "app.cli.main.main()"
    )
    printed = subprocess.check_output([sys.executable, "-c", code, "segment", EXAMPLE], text=True)
    assert printed.splitlines()[-1] == "[]"
