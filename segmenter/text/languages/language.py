"""What is known of one language."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from segmenter.text.lexicon import Lexicon
from segmenter.text.tokens import Tokeniser, split_word


@dataclass(frozen=True)
class TitleStyle:
    """How a language's titles are made. `data/template.toml` explains all but the functions."""

    conjunction: str = ", "
    conjunction_before: Mapping[str, str] = field(default_factory=dict)
    links: Sequence[str] = ()
    stock_titles: Mapping[str, Sequence[tuple[str, str]]] = field(default_factory=dict)
    noun_first: bool = False
    verb_forms: str = ""
    leading_adjectives: str = r"\w+"
    oblique: str = ""
    vague: str = ""
    unfit: str = ""
    offices: str = ""
    name_first: bool = False
    # For a language in which a dictionary or the script shows the nouns, and no article does.
    is_noun: Callable[[str], bool] | None = None
    # For unfit words that no list could hold.
    is_unfit: Callable[[str], bool] | None = None
    # Rewrites a stock title in the script of a sample of the meeting.
    respell: Callable[[str, str], str] | None = None


@dataclass(frozen=True, eq=False)
class Language:
    """How a meeting in this language is read. For English, a model's own recorded lists take precedence."""

    code: str
    lexicon: Lexicon
    # Learned cues are English words. This gives the one that each common word stands for, or the two for a pair.
    cues: Mapping[str, str] = field(default_factory=dict)
    # The stock phrases of each group.
    phrases: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # False where every noun has a capital.
    capitals_mark_names: bool = True
    # None means the model's own tokeniser.
    tokeniser: Tokeniser | None = None
    # Whether a text is in this language, where its script settles that.
    is_script: Callable[[str], bool] | None = None
    # None where its words or its function words are not known.
    titles: TitleStyle | None = None
    # A short agenda item with one of these is what a meeting starts with.
    opening_words: frozenset[str] = frozenset()

    @property
    def is_unspaced(self) -> bool:
        """Whether its words are found with no help from white space."""
        return self.tokeniser is not None and self.tokeniser.counts_words


def splitter_of(language: Language | None) -> Callable[[str], tuple[str, ...]]:
    """From a phrase, such as a name or an agenda's item, to tokens like those of a meeting in this language."""
    return language.tokeniser.split if language and language.tokeniser else split_word
