"""What is known of one language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from segmenter.text.lexicon import Lexicon


@dataclass(frozen=True, eq=False)
class Language:
    """A model reads its own language as its file says, and any other as this does."""

    code: str
    lexicon: Lexicon
    # Learned cues are English words. This gives the one that each common word stands for.
    cues: Mapping[str, str] = field(default_factory=dict)
    # The stock phrases of each group.
    phrases: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # False where every noun has a capital.
    capitals_mark_names: bool = True
