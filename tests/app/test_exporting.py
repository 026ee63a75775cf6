"""`POST /chapters`, and a client that is generated from the specification."""

import importlib
import subprocess

import pytest
from support import COMMAND, EXAMPLE, ROOT

from segmenter.formats.writing import WRITERS

EDITED = [
    {"start": 0, "end": 65, "title": "R&D *costs*", "summary": "They rose.\n# By <b>half</b>."},
    {"start": 65, "end": 4000, "title": None},
]


def export(server, segments, query):
    return server.http.post(f"/chapters?{query}", json={"segments": segments})


@pytest.mark.parametrize("output", WRITERS)
def test_an_answer_sent_back_gives_the_same_chapter_file(server, output):
    answer = server.http.post("/segment/file?split_turns=true", content=EXAMPLE.read_bytes())
    direct = server.http.post(f"/segment/file?output={output}&origin=2", content=EXAMPLE.read_bytes())
    exported = server.http.post(f"/chapters?output={output}&origin=2", content=answer.content)
    assert (exported.status_code, exported.text) == (200, direct.text)
    assert exported.headers["content-type"] == direct.headers["content-type"]


def test_markdown_keeps_text_as_text_and_needs_no_times(server):
    first = r"**R\&D \*costs\*** – They rose. # By \<b\>half\</b\>."
    assert export(server, EDITED, "output=markdown").text == f"1. 0:00 {first}\n2. 1:05 **Part 2**\n"
    untimed = [segment | {"start": None, "end": None} for segment in EDITED]
    assert export(server, untimed, "output=markdown").text == f"1. {first}\n2. **Part 2**\n"


@pytest.mark.parametrize(
    ("segments", "code", "place"),
    [
        ([], "too_short", ["body", "segments"]),
        (EDITED[::-1], "out_of_order", ["body", "segments", 1, "start"]),
        ([{"start": 9, "end": 3}], "end_before_start", ["body", "segments", 0, "end"]),
        ([EDITED[0], {"title": "When?"}], "missing_start", ["body", "segments", 1, "start"]),
        ([{"start": "0:00", "end": 3}], "float_type", ["body", "segments", 0, "start"]),
        ([{"title": "When?"}], "no_times", ["query", "output"]),
    ],
)
def test_bad_segments_are_named(server, segments, code, place):
    answer = export(server, segments, "output=vtt")
    assert (answer.status_code, *map(answer.json()["detail"][0].get, ("type", "loc"))) == (422, code, place)


def test_a_generated_client_gets_every_output(server, tmp_path, monkeypatch):
    (tmp_path / "config.yml").write_text("post_hooks: []")
    flags = ["--meta=none", "--config=config.yml", "--output-path=generated", f"--path={ROOT}/openapi/openapi.json"]
    subprocess.run([COMMAND.with_name("openapi-python-client"), "generate", *flags], cwd=tmp_path, check=True)
    monkeypatch.syspath_prepend(tmp_path)
    generated, models, types, segment_file, chapters = (
        importlib.import_module(f"generated{name}")
        for name in ("", ".models", ".types", ".api.default.segment_file", ".api.default.chapters")
    )
    client = generated.Client(server.url, httpx_args={"trust_env": False})
    with EXAMPLE.open("rb") as file:
        result = segment_file.sync(client=client, body=types.File(file), split_turns=True)
    assert {*models.ChaptersOutput} == {*WRITERS}
    for output in models.ChaptersOutput:
        text = chapters.sync(client=client, body=models.Edited.from_dict(result.to_dict()), output=output)
        assert text == server.http.post(f"/segment/file?output={output}", content=EXAMPLE.read_bytes()).text
