"""The HTTP contract, on a real server."""

import json
import re
import subprocess
import sys

import pytest
from support import COMMAND, EXAMPLE, ROOT, cli

SECRET = "confidential"
TURN = {"start": 0, "end": 1, "words": SECRET}


def body(*turns, **rest):
    return json.dumps({"turns": turns, **rest}).encode()


def test_the_answer_is_the_librarys(server, segmenter, example):
    content = b"\xef\xbb\xbf" + body(*example, options={"explain": True, "segments": None}, id="x")
    answer = server.http.post("/segment", content=content)
    assert answer.headers["content-encoding"] == "gzip"
    ignored = [{"code": "ignored_keys", "message": "These top-level keys were ignored: id."}]
    assert answer.json() == segmenter.segment(example, explain=True) | {"warnings": ignored}


def test_labelled_meetings_of_every_corpus_are_segmented_as_they_stand(server, data):
    paths = [path for corpus in data.glob("corpora/*/") for path in sorted(corpus.glob("*.json"))[::6]]
    assert len(paths) > 50
    for path in paths:
        assert server.http.post("/segment", content=path.read_bytes()).json()["segments"], path


BAD_BODIES = {
    "broken": (b'{"turns": [', "json_invalid", []),
    "not utf-8": (b'{"turns": [{"words": "\xff"}]}', "json_invalid", []),
    "surrogate": (rb'{"turns": [{"words": "\ud800"}]}', "json_invalid", []),
    "deep": (b"[" * 5000 + b"]" * 5000, "json_invalid", []),
    "no turns": (body(), "no_turns", ["turns"]),
    "no words": (body({"speaker": SECRET}), "missing_words", ["turns", 0, "words"]),
    "nan": (body(TURN | {"start": float("nan")}), "finite_number", ["turns", 0, "start"]),
    "infinite": (body(TURN | {"end": float("inf")}), "finite_number", ["turns", 0, "end"]),
    "boolean": (body(TURN | {"start": True}), "float_type", ["turns", 0, "start"]),
    "backwards": (body(TURN, TURN | {"start": 9}), "end_before_start", ["turns", 1, "end"]),
    "some starts": (body(TURN, {"words": SECRET}), "missing_start", ["turns", 1, "start"]),
    "milliseconds": (body(TURN | {"end": 400}), "times_in_milliseconds", ["turns"]),
    "many faults": (body(*[1] * 50_000), "dict_type", ["turns", 0]),
    "unknown option": (body(TURN, options={"segmets": 2}), "extra_forbidden", ["options", "segmets"]),
    "many options": (body(TURN, options=dict.fromkeys(map(str, range(50_000)))), "extra_forbidden", ["options", "0"]),
    "no segments": (body(TURN, options={"segments": 0}), "greater_than_equal", ["options", "segments"]),
}


@pytest.mark.parametrize("name", BAD_BODIES)
def test_a_bad_body_gets_a_short_422_that_names_the_place(server, name):
    content, code, place = BAD_BODIES[name]
    answer = server.http.post("/segment", content=content)
    problem = answer.json()["detail"][0]
    assert (answer.status_code, problem["type"], problem["loc"]) == (422, code, ["body", *place])
    assert len(answer.text) < 2000
    assert SECRET not in answer.text


@pytest.mark.parametrize("content", [b"WEBVTT\n", b'{"segments": []}'])
def test_a_vendors_file_is_pointed_to_its_route(server, content):
    assert "/segment/file" in server.http.post("/segment", content=content).json()["detail"][0]["msg"]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/segment?segments=2", 422),
        ("/segment/file?colour=1", 422),
        ("/segment/file?origin=nan", 422),
        ("/nowhere", 404),
        ("/model", 405),
    ],
)
def test_other_errors_have_the_same_shape(server, path, status):
    answer = server.http.post(path, content=body(TURN))
    assert (answer.status_code, set(answer.json()["detail"][0])) == (status, {"loc", "msg", "type"})


def test_a_form_is_told_how_to_send_a_file(server):
    answer = server.http.post("/segment/file", files={"file": b"Ana: Hi"})
    assert (answer.status_code, "--data-binary" in answer.text) == (415, True)


def test_a_file_gives_its_turns_or_chapters(server, example):
    answer = server.http.post("/segment/file?segments=3", content=EXAMPLE.read_bytes()).json()
    assert (answer["format"], answer["turns"], len(answer["segments"])) == ("json", example, 3)
    chapters = server.http.post("/segment/file?output=youtube&segments=2", content=EXAMPLE.read_bytes())
    assert re.fullmatch(r"0:00 \w.+\n\d:\d\d \w.+\n", chapters.text)
    assert chapters.headers["Segmenter-Warnings"] == "too_few_chapters"


def test_the_model_is_described(server):
    described = server.http.get("/model").json()
    assert (
        described["methods"]["rules"]["version"]
        == server.http.post("/segment", content=body(TURN)).json()["model"]["version"]
    )
    assert described["methods"]["paper"]["rules"][-1]["rule"].startswith("otherwise")
    assert described["limits"]["max_body_bytes"] == 32 * 2**20


def test_the_log_has_the_request_id_and_no_text(server):
    answer = server.http.post(f"/segment?{SECRET}", content=body(TURN), headers={"X-Request-ID": "abc-1"})
    assert answer.headers["X-Request-ID"] == "abc-1"
    assert [(e["route"], e["status"]) for e in server.log() if e["request_id"] == "abc-1"] == [("/segment", 422)]
    assert len(server.http.get(f"/{SECRET}", headers={"X-Request-ID": '"} x'}).headers["X-Request-ID"]) == 32
    assert SECRET not in (server.folder / "stdout").read_text() + (server.folder / "stderr").read_text()


def test_the_specification_is_fresh():
    assert json.loads(cli("openapi").stdout) == json.loads((ROOT / "openapi/openapi.json").read_text()), (
        "Run: ./run openapi > openapi/openapi.json"
    )


def test_every_answer_fits_the_specification(server, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    arguments = [
        "run",
        f"{server.url}/openapi.json",
        f"--checks={checks}",
        "--seed=1",
        "--max-examples=25",
        "--phases=examples,fuzzing",
    ]
    run = subprocess.run([COMMAND.with_name("schemathesis"), *arguments], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-4000:]


def test_serving_loads_no_training_code():
    loaded = "[m for m in sys.modules if 'segmenter.train' in m or 'lightgbm' in m]"
    code = f"import sys, app.cli.main, app.http.application; print({loaded})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
