"""Model files: a joblib dump of plain built-ins and arrays, so that they outlive our classes.

joblib runs code found in a file. Load only files that you trust, and never one from a request.
"""

import hashlib
import io
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import joblib

from segmenter.errors import ModelError
from segmenter.files import write_atomically
from segmenter.methods.base import Method
from segmenter.methods.lcseg import CohesionOnly
from segmenter.methods.paper import PaperRules
from segmenter.methods.rules.model import Ensemble
from segmenter.schema import MethodName

FORMAT = "segmenter-model"
FORMAT_VERSION = 1

_CLASSES: dict[str, type[Ensemble | PaperRules]] = {"rules": Ensemble, "paper": PaperRules}
_PACKAGE = Path(__file__).parents[1]
# A wheel carries the models inside the package; a checkout has them beside it.
SHIPPED = _PACKAGE / "models" if (_PACKAGE / "models").is_dir() else _PACKAGE.parent / "models"


def fingerprint(plain: Any) -> str:
    text = json.dumps(plain, sort_keys=True, default=lambda array: array.tolist())
    return hashlib.sha256(text.encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Model:
    method: Method
    # A hash of all that the method's scores depend on.
    digest: str
    training: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, method: Ensemble | PaperRules, training: Mapping[str, Any]) -> "Model":
        return cls(method, fingerprint(method.to_plain()), training)

    def was_trained_on(self, words: Sequence[str]) -> bool:
        return fingerprint(words) in self.training.get("fingerprints", ())


def save_model(model: Model, path: Path) -> None:
    """Write the model, and its rules as text beside it."""
    assert isinstance(model.method, Ensemble | PaperRules)
    plain = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "method": model.method.name,
        "digest": model.digest,
        "training": dict(model.training),
        "model": model.method.to_plain(),
    }
    buffer = io.BytesIO()
    joblib.dump(plain, buffer, compress=("gzip", 6), protocol=4)
    write_atomically(path, buffer.getvalue())
    write_atomically(path.with_name(f"{path.name}.txt"), _as_text(model).encode())


def _as_text(model: Model) -> str:
    method = model.method
    lines = [f"Method {method.name}, model {model.digest}, threshold {method.threshold}."]
    if isinstance(method, Ensemble):
        lines += ["Every rule that holds adds its weight to the log-odds of a boundary.", ""]
    else:
        lines += [f"Cue words: {', '.join(method.recipe.cue_words) or 'none'}."]
        lines += ["The first rule that holds decides. Its number is its confidence in a boundary.", ""]
    lines += [f"{reason['weight']:7.3f}  {reason['rule']}" for reason in method.describe()]
    if isinstance(method, Ensemble):
        lines += [
            "",
            "The strongest learned cues. ^ starts a sentence, and … is any uncommon word.",
            *method.cues.describe(),
        ]
    return "\n".join(lines) + "\n"


def load_model(path: Path) -> Model:
    try:
        plain = joblib.load(path)
    except OSError as error:
        reason = error.strerror or "it is damaged"
        raise ModelError(f"Cannot read the model {path}: {reason}.") from None
    except Exception:  # Unpickling damaged bytes can raise anything.
        raise ModelError(f"The model {path} is damaged, or is not a model. Train or copy it again.") from None
    if not isinstance(plain, dict) or not isinstance(plain.get("format_version"), int):
        raise ModelError(f"{path} is not a model file. Make one with `segmenter train`.")
    if plain["format_version"] > FORMAT_VERSION:
        raise ModelError(
            f"The model {path} has format version {plain['format_version']}, and this release reads up to "
            f"{FORMAT_VERSION}. Upgrade segmenter."
        )
    try:
        return Model(_CLASSES[plain["method"]].from_plain(plain["model"]), plain["digest"], plain["training"])
    except (KeyError, TypeError, ValueError):
        raise ModelError(f"The model {path} is incomplete, or from a newer release. Train it again.") from None


@cache
def shipped_model(name: MethodName) -> Model:
    if name == "lcseg":
        return Model(CohesionOnly(), fingerprint(CohesionOnly().recipe.to_plain()))
    return load_model(SHIPPED / f"{name}.joblib")
