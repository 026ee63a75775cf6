"""The client, against mocks of what real servers do."""

import json
import ssl
import subprocess

import pytest
from support import free_port, program
from support.model_server import completion, mock_model

from segmenter import InputError, Segmenter

KEY = "sk-invented-key"
ONE_TURN = [{"speaker": "Ana Rao", "words": "So the Porto quote for the battery is forty-two hundred euros."}]
REPLY = {"title": "Battery quote", "summary": "It is 4,200 euros."}


@pytest.fixture
def ask(with_model):
    """The chapter's title if the model wrote it, or else the warning."""

    def asking(turns=ONE_TURN, **settings):
        return outcome(with_model(**settings).segment(turns, titles="llm"))

    return asking


def outcome(result):
    segment, warnings = result["segments"][0], {w["code"]: w["message"] for w in result["warnings"]}
    assert KEY not in str(result)
    assert (segment["title_source"] == "llm") != ("llm_fallback" in warnings)
    return warnings.get("llm_fallback", segment["title"])


@pytest.mark.parametrize(
    "content",
    [
        REPLY,
        f"```json\n{json.dumps(REPLY)}\n```",
        f'<think>{{"title": "No"}}</think>Here it is: {json.dumps(REPLY)} Anything else?',
        f'Perhaps {{"title": "No"}}</think>{json.dumps(REPLY)}',
        {"title": "**Battery\x1b\u202e\r\nquote.**", "summary": "It is dear."},
    ],
)
def test_json_is_found_in_a_reply(mock, ask, content):
    mock.answer = lambda _: content
    assert ask() == "Battery quote"


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ((401, KEY.encode(), {}), "answered 401"),
        ((429, b"", {"Retry-After": "3600"}), "answered 429"),
        ((307, b"", {"Location": "/elsewhere"}), "answered 307"),
        ((400, b"This model's maximum context length is 4096", {}), "lower SEGMENTER_LLM_WORDS"),
        ((200, b"<html>", {}), "not a chat completion"),
        ((200, b"[" * 50_000, {}), "not a chat completion"),
        ((200, b" " * 3_000_000, {}), "too long"),
        (completion(None), "no JSON"),
        (completion("I cannot help with that."), "no JSON"),
        (completion(f"<think>Perhaps {json.dumps(REPLY)}"), "no JSON"),
        (completion(REPLY, "length"), "cut off"),
        (completion(REPLY, "content_filter"), "refused"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failure_is_named_and_not_tried_again(mock, ask, answer, reason):
    mock.answer = lambda _: answer
    assert reason in ask(key=KEY)
    assert len(mock.requests) == 1


@pytest.mark.usefixtures("repeats_are_speech")
def test_a_prompt_that_the_server_cut_short_is_not_trusted(mock, ask):
    long = [{"words": "So we go on. " * 1000}]
    mock.answer = lambda _: completion(REPLY, usage={"prompt_tokens": 2048, "completion_tokens": 9})
    assert "too long for the model" in ask(long)
    mock.answer = lambda _: completion(REPLY, usage={"prompt_tokens": 5100, "completion_tokens": 9})
    assert ask(long) == "Battery quote"


def test_a_busy_server_is_tried_again_when_it_says(mock, ask):
    answers = [REPLY, (503, b"", {}), (429, b"", {"Retry-After": "1"})]
    mock.answer = lambda _: answers.pop()
    assert ask() == "Battery quote"
    mock.reset()
    mock.answer = lambda _: (429, b"", {"Retry-After": "30"})
    assert "within 1 s" in ask(seconds=1)
    assert len(mock.requests) == 1
    mock.answer = lambda _: (500, b"", {})
    assert "answered 500" in ask()
    assert len(mock.requests) == 1 + 3


@pytest.mark.parametrize(
    ("refused", "complaint"),
    [
        ({"temperature"}, b"Unsupported value: 'temperature' does not support 0 with this model."),
        ({"response_format"}, b"This response_format type is unavailable now"),
        ({"response_format"}, b"Bad request"),
        ({"response_format", "temperature"}, b"Bad request"),
    ],
)
def test_a_parameter_that_is_refused_is_left_out_from_then_on(mock, with_model, refused, complaint):
    mock.answer = lambda request: (400, complaint, {}) if refused & request.keys() else REPLY
    segmenter = with_model()
    assert [outcome(segmenter.segment(ONE_TURN, titles="llm")) for _ in range(2)] == ["Battery quote"] * 2
    assert len(mock.requests) == 2 + len(refused)
    assert mock.requests[-1].keys() == {"model", "messages", "temperature", "response_format"} - refused


def test_the_operators_parameters_are_merged_in_and_never_dropped(mock, ask):
    mock.answer = lambda _: (400, b"Unknown parameter: reasoning_effort", {})
    assert "answered 400" in ask(parameters={"reasoning_effort": "none", "temperature": None})
    assert [(r["reasoning_effort"], "temperature" in r) for r in mock.requests] == [("none", False)] * 2


def test_azures_dated_route_gets_its_own_header(mock, ask):
    ask(key=KEY)
    assert (mock.last.path, mock.last.headers["api-key"]) == ("/v1/chat/completions", None)
    assert mock.last.headers["Authorization"] == f"Bearer {KEY}"
    ask(key=KEY, url=mock.url.replace("/v1", "/openai/deployments/d?api-version=2024-10-21"))
    assert mock.last.path == "/openai/deployments/d/chat/completions?api-version=2024-10-21"
    assert mock.last.headers["api-key"] == KEY


def test_an_untrusted_certificate_is_named_and_can_be_trusted(ask, tmp_path, monkeypatch):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=mock -addext subjectAltName=IP:127.0.0.1".split()
    subprocess.run([program("openssl"), *request, "-out", certificate, "-keyout", key], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with mock_model(tls) as secure:
        assert "certificate is not trusted" in ask(url=secure.url.replace("http", "https"))
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert ask(url=secure.url.replace("http", "https")).startswith("All about")


def test_a_server_that_is_down_or_slow_leaves_the_built_in_title(mock, ask):
    mock.open.clear()
    assert "could not be reached" in ask(url=f"http://127.0.0.1:{free_port()}")
    assert "within 0.2 s" in ask(seconds=0.2)


def test_a_server_that_keeps_failing_is_left_in_peace(mock, with_model, example):
    mock.answer = lambda _: (401, b"", {})
    result = with_model(calls=1).segment(example, titles="llm", segments=15)
    assert "15, since the server answered 401" in result["warnings"][-1]["message"]
    assert len(mock.requests) == 8


def test_nothing_is_sent_unasked_or_through_a_proxy(mock, with_model, ask, monkeypatch):
    for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{free_port()}")
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    assert with_model().segment(ONE_TURN) == Segmenter().segment(ONE_TURN)
    assert not mock.requests
    assert ask().startswith("All about")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("url", "localhost:1"),
        ("url", "http://me:secret@localhost"),
        ("model", None),
        ("key", "secret\n"),
        ("calls", 0),
        ("words", 10),
        ("parameters", ["secret"]),
        ("parameters", {"stream": True}),
    ],
)
def test_a_bad_setting_is_named_and_not_repeated(with_model, name, value):
    with pytest.raises(InputError, match=f"SEGMENTER_LLM_{name.upper()}") as caught:
        with_model(**{name: value})
    assert "secret" not in str(caught.value)
