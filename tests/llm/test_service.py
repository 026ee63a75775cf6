"""A language model behind a real service, and on the command line."""

import json
import os
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import EXAMPLE, cli, eventually, invented_meeting, serving, write_corpus
from support.model_server import completion, material, sensible_reply

KEY = "sk-invented-key"


@pytest.fixture(scope="module")
def service(model_server, tmp_path_factory):
    settings = {"llm_url": model_server.url, "llm_model": "m", "llm_key": KEY, "llm_calls": 2}
    settings |= {"llm_parameters": '{"reasoning_effort": "none"}', "max_requests_in_flight": 8}
    with serving(tmp_path_factory.mktemp("llm"), **settings) as running:
        yield running


@pytest.fixture
def command(mock):
    environment = os.environ | {"SEGMENTER_LLM_URL": mock.url, "SEGMENTER_LLM_MODEL": "m"}
    return lambda *arguments, **settings: cli(*arguments, env=environment | settings)


@pytest.mark.parametrize("option", ["titles=llm", "method=llm", "minutes=true"])
def test_with_no_server_the_option_is_refused(server, option):
    answer = server.http.post(f"/segment/file?{option}", content=EXAMPLE.read_bytes())
    (problem,) = answer.json()["detail"]
    assert (answer.status_code, problem["loc"]) == (422, ["query", option.partition("=")[0]])
    assert "SEGMENTER_LLM_URL" in problem["msg"]
    described = server.http.get("/model").json()
    assert "llm" not in [*described["titles"], *described["methods"]]


def test_minutes_come_as_markdown_and_are_taken_back(service, mock):
    route = "/segment/file?method=llm&minutes=true&split_turns=true&context=Bikes"
    minutes = service.http.post(f"{route}&output=markdown", content=EXAMPLE.read_bytes()).text
    answer = service.http.post(route, content=EXAMPLE.read_bytes())
    assert "## Actions\n\n- **Ana**: Check " in minutes
    assert service.http.post("/chapters?output=markdown", content=answer.content).text == minutes
    assert mock.requests[0]["reasoning_effort"] == "none" and '"Bikes"' in material(mock.requests[0])


def test_a_chapter_file_that_cannot_be_written_costs_no_call(service, mock):
    answer = service.http.post("/segment/file?method=llm&output=vtt", content="Ana: Hello.\nBo: Hi.\nAna: So.\n")
    assert (answer.json()["detail"][0]["type"], mock.requests) == ("no_times", [])


def test_the_service_keeps_the_key_and_the_text_to_itself(service, mock):
    mock.answer = lambda request: (401, material(request).encode(), {})
    failed = service.http.post("/segment/file?method=llm&output=vtt", content=EXAMPLE.read_bytes())
    assert (failed.status_code, failed.headers["Segmenter-Warnings"]) == (200, "llm_fallback")
    assert mock.last.headers["Authorization"] == f"Bearer {KEY}"
    described = service.http.get("/model")
    assert described.json()["titles"] == ["phrases", "llm", "none"] and "llm" in described.json()["methods"]
    told = described.text + "".join((service.folder / name).read_text() for name in ("stdout", "stderr"))
    assert not any(secret in told for secret in (KEY, mock.url, "battery"))


def test_waiting_on_the_model_holds_up_nobody_else(service, mock, example):
    def send(method):
        return service.http.post("/segment", json={"turns": example, "options": {"method": method}}).json()

    mock.open.clear()
    with ThreadPoolExecutor(3) as pool:
        sent = [pool.submit(send, "llm") for _ in range(3)]
        # A quarter of eight may wait, so one of the three does not.
        (refused,) = eventually(lambda: len(mock.requests) >= 2 and [f.result() for f in sent if f.done()])
        assert "too many requests" in refused["warnings"][0]["message"]
        assert send("rules")["segments"] == refused["segments"]
        assert len(mock.requests) == 2
        mock.open.set()
        assert sorted(all(s["summary"] for s in f.result()["segments"]) for f in sent) == [False, True, True]


def test_a_caller_who_leaves_frees_the_model(service, mock):
    body = EXAMPLE.read_bytes()
    mock.open.clear()
    with socket.create_connection(("127.0.0.1", service.port)) as caller:
        caller.sendall(b"POST /segment/file?titles=llm HTTP/1.1\r\nHost: test\r\n")
        caller.sendall(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        eventually(lambda: len(mock.requests) == 2)
    eventually(lambda: service.log()[-1]["status"] == 400)
    mock.open.set()
    assert service.http.post("/segment/file?method=llm", content=body).is_success
    assert len(mock.requests) == 3


def test_an_archive_is_labelled_resumed_and_learned_from(mock, command, tmp_path):
    archive, mine, meetings = tmp_path / "archive", tmp_path / "mine", [*map(invented_meeting, range(3))]
    (archive / "may").mkdir(parents=True)
    for name, meeting in zip(("a.json", "b.json", "may/a.json"), meetings, strict=True):
        (archive / name).write_text(json.dumps({"turns": meeting["turns"]}))
    mock.answer = lambda request: "No." if len(mock.requests) == 2 else sensible_reply(request)
    first = command("label", archive, "--method", "llm", "--out", mine)
    assert (first.returncode, sorted(path.name for path in mine.iterdir())) == (1, ["a.json.json", "may--a.json.json"])
    assert "b.json: The language model did not label all of it" in first.stderr and "3/3" in first.stderr
    assert command("label", archive, "--method", "llm", "--out", mine).returncode == 0
    assert len(mock.requests) == 4
    labelled = json.loads((mine / "b.json.json").read_text())
    assert [topic["turn"] for topic in labelled["topics"]] == [topic["turn"] for topic in meetings[1]["topics"]]
    assert labelled["labels"] == "model-labelled by m"
    trained = command("train", mine, "--from", "shipped", "--out", tmp_path / "mine.joblib")
    assert trained.returncode == 0, trained.stderr


def test_a_server_is_measured_with_its_tokens(mock, command, tmp_path):
    usage = {"prompt_tokens": 4000, "completion_tokens": 150}
    mock.answer = lambda request: completion(sensible_reply(request), usage=usage)
    table = command("evaluate", write_corpus(tmp_path / "mine", [0, 1]), "--method", "llm").stdout
    header, _, row = ([cell.strip() for cell in line.split("|")] for line in table.splitlines())
    cells = dict(zip(header, row, strict=True))
    assert [cells[name] for name in ("F1@5", "Warned", "Prompt tokens", "Reply tokens")] == [
        "1.000",
        "0",
        "8,000",
        "300",
    ]


def test_bad_parameters_get_one_line(command):
    done = command("segment", EXAMPLE, "--minutes", SEGMENTER_LLM_PARAMETERS="reasoning_effort=none")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.startswith("error: SEGMENTER_LLM_PARAMETERS: Give a JSON object")
