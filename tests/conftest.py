import json
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from support import EXAMPLE, missing, serving
from support.model_server import mock_model

from segmenter import Segmenter

settings.register_profile(
    "quick", max_examples=60, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def data():
    """A folder with `corpora/` and `formats/samples/`."""
    folder = os.environ.get("SEGMENTER_TEST_DATA")
    if not folder or not (Path(folder) / "corpora").is_dir():
        missing("SEGMENTER_TEST_DATA names no folder of corpora")
    return Path(folder)


@pytest.fixture(scope="session")
def segmenter():
    return Segmenter()


@pytest.fixture
def example():
    return json.loads(EXAMPLE.read_text())["turns"]


@pytest.fixture
def repeats_are_speech(monkeypatch):
    """For a test that makes long speech by repeating a line, which would otherwise count as silence."""
    monkeypatch.setattr("segmenter.transcript.silencing._loops", lambda *_: ())


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session")
def model_server():
    with mock_model() as running:
        yield running


@pytest.fixture
def mock(model_server):
    """The mock language model, answering sensibly and with no requests yet."""
    model_server.reset()
    yield model_server
    model_server.open.set()


@pytest.fixture
def with_model(mock):
    """Makes a `Segmenter` that calls the mock. It takes settings without their prefix, such as `words=300`."""

    def make(**settings):
        return Segmenter(
            **{f"llm_{name}": value for name, value in ({"url": mock.url, "model": "m"} | settings).items()}
        )

    return make
