"""Released model files give the answers that their release gave. Never record these again to make a test pass.

`rules-v2-whole.joblib` is the model of release 0.2, cut to its 2,500 strongest cue pairs and a small glossary.
To pin a new format, put a small model with its own titler and agenda weights in `tests/fixtures/`, and run:

    PYTHONPATH=tests python -m support.pinning tests/fixtures/NAME.joblib
"""

import json

import joblib
import pytest
from support import FIXTURES
from support.answers import differences, record_of, whole_answers

from segmenter.methods.model_file import FORMAT_VERSION

MODELS = [FIXTURES / f"{record.stem}.joblib" for record in sorted(FIXTURES.glob("answers/*.json"))]


@pytest.mark.parametrize("path", MODELS, ids=lambda path: path.stem)
def test_whole_answers_are_as_released(path):
    changes = list(differences(json.loads(record_of(path).read_text("utf-8")), whole_answers(path)))
    assert not changes, "\n".join(changes[:20])


def test_every_format_since_the_first_is_pinned_with_its_own_titler_and_agenda_weights():
    whole = {file["format_version"] for file in map(joblib.load, MODELS) if {"titler", "agenda"} <= file.keys()}
    assert whole == set(range(2, FORMAT_VERSION + 1))


def test_only_added_keys_and_rounding_are_forgiven():
    recorded = {"scores": [0.5, 0.5], "title": "Budget", "codes": [], "kind": "topic"}
    found = {"scores": [0.50001, 0.501], "title": None, "codes": ["new"], "added": 1}
    assert list(differences(recorded, found)) == [
        ".scores[1]: 0.5 became 0.501",
        ".title: 'Budget' became None",
        ".codes: [] became ['new']",
        ".kind is gone",
    ]
