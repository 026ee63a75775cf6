"""All that features depend on besides the transcript."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from segmenter.features.chains import MEETING, Parameters
from segmenter.features.cue_weights import CueWeights, cues_from_plain, cues_to_plain
from segmenter.text.languages.catalogue import EDITION
from segmenter.text.languages.language import Language
from segmenter.text.languages.translating import own_word
from segmenter.text.lexicon import Lexicon
from segmenter.text.tokens import TOKENISERS, WORDS_1, Tokeniser
from segmenter.transcript.splitting import SPLITTING, Splitting


@dataclass(frozen=True)
class Recipe:
    """The defaults are for new models. A model file records its own, whole."""

    tokeniser_name: str = WORDS_1.name
    # The language of the lexicon, the cues and the phrases. With None they are applied to every language.
    language: str | None = "en"
    lexicon: Lexicon = field(default_factory=Lexicon)
    splitting: Splitting = SPLITTING
    chains: Parameters = MEETING
    cue_words: Sequence[str] = ()
    phrases: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # Each set is learned for one question, such as whether a topic starts here.
    cues: Mapping[str, CueWeights] = field(default_factory=dict)

    @property
    def tokeniser(self) -> Tokeniser:
        return TOKENISERS[self.tokeniser_name]

    def tokeniser_for(self, language: Language | None) -> Tokeniser:
        return (language.tokeniser if language and self.language else None) or self.tokeniser

    def has_cues_for(self, language: Language | None) -> bool:
        """In its own language, in one whose words stand for its cues, and in any that it was trained on."""
        if language is None or self.language is None:
            return language is not None and language.code == "en"
        if language.code == self.language or language.cues:
            return True
        prefix = own_word(language, "")
        return any(word.startswith(prefix) for cues in self.cues.values() for word in cues.vocabulary.words)

    def to_plain(self) -> dict[str, Any]:
        return {
            "tokeniser": self.tokeniser_name,
            "language": self.language,
            "other_languages": self.language and EDITION,
            "lexicon": self.lexicon.to_plain(),
            "splitting": asdict(self.splitting),
            "chains": asdict(self.chains),
            "cue_words": list(self.cue_words),
            "phrases": {group: list(phrases) for group, phrases in self.phrases.items()},
            "cues": cues_to_plain(self.cues),
        }

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> "Recipe":
        if plain.get("other_languages") not in (None, EDITION):
            raise ValueError("unknown edition of the languages")
        return cls(
            TOKENISERS[plain["tokeniser"]].name,
            plain["language"],
            Lexicon.from_plain(plain["lexicon"]),
            Splitting(**plain["splitting"]),
            Parameters(**plain["chains"]),
            plain["cue_words"],
            plain["phrases"],
            cues_from_plain(plain["cues"]),
        )
