"""The methods by name. The options, the flags and the loading of models all follow from this one list."""

from typing import TYPE_CHECKING, Literal, NamedTuple


class Entry(NamedTuple):
    about: str
    # The class that scores the breaks, as `module:name`. It is imported when the method is first used.
    scorer: str | None = None
    # Whether it has a model file.
    is_trained: bool = False


DEFAULT_METHOD = "rules"
# It has no scorer: it starts from the default method's scores, and falls back on them.
LLM_METHOD = "llm"
METHODS = {
    DEFAULT_METHOD: Entry("the default, and the best built in", "segmenter.methods.rules.method:RulesMethod", True),
    "paper": Entry("C4.5rules", "segmenter.methods.paper:PaperMethod", True),
    "lcseg": Entry("cohesion alone", "segmenter.methods.lcseg:LcsegMethod"),
    LLM_METHOD: Entry("the operator's language model"),
}

if TYPE_CHECKING:
    MethodName = str
    TrainedName = str
else:
    MethodName = Literal[tuple(METHODS)]
    TrainedName = Literal[tuple(name for name, entry in METHODS.items() if entry.is_trained)]
