"""Model files: a joblib dump of plain built-ins and arrays, so that they outlive our classes.

joblib runs code found in a file. Load only files that you trust, and never one from a request.
"""

import hashlib
import io
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import joblib
import numpy as np

from segmenter.errors import ModelError
from segmenter.files import write_atomically
from segmenter.method_names import METHODS, MethodName
from segmenter.methods import format_1
from segmenter.methods.agenda import read_weights
from segmenter.methods.base import Method
from segmenter.methods.stored import from_plain, to_plain

FORMAT = "segmenter-model"
# Format 3 adds signals and parts to format 2 and changes none, so only format 1 needs a migration.
FORMAT_VERSION = 3

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the models inside the package; a checkout has them beside it.
SHIPPED = _PACKAGE / "models" if (_PACKAGE / "models").is_dir() else _PACKAGE.parent / "models"


def fingerprint(plain: Any) -> str:
    text = json.dumps(plain, sort_keys=True, default=_array_hash)
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _array_hash(array: Any) -> list[Any]:
    return [array.shape, hashlib.sha256(np.ascontiguousarray(array).data).hexdigest()]


@dataclass(frozen=True)
class Model:
    method: Method
    training: Mapping[str, Any] = field(default_factory=dict)
    # As plain data. A model with none uses the shipped titler.
    titler: Mapping[str, Any] | None = None
    # The weights with which an agenda is followed. A model with none uses the shipped ones.
    agenda: Mapping[str, float] | None = None

    @cached_property
    def digest(self) -> str:
        """A hash of all that the boundaries depend on. No file holds it, so none can hold a stale one."""
        return fingerprint(to_plain(self.method))

    @cached_property
    def titler_digest(self) -> str:
        return fingerprint(self.titler)

    def was_trained_on(self, words: Sequence[str]) -> bool:
        return fingerprint(words) in self.training.get("fingerprints", ())


def save_model(model: Model, path: Path) -> None:
    """Write the model, and its rules as text beside it."""
    plain = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "method": model.method.name,
        "training": dict(model.training),
        "model": to_plain(model.method),
    } | {key: dict(part) for key, part in (("titler", model.titler), ("agenda", model.agenda)) if part}
    buffer = io.BytesIO()
    joblib.dump(plain, buffer, compress=("gzip", 6), protocol=4)
    write_atomically(path, buffer.getvalue())
    write_atomically(path.with_name(f"{path.name}.txt"), _as_text(model).encode())


def _as_text(model: Model) -> str:
    method = model.method
    lines = [f"Method {method.name}, model {model.digest}, threshold {method.threshold}.", *method.notes()]
    lines += [f"Titler {model.titler_digest}.", ""] if model.titler else [""]
    lines += [f"{reason['weight']:7.3f}  {reason['rule']}" for reason in method.describe()]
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
            f"{FORMAT_VERSION}. Upgrade: in a newer checkout of the project, run `pip install .`"
        )
    try:
        if plain["format_version"] < 2:
            plain = format_1.migrate(plain)
        method = from_plain(_scorer(plain["method"]), plain["model"])
        agenda = read_weights(plain["agenda"]) if "agenda" in plain else None
        return Model(method, plain["training"], plain.get("titler"), agenda)
    except (LookupError, AttributeError, TypeError, ValueError):
        raise ModelError(f"The model {path} is incomplete, or from a newer release. Train it again.") from None


@cache
def shipped_model(name: MethodName) -> Model:
    return load_model(SHIPPED / f"{name}.joblib") if METHODS[name].is_trained else Model(_scorer(name)())


def _scorer(name: MethodName) -> Any:
    return resolve_name(METHODS[name].scorer or "")
