"""Counting how ordinary words are used, in speech and in titles."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from segmenter.arrays import WEIGHT_STEP, Bools, Floats, Ints, number
from segmenter.chapters.titles.glossary import CUE_WINDOWS, USAGES, Glossary, count_usages, endings, stand_ins
from segmenter.chapters.titles.subjects import Subjects
from segmenter.features.table import Table
from segmenter.training.logistic import fit_logistic
from segmenter.training.titles.examples import Example, Level

# An ordinary word is written in lower case in this many series. A name is not.
_LEAST_SERIES = 3
_LEAST_LOWER_CASE = 0.7
_LEAST_PROPER_SHARE = 0.01
_FEWEST_WORDS_AN_ENDING = 25
_CUE_WORDS = 500
_CUE_PENALTY = 30.0
_COUNTED = (*USAGES, "uses", "in_title", "expected", "form_in_title", "ends_phrase")
_NO_TRAITS = Table((), np.zeros((0, 0), np.float32))


def in_title(subjects: Subjects, level: Level) -> tuple[Bools, Bools]:
    """Whether each subject's chapter has a title to learn, and whether that holds the subject."""
    chapters = len(level.edges)
    wanted = [stem * chapters + chapter for chapter, target in level.targets.items() for stem in target.stems]
    return np.isin(subjects.chapter, list(level.targets)), np.isin(subjects.stem * chapters + subjects.chapter, wanted)


class WordCounts:
    """Each meeting's counts, from which a glossary of any of the meetings is quickly made."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self._examples = examples
        numbers, self._forms = number(form for example in examples for form in example.talk.tokens.forms)
        self._numbers = np.split(numbers, np.cumsum([len(example.talk.uses) for example in examples])[:-1])
        self._counts, self._mentions = zip(*map(_count, examples), strict=True)

    def glossary(self, chosen: Sequence[int]) -> Glossary:
        total = np.zeros((len(_COUNTED), len(self._forms)))
        for index in chosen:
            total[:, self._numbers[index]] += self._counts[index]
        spread, ordinary = self._spread(chosen), self._ordinary(chosen)
        words = sorted(np.flatnonzero(ordinary).tolist(), key=self._forms.__getitem__)
        sharing: dict[str, list[int]] = defaultdict(list)
        for rare in np.flatnonzero(~ordinary & (total[_COUNTED.index("uses")] > 0)).tolist():
            for ending in endings(self._forms[rare]):
                sharing[ending].append(rare)
        kept = sorted({"-", *(ending for ending, forms in sharing.items() if len(forms) >= _FEWEST_WORDS_AN_ENDING)})
        # Damped, so that one frequent word, such as a product's name, does not dominate its ending.
        damped = total / np.sqrt(np.maximum(total[_COUNTED.index("uses")], 1))
        columns = np.column_stack([total[:, words], *(damped[:, sharing[ending]].sum(axis=1) for ending in kept)])
        entries = [*(self._forms[word] for word in words), *kept]
        place = {entry: index for index, entry in enumerate(entries)}
        like = [next(place[e] for e in stand_ins(entry) if e in place) for entry in entries]
        traits = _traits(dict(zip(_COUNTED, columns, strict=True)), np.array(like))
        traits["spread"] = np.append(spread[words], np.zeros(len(kept)))
        traits |= self._cues(chosen, np.array(words, np.int64), traits["spread"])
        values = np.round(np.array(list(traits.values())) / (4 * WEIGHT_STEP)) * 4 * WEIGHT_STEP
        return Glossary(entries, Table(tuple(traits), values.astype(np.float32)))

    def _spread(self, chosen: Sequence[int]) -> Floats:
        """The share of meetings that use each form, with no corpus or series counting for its full size."""
        sizes = Counter((self._examples[index].corpus, self._examples[index].series) for index in chosen)
        weights = [sizes[self._examples[index].corpus, self._examples[index].series] ** -0.5 for index in chosen]
        spread = np.zeros(len(self._forms))
        for index, weight in zip(chosen, weights, strict=True):
            spread[self._numbers[index]] += weight / sum(weights)
        return spread

    def _ordinary(self, chosen: Sequence[int]) -> Bools:
        lower, inside, named = np.zeros((3, len(self._forms)))
        in_series: dict[tuple[str, str], list[Ints]] = defaultdict(list)
        for index in chosen:
            example, numbers = self._examples[index], self._numbers[index]
            talk = example.talk
            named[numbers] += talk.in_speaker_name
            # A transcript with hardly a capital cannot tell a word from a name.
            if talk.proper[talk.content].mean() >= _LEAST_PROPER_SHARE:
                seen = talk.count(talk.inside_sentence) > 0
                inside[numbers] += seen
                lower[numbers] += seen * (1 - talk.capital_share)
                in_series[example.corpus, example.series].append(numbers[seen & (talk.capital_share < 0.5)])
        series = np.zeros(len(self._forms))
        for found in in_series.values():
            series[np.concatenate(found)] += 1
        is_word = np.array([form.replace("'", "").isalpha() for form in self._forms])
        is_lower = lower >= np.where(named, 0.9, _LEAST_LOWER_CASE) * inside
        return (series >= _LEAST_SERIES) & is_lower & is_word

    def _cues(self, chosen: Sequence[int], words: Ints, spread: Floats) -> dict[str, Floats]:
        """Weights for the commonest words, by where they stand around a subject's first use."""
        common = np.argsort(-spread[: len(words)], kind="stable")[:_CUE_WORDS]
        column = np.full(len(self._forms), len(common))
        column[words[common]] = np.arange(len(common))
        around = np.concatenate([column[self._numbers[i]][self._mentions[i][0]] for i in chosen])
        target, start = (np.concatenate([self._mentions[index][part] for index in chosen]) for part in (1, 2))
        window = np.repeat(np.arange(len(CUE_WINDOWS)), [stop - first for first, stop in CUE_WINDOWS.values()])
        width = len(common) + 1
        layout = ((around + window * width).ravel(), np.arange(len(around) + 1) * len(window))
        rows = csr_array((np.ones(around.size), *layout), (len(around), len(CUE_WINDOWS) * width))
        weights = fit_logistic(rows, target[:, None], start[:, None], _CUE_PENALTY).reshape(len(CUE_WINDOWS), width)
        cues = np.zeros((len(CUE_WINDOWS), len(spread)))
        cues[:, common] = weights[:, :-1] - weights[:, -1:]
        return dict(zip(CUE_WINDOWS, cues, strict=True))


def _traits(counts: dict[str, Floats], like: Ints) -> dict[str, Floats]:
    """Each entry's rates, smoothed towards those of the entry at `like`, which stands in for it."""

    def rate(name: str, among: str, trust: float) -> Floats:
        overall = (counts[name].sum() + 1) / (counts[among].sum() + 2)
        own = (counts[name] + trust * overall) / (counts[among] + trust)
        return (counts[name] + trust * own[like]) / (counts[among] + trust)

    return {name: rate(name, "uses", 3) for name in USAGES} | {
        "title_lift": rate("in_title", "expected", 2),
        "form_lift": rate("form_in_title", "expected", 1),
        "title_end": rate("ends_phrase", "form_in_title", 2),
    }


def _count(example: Example) -> tuple[Floats, tuple[Ints, Floats, Floats]]:
    """A row for each of `_COUNTED`, with a column for each form; and the cases for `WordCounts._cues`.

    A case is a subject's first use: the forms around it, whether the title holds it, and the prior log-odds of that.
    """
    talk = example.talk
    titled, expected, form_in_title, ends_phrase = np.zeros((4, len(talk.uses)))
    offsets = np.concatenate([np.arange(*window) for window in CUE_WINDOWS.values()])
    mentions = []
    for level in example.levels:
        subjects = Subjects(talk, _NO_TRAITS, level.edges)
        taught, wanted = in_title(subjects, level)
        # A rough chance from counts alone, so that words get credit only for what counts do not show.
        odds = 2.3 * np.log(subjects.count) - 0.9 * np.log(subjects.in_meeting) - 1.8
        odds -= 0.45 * np.log(subjects.first - subjects.start + 10.0)
        share = np.repeat(taught / subjects.count, subjects.count)
        titled += np.bincount(subjects.forms, share * np.repeat(wanted, subjects.count), len(titled))
        expected += np.bincount(subjects.forms, share / np.repeat(1 + np.exp(-odds), subjects.count), len(titled))
        for target in level.targets.values():
            for form, ends in zip(target.forms, target.ends, strict=True):
                form_in_title[form] += form >= 0
                ends_phrase[form] += form >= 0 and ends
        around = talk.form[np.clip(subjects.first[taught, None] + offsets, 0, len(talk) - 1)]
        mentions.append((around.astype(np.int32), 1.0 * wanted[taught], odds[taught]))
    counts = np.vstack((count_usages(talk), talk.uses, titled, expected, form_in_title, ends_phrase))
    forms, targets, starts = map(np.concatenate, zip(*mentions, strict=True))
    return counts.astype(np.float32), (forms, targets, starts)
