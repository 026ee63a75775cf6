import json
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from support import EXAMPLE, missing, serving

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


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server")) as running:
        yield running
