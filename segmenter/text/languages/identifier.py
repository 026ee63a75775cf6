"""py3langid, for the meetings that scripts and stop words do not settle."""

import io
import lzma
from functools import cache
from typing import Any

import numpy as np

from segmenter.text.languages.names import ALIASES, NAMES


def identify(text: str) -> tuple[str | None, float]:
    """The likeliest language's code, or None if ISO 639-1 has none for it, and its probability."""
    label, probability = _identifier().classify(text.encode(errors="ignore"))
    code = ALIASES.get(label, label)
    return code if code in NAMES else None, probability


@cache
def _identifier() -> Any:
    """Unpacked in memory: the library's own loader needs a temporary file, which a read-only container lacks."""
    from py3langid.langid import MODEL_DIR, MODEL_FILE, LanguageIdentifier

    with np.load(io.BytesIO(lzma.decompress((MODEL_DIR / MODEL_FILE).read_bytes()))) as model:
        weights = model["ptc"], model["pc"], model["classes"].tolist()
        moves, rows, features = (memoryview(model[name]) for name in ("nextmove", "nextmove_row", "out_feat"))
    return LanguageIdentifier(*weights, moves, features, norm_probs=True, tk_row=rows)
