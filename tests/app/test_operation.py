"""Limits, overload, the key, workers and shutdown, on real servers."""

import json
import os
import signal

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families
from support import eventually, serving

BODY = json.dumps({"turns": [{"words": "Hello."}]}).encode()


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    limits = {"max_body_bytes": 1000, "max_turns": 3, "max_words": 5, "max_speakers": 2}
    flight = {"max_requests_in_flight": 2, "max_bytes_in_flight": 900, "upload_seconds": 3}
    with serving(tmp_path_factory.mktemp("small"), **limits, **flight) as server:
        yield server


def post(server, content=BODY):
    return server.http.post("/segment", content=content)


def test_a_large_body_is_refused_before_it_is_sent(small):
    with small.begin_upload(5000) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"
    assert "5,000 bytes, and the limit is 1,000" in post(small, b" " * 5000).text
    chunked = post(small, iter([b" " * 600] * 3))
    assert (chunked.status_code, "SEGMENTER_MAX_BODY_BYTES" in chunked.text) == (413, True)


@pytest.mark.parametrize(
    ("turns", "what"),
    [
        ([{"words": ""}] * 4, "turns"),
        ([{"words": "a b c d e f"}], "words"),
        ([{"words": "予算" * 20}], "words"),
        ([{"words": "", "speaker": n} for n in range(3)], "speakers"),
    ],
)
def test_limits_name_their_setting(small, turns, what):
    answer = small.http.post("/segment", json={"turns": turns})
    assert (answer.status_code, f"SEGMENTER_MAX_{what.upper()}" in answer.text) == (413, True)


def test_stalled_uploads_fill_the_worker_only_until_they_time_out(small):
    with small.stall_upload(50) as first, small.stall_upload(50) as second:
        refused = post(small)
        assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
        assert small.http.get("/health").json()["status"] == "ok"
        assert first.recv(12) == second.recv(12) == b"HTTP/1.1 408"
    assert post(small).status_code == 200


def test_bytes_in_flight_are_bounded_but_a_lone_body_fits(small):
    with small.stall_upload(1000, b" " * 890):
        eventually(lambda: "BYTES_IN_FLIGHT" in post(small).text)
    eventually(lambda: post(small, BODY.ljust(1000)).status_code == 200)


def test_the_key_and_a_path_prefix(tmp_path):
    with serving(tmp_path, api_key="sesame", root_path="/topics/") as server:
        with server.begin_upload(50) as connection:
            assert connection.recv(12) == b"HTTP/1.1 401"
        for prefix in ("", "/topics"):
            statuses = [
                server.http.get(prefix + path).status_code
                for path in ("/health", "/", "/static/main.js", "/model", "/metrics")
            ]
            assert statuses == [200, 200, 200, 401, 401]
        assert server.http.get("/model", headers={"Authorization": b"Bearer \xe9"}).status_code == 401
        assert server.http.post("/topics/segment", content=BODY, headers={"Authorization": "Bearer sesame"}).is_success
        assert "/topics/openapi.json" in server.http.get("/docs").text
        assert server.http.get("/openapi.json").json()["servers"] == [{"url": "/topics"}]


def test_workers_are_replaced_counted_together_and_finish_their_requests(tmp_path):
    with serving(tmp_path, "--workers=2") as server:

        def workers_after_a_request():
            httpx.post(f"{server.url}/segment", content=BODY, trust_env=False)
            return {entry["worker"] for entry in server.log() if entry["route"] == "/segment"}

        eventually(lambda: len(workers_after_a_request()) == 2)
        os.kill(server.log()[-1]["worker"], signal.SIGKILL)
        eventually(lambda: len(workers_after_a_request()) == 3)
        families = text_string_to_metric_families(httpx.get(f"{server.url}/metrics", trust_env=False).text)
        samples = [s for family in families for s in family.samples if s.name == "segmenter_requests_total"]
        counted = sum(sample.value for sample in samples if sample.labels["route"] == "/segment")
        assert counted == sum(entry["route"] == "/segment" for entry in server.log())

        with server.stall_upload(len(BODY), BODY[:5]) as connection:
            server.process.terminate()
            eventually(lambda: (tmp_path / "stderr").read_text().count("Shutting down") == 2)
            connection.sendall(BODY[5:])
            assert connection.recv(12) == b"HTTP/1.1 200"
        assert server.process.wait(30) == 0
