"""The paper's figures beside ours."""

from collections import Counter
from collections.abc import Mapping, Sequence

from scipy.stats import ttest_rel

from segmenter.datasets.labelled import Labelled
from segmenter.evaluation.markdown import markdown_table, table_of, with_interval
from segmenter.evaluation.reproduction.experiments import ALL_FEATURES, Results, System
from segmenter.features.openers import CONTINUING
from segmenter.features.registry import Feature
from segmenter.methods.base import Method
from segmenter.methods.paper import PaperMethod
from segmenter.metrics import summarise
from segmenter.training.paper.cue_words import significant_openers
from segmenter.training.paper.fitting import prepare_examples

# Pk / WindowDiff in Galley et al. (2003).
PUBLISHED_CHOI = {
    ("C99", True): "11.19 / 13.86",
    ("U00", True): "8.77 / 9.44",
    ("LCseg", True): "8.69 / 9.42",
    ("C99", False): "12.07 / 14.57",
    ("U00", False): "9.76 / 10.32",
    ("LCseg", False): "10.49 / 11.37",
}
PUBLISHED_ICSI = {
    ("C99", True): "33.79 / 37.25",
    ("U00", True): "31.99 / 34.49",
    ("LCseg", True): "26.37 / 29.40",
    ("C99", False): "47.42 / 58.08",
    ("U00", False): "37.39 / 40.43",
    ("LCseg", False): "31.91 / 35.88",
    (ALL_FEATURES, False): "23.00 / 25.47",
}
_PUBLISHED_WINDOWS = {
    "opening_cues": "5 s, both",
    "continuing_cues": "5 s, both",
    "gaps": "30 s, left",
    "overlap": "30 s, right",
    "activity_change": "5 s, both",
    "lowest_cohesion": "30 s, both",
    "lcseg_probability": "30 s, both",
}
_PUBLISHED_CUES = {
    **dict.fromkeys(("okay", "anyway", "alright", "but", "so", "and"), "kept"),
    **dict.fromkeys(("shall", "we're", "let's", "should", "good"), "dropped"),
}
_CUES_LISTED = 12


def results_table(protocols: Mapping[str, Results], published: Mapping[System, str]) -> str:
    """The first protocol in full, with the Pk of the others beside it.

    Each system is tested against LCseg, or against all the features where those were run.
    """
    (title, main), *others = protocols.items()
    rows = []
    for system in sorted(main, key=lambda system: not system[1]):
        (name, known), summary = system, summarise(main[system])
        best = ALL_FEATURES if (ALL_FEATURES, known) in main else "LCseg"
        pks = ([tally.pk for tally in main[each]] for each in ((best, known), system))
        row = {
            "Count": "known" if known else "unknown",
            "System": name,
            "Paper: Pk / WD": published.get(system, ""),
            f"Pk, {title}": with_interval(main[system], "pk", 1),
            "WD": f"{summary.window_diff:.1f}",
            "F1": f"{summary.f1:.2f}",
            "Count ratio": f"{summary.count_ratio:.2f}",
            "p": "" if name == best else f"{ttest_rel(*pks, alternative='less').pvalue:.2g}",
        }
        rows.append(row | {f"Pk, {t}": with_interval(r[system], "pk", 1) if system in r else "" for t, r in others})
    return table_of(rows)


def brief_table(results: Results, published: Mapping[System, str]) -> str:
    """Only the systems that the paper reports, and the no-boundary baseline."""
    rows = []
    for system in (*published, ("No boundaries", False)):
        ours = with_interval(results[system], "pk", 1), f"{summarise(results[system]).window_diff:.1f}"
        rows.append((system[0] + ", count known" * system[1], published.get(system, ""), *ours))
    return markdown_table(("System", "Paper: Pk / WD", "Pk", "WD"), rows)


def sizes_table(protocols: Mapping[str, Sequence[Labelled]]) -> str:
    rows: list[tuple[object, ...]] = [("the paper", 770, 7.5)]
    for title, meetings in protocols.items():
        breaks = sum(len(meeting.transcript) - 1 for meeting in meetings) / len(meetings)
        segments = sum(len(meeting.reference().units) + 1 for meeting in meetings) / len(meetings)
        rows.append((title, f"{breaks:.0f}", f"{segments:.1f}"))
    return markdown_table(("Protocol", "Breaks a meeting", "Segments a meeting"), rows)


def cue_table(meetings: Sequence[Labelled], models: Sequence[Method]) -> str:
    significant = significant_openers(prepare_examples(meetings))
    recipes = [model.recipe for model in models]
    kept = Counter(word for recipe in recipes for word in (*recipe.cue_words, *recipe.phrases[CONTINUING]))
    rows = []
    for word in dict.fromkeys([*list(significant)[:_CUES_LISTED], *_PUBLISHED_CUES, *kept]):
        opener = significant.get(word)
        ours = (f"{opener.chi_squared:.1f}", "commoner" if opener.favoured else "rarer") if opener else ("", "")
        rows.append((word, _PUBLISHED_CUES.get(word, ""), *ours, kept[word]))
    header = ("Word", "Paper", "Our χ², if significant", "At boundaries", f"Folds of {len(models)} that keep it")
    return markdown_table(header, rows)


def window_table(models: Sequence[Method]) -> str:
    rows = []
    used = [Feature.named(n) for model in models if isinstance(model, PaperMethod) for n in model.rules.rows]
    for signal, published in _PUBLISHED_WINDOWS.items():
        commonest = Counter(feature for feature in used if feature.signal == signal).most_common(1)
        ours = [(f"{feature.size} s, {feature.side}", folds) for feature, folds in commonest] or [("in no rule", 0)]
        rows.append((f"`{signal}`", published, *ours[0]))
    return markdown_table(("Signal", "Paper", "Ours", f"Folds of {len(models)} whose rules use it"), rows)
