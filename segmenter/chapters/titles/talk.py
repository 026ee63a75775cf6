"""A meeting as a titler reads it: each token's stem, role and capitals, which do not depend on the chapters."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import repeat

import numpy as np
import regex

from segmenter.arrays import Bools, Floats, Ints, owners, ranges, ratio, run_starts
from segmenter.chapters.kinds import Stretches
from segmenter.chapters.titles.word_lists import Role, WordLists
from segmenter.text.languages.language import splitter_of
from segmenter.text.languages.translating import as_english
from segmenter.text.lexicon import Lexicon
from segmenter.text.tokens import CAPITAL, ENDS_CLAUSE, ENDS_SENTENCE, UNSPACED_LETTER, Tokens
from segmenter.transcript.units import Transcript

LONGEST_WORD = 40
# One word of a few tokens, as in "CI/CD" or "follow-up", inside any punctuation.
COMPOUND = regex.compile(r"\W*+(\w++(?:(?:[./&-]|['’](?!s\W*$))\w++){0,3}+[+#]{0,2})(?:['’]s)?[\p{P}\s]*")
# Stop words are over half of speech in their own language, and under a fifth in its nearest neighbours.
_NATIVE_SHARE = 0.25
_ORGANISATION = regex.compile(r"[|(\[@]| [-–] ")
_SLICES = 16


class Talk:
    """Arrays have an entry for each token, unless they say that they are for each form."""

    def __init__(self, transcript: Transcript, lexicon: Lexicon, lists: WordLists) -> None:
        self.transcript, self.lists = transcript, lists
        tokens = self.tokens = transcript.tokens
        self.form = tokens.form
        self.speaker = np.repeat(transcript.speaker, np.diff(transcript.token_offsets))
        # For each form.
        self.uses = np.bincount(tokens.form, minlength=len(tokens.forms))
        self.letters = np.fromiter(map(len, tokens.forms), np.int64, len(tokens.forms))
        self.unspaced = np.zeros(len(tokens.forms), bool)
        if not "".join(tokens.forms).isascii():
            self.unspaced[:] = [bool(UNSPACED_LETTER.match(form)) for form in tokens.forms]
        self.vague = self.listed(lists.vague)
        spoken = transcript.language
        is_other = spoken is not None and spoken.code != "en"
        # The meeting's language, if it is another whose words and function words are known.
        self.foreign = spoken if is_other and spoken and spoken.titles else None
        # Whether the meeting is in the language of the word lists.
        stop_uses = self.uses[tokens.among(lexicon.stop_words)].sum()
        self.is_native = not is_other and bool(stop_uses >= _NATIVE_SHARE * len(tokens))
        self.split = splitter_of(spoken)
        self._stretches: dict[bytes, Stretches] = {}

        terms = (self.foreign.lexicon if self.foreign else lexicon).terms(tokens)
        self.stem_of_form, self.stem = terms.stem_of_form, terms.stem_of_form[tokens.form]
        self.role = self._roles()[tokens.form]
        # The content tokens, ordered by stem and then by position.
        self.content: Ints = terms.position[self.role[terms.position] == Role.CONTENT]

    def __len__(self) -> int:
        return len(self.form)

    def stretches(self, edges: Ints) -> Stretches:
        """The chapters between these tokens. Remembered, since kinds and titles both need their bags of words."""
        if (key := edges.tobytes()) not in self._stretches:
            self._stretches[key] = Stretches(self.cue_tokens, edges, self.speaker, self.content, bool(self.foreign))
        return self._stretches[key]

    def _roles(self) -> Ints:
        forms = self.tokens.forms
        is_content = (self.stem_of_form >= 0) & (self.letters <= LONGEST_WORD)
        if not (self.is_native or self.foreign):
            is_content &= ~self._function_words()
        role = np.where(is_content, Role.CONTENT, Role.OTHER)
        role[np.fromiter(map(str.isdigit, forms), bool, len(forms)) & (self.letters < 6)] = Role.NUMBER
        listed = self.tokens.look_up(self.lists.role_of, -1)
        return np.where((listed >= 0) & self.is_native, listed, role)

    def _function_words(self) -> Bools:
        """A guess for a language with no stop list: forms that are very short, or short and used throughout."""
        seen = np.zeros((len(self.uses), _SLICES), bool)
        seen[self.form, np.arange(len(self)) * _SLICES // max(len(self), 1)] = True
        slices, is_plain = seen.sum(axis=1), self.capital_share < 0.5
        spaced = is_plain & ((self.letters <= 3) | (slices >= np.clip(3 * self.letters - 10, 3, _SLICES - 3)))
        return np.where(self.unspaced, (self.letters == 1) | (slices >= _SLICES - 3), spaced)

    @cached_property
    def cue_tokens(self) -> Tokens:
        """The tokens as the English words that they stand for."""
        return as_english(self.tokens, self.foreign) if self.foreign else self.tokens

    @cached_property
    def joined(self) -> Bools:
        """Whether each token follows the one before with no punctuation or new speaker. A last entry is False."""
        joined = np.zeros(len(self) + 1, bool)
        joined[1:-1] = ~self.tokens.marked(ENDS_SENTENCE | ENDS_CLAUSE)[:-1] & (self.speaker[1:] == self.speaker[:-1])
        if self.foreign and self.foreign.is_unspaced:
            return joined
        joined[:-1] &= self.glued[:-1] | run_starts(self.word)
        if self.unspaced.any():
            # Pairs of characters overlap, except across punctuation.
            first, last = (np.array([ord(form[place]) for form in self.tokens.forms])[self.form] for place in (0, -1))
            unspaced = self.unspaced[self.form]
            overlaps = (first[1:] == last[:-1]) & unspaced[1:] & unspaced[:-1]
            joined[1:-1] = np.where(unspaced[1:] | unspaced[:-1], overlaps, joined[1:-1])
        return joined

    @cached_property
    def word(self) -> Ints:
        """The written word that each token is in."""
        return owners(self.tokens.of_word)

    @cached_property
    def glued(self) -> Bools:
        """Whether each token continues a compound word. There is one more entry, for the end."""
        of_word, words = self.tokens.of_word, self.transcript.words
        sizes = np.diff(of_word)
        several = np.flatnonzero(sizes > 1)
        several = several[np.array([_is_compound(words[word]) for word in several.tolist()], bool)]
        glued = np.zeros(len(self) + 1, bool)
        glued[ranges(of_word[several] + 1, sizes[several] - 1)] = True
        return glued

    @cached_property
    def before(self) -> Ints:
        """The role of the token before."""
        return np.where(self.joined[:-1], np.roll(self.role, 1), Role.PAUSE)

    @cached_property
    def after(self) -> Ints:
        return np.where(self.joined[1:], np.roll(self.role, -1), Role.PAUSE)

    @cached_property
    def pair_uses(self) -> Ints:
        """How often the meeting has each content token's stem just after the stem before it. See `count_pairs`."""
        return count_pairs(self.stem, (self.role == Role.CONTENT) & (self.before == Role.CONTENT))

    @cached_property
    def inside_sentence(self) -> Bools:
        """Whether a token is the first of neither a sentence nor a turn."""
        inside = np.append(False, ~self.tokens.marked(ENDS_SENTENCE))
        inside[self.transcript.token_offsets[:-1][self.transcript.first_word == 0]] = False
        return inside[:-1]

    @cached_property
    def proper(self) -> Bools:
        """Whether a token has a capital inside a sentence, as a proper noun does."""
        return self.tokens.marked(CAPITAL) & self.inside_sentence

    @cached_property
    def capital_share(self) -> Floats:
        """For each form, how often it has a capital inside a sentence."""
        return ratio(self.count(self.proper), self.count(self.inside_sentence))

    @cached_property
    def speaker_names(self) -> list[str]:
        """Without their organisations."""
        return [_ORGANISATION.split((name or "")[:80])[0] for name in self.transcript.speaker_names]

    @cached_property
    def in_speaker_name(self) -> Bools:
        """For each form, whether it is in a participant's name."""
        parts = {part for name in self.speaker_names for part in self.split(name) if not part.isdigit()}
        return self.tokens.among(parts | {f"{part}'s" for part in parts})

    @cached_property
    def form_number(self) -> dict[str, int]:
        return {form: number for number, form in enumerate(self.tokens.forms)}

    def ending_in(self, endings: Sequence[str]) -> Bools:
        """For each form, whether it has one of these endings."""
        return np.fromiter(map(str.endswith, self.tokens.forms, repeat(tuple(endings))), bool)

    def listed(self, *lists: str) -> Bools:
        """For each form, whether it is in any of these lists of words."""
        return self.tokens.among(_as_set(lists))

    def count(self, chosen: Bools) -> Ints:
        """For each form, how many of its tokens are chosen."""
        return np.bincount(self.form[chosen], minlength=len(self.uses))


def count_pairs(stem: Ints, runs_on: Bools) -> Ints:
    """At each token that `runs_on`, the count of its pair of stems. Elsewhere, and in one entry for the end, 0."""
    second = np.flatnonzero(runs_on)
    _, pair, counts = np.unique((stem[second - 1] << 32) + stem[second], return_inverse=True, return_counts=True)
    uses = np.zeros(len(stem) + 1, np.int64)
    uses[second] = counts[pair]
    return uses


@lru_cache(64)
def _as_set(lists: tuple[str, ...]) -> frozenset[str]:
    return frozenset(" ".join(lists).casefold().split())


def _is_compound(word: str) -> bool:
    if len(word) > LONGEST_WORD or not COMPOUND.fullmatch(word):
        return False
    return word.isascii() or not UNSPACED_LETTER.search(word)
