"""Titles and summaries from a language model, against a mock on loopback."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support import EXAMPLE, eventually, free_port, serving

from app.cli.terminal import chapter_table
from segmenter import InputError, Segmenter

KEY = "sk-invented-key"
ONE_TURN = [{"speaker": "Ana Rao", "words": "So the Porto quote for the battery is 1,200 euros for five of the cells."}]
BUILT_IN = Segmenter().segment(ONE_TURN)["segments"]


def completion(content):
    return 200, json.dumps({"choices": [{"message": {"role": "assistant", "content": content}}]}).encode()


def by_key_phrase(question):
    phrase = question.removeprefix("Key phrases: ").split("\n")[0].split(",")[0]
    return completion(f"Title: On {phrase} <b>&\nSummary: They talk about {phrase}.")


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.calls.append((self.path, self.headers["Authorization"], body))
        self.server.open.wait(60)
        status, reply = self.server.answer(body["messages"][-1]["content"])
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def listener():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.handle_error = f"http://127.0.0.1:{server.server_port}/v1", lambda *_: None
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def mock(listener):
    listener.calls, listener.answer, listener.open = [], by_key_phrase, threading.Event()
    listener.open.set()
    yield listener
    listener.open.set()


@pytest.fixture(scope="module")
def service(listener, tmp_path_factory):
    settings = {"llm_url": listener.url, "llm_model": "small", "llm_key": KEY, "llm_calls": 2}
    with serving(tmp_path_factory.mktemp("llm"), max_requests_in_flight=8, **settings) as running:
        yield running


def ask(mock, turns=ONE_TURN, **settings):
    return Segmenter(**{"llm_url": mock.url, "llm_model": "small"} | settings).segment(turns, titles="llm")


def test_each_chapter_is_rewritten_and_no_boundary_moves(mock, segmenter, example):
    done = []
    plain, result = segmenter.segment(example), ask(mock, example, llm_progress=lambda *step: done.append(step))
    count = len(plain["segments"])
    assert result | {"segments": None} == plain | {"segments": None}
    assert result["segments"] == [
        s | {"title": f"On {s['keywords'][0]} <b>&", "summary": f"They talk about {s['keywords'][0]}."}
        for s in plain["segments"]
    ]
    assert done == [(number, count) for number in range(1, count + 1)]
    assert {(path, key, body["model"]) for path, key, body in mock.calls} == {("/v1/chat/completions", None, "small")}
    assert f"2  {result['segments'][1]['summary']}\n" in chapter_table(result)


def test_the_extract_is_bounded_and_finds_the_subject(mock):
    ask(mock, [{"words": "So we go on. " * 2000 + "The brake pads are on the rotor. " * 3 + "And so on. " * 2000}])
    ask(mock, [{"words": "電池の価格です" * 3000}])
    english, japanese = (body["messages"][-1]["content"] for _, _, body in mock.calls)
    assert "[...]" in english and "The brake pads are on the rotor." in english
    assert "not in English" in japanese and "not in English" not in english
    assert max(len(english.encode()), len(japanese.encode())) < 2000


@pytest.mark.parametrize(
    ("content", "title", "summary"),
    [
        ("Title: Porto Pricing\nSummary: Ana asks. It is 1200. So.", "Porto Pricing", "Ana asks. It is 1200."),
        ('<think>Title: no</think>\n**Title:** "Quote for 5 cells."', "Quote for 5 cells", None),
        ("Title: Battery\x1b\u202e\rquote\nand more\nSummary: " + "long " * 200, "Battery quote", None),
        ("Title: Battery quote\nSummary: Kowalski wants 90 cells.", "Battery quote", None),
        ("Title: Battery quote\nSummary: It is dear.  [...] So the cells.", "Battery quote", "It is dear."),
    ],
)  # fmt: skip
def test_a_reply_is_tidied_and_bounded(mock, content, title, summary):
    mock.answer = lambda _: completion(content)
    result = ask(mock)
    assert (result["segments"][0]["title"], result["segments"][0]["summary"]) == (title, summary)
    assert "llm_fallback" not in str(result["warnings"])


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ((429, b"slow down"), "answered 429"),
        ((500, KEY.encode()), "answered 500"),
        ((307, b""), "answered 307"),
        ((200, b"<html>"), "not a chat completion"),
        ((200, b"[" * 50_000), "not a chat completion"),
        (completion(None), "not a chat completion"),
        (completion("Title: Battery\n" + "x" * 70_000), "too long"),
        (completion("I cannot help with that."), "no usable title"),
        (completion("Title: " + "battery " * 20), "no usable title"),
        (completion("Title: Siemens battery quote"), "nobody said"),
        (completion("Title: Quote for 12 cells"), "nobody said"),
        (completion("Title: The shitty quote"), "swearing"),
    ],
)
def test_a_bad_reply_leaves_the_built_in_title(mock, answer, reason):
    mock.answer = lambda _: answer
    result = ask(mock, llm_key=KEY)
    assert result["segments"] == BUILT_IN
    assert result["warnings"][-1]["code"] == "llm_fallback"
    assert reason in result["warnings"][-1]["message"]
    assert KEY not in str(result)
    assert len(mock.calls) == 1


def test_neighbours_never_share_a_title(mock, example):
    mock.answer = lambda _: completion("Title: Cargo bike")
    titles = [segment["title"] for segment in ask(mock, example)["segments"]]
    assert [title == "Cargo bike" for title in titles[:3]] == [True, False, True]


def test_a_server_that_is_down_or_slow_leaves_the_built_in_title(mock):
    mock.open.clear()
    down, slow = ask(mock, llm_url=f"http://127.0.0.1:{free_port()}"), ask(mock, llm_seconds=0.2)
    assert down["segments"] == slow["segments"] == BUILT_IN
    assert "could not be reached" in down["warnings"][-1]["message"]
    assert "within 0.2 s" in slow["warnings"][-1]["message"]


def test_nothing_is_sent_unasked_or_through_a_proxy(mock, monkeypatch):
    for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{free_port()}")
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    assert Segmenter(llm_url=mock.url, llm_model="small").segment(ONE_TURN)["segments"] == BUILT_IN
    assert not mock.calls
    assert ask(mock)["segments"][0]["summary"]


@pytest.mark.parametrize(
    ("name", "value"),
    [("url", "localhost:1"), ("url", "http://me:secret@localhost"), ("model", None), ("key", "secret\n"), ("calls", 0)],
)
def test_a_bad_setting_is_named_and_not_repeated(mock, name, value):
    with pytest.raises(InputError, match=f"SEGMENTER_LLM_{name.upper()}") as caught:
        ask(mock, **{f"llm_{name}": value})
    assert "secret" not in str(caught.value)


def test_with_no_server_the_option_is_refused(server):
    answer = server.http.post("/segment/file?titles=llm", content=EXAMPLE.read_bytes())
    (problem,) = answer.json()["detail"]
    assert (answer.status_code, problem["loc"]) == (422, ["query", "titles"])
    assert "SEGMENTER_LLM_URL" in problem["msg"]
    assert server.http.get("/model").json()["titles"] == ["phrases", "none"]


def test_the_service_keeps_the_key_and_the_text_to_itself(service, mock):
    chapters = service.http.post("/segment/file?titles=llm&output=vtt", content=EXAMPLE.read_bytes())
    assert "On battery" in chapters.text and "&lt;b&gt;&amp;" in chapters.text
    assert {key for _, key, _ in mock.calls} == {f"Bearer {KEY}"}
    mock.answer = lambda question: (500, question.encode())
    failed = service.http.post("/segment/file?titles=llm&output=vtt", content=EXAMPLE.read_bytes())
    assert (failed.status_code, failed.headers["Segmenter-Warnings"]) == (200, "llm_fallback")
    described = service.http.get("/model")
    assert described.json()["titles"] == ["phrases", "llm", "none"]
    told = described.text + "".join((service.folder / name).read_text() for name in ("stdout", "stderr"))
    assert not any(secret in told for secret in (KEY, mock.url, "battery"))


def test_waiting_on_the_model_holds_up_nobody_else(service, mock, example):
    def send(titles):
        return service.http.post("/segment", json={"turns": example, "options": {"titles": titles}}).json()

    mock.open.clear()
    with ThreadPoolExecutor(3) as pool:
        sent = [pool.submit(send, "llm") for _ in range(3)]
        # A quarter of eight may wait, so one of the three does not.
        (refused,) = eventually(lambda: len(mock.calls) >= 2 and [f.result() for f in sent if f.done()])
        assert "too many requests" in refused["warnings"][0]["message"]
        assert send("phrases")["segments"] == refused["segments"]
        assert len(mock.calls) == 2
        mock.open.set()
        assert sorted(all(s["summary"] for s in f.result()["segments"]) for f in sent) == [False, True, True]


def test_a_caller_who_leaves_frees_the_model(service, mock):
    body = EXAMPLE.read_bytes()
    mock.open.clear()
    with socket.create_connection(("127.0.0.1", service.port)) as caller:
        caller.sendall(b"POST /segment/file?titles=llm HTTP/1.1\r\nHost: test\r\n")
        caller.sendall(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        eventually(lambda: len(mock.calls) == 2)
    eventually(lambda: service.log()[-1]["status"] == 400)
    mock.open.set()
    assert service.http.post("/segment", json={"turns": ONE_TURN, "options": {"titles": "llm"}}).is_success
    assert len(mock.calls) == 3
