"""The shapes of what callers send and get back. The OpenAPI document is generated from them."""

from itertools import islice
from typing import Annotated, Any, Literal, NotRequired

from pydantic import (
    BaseModel,
    ConfigDict,
    Discriminator,
    Field,
    GetPydanticSchema,
    Strict,
    Tag,
    ValidationError,
    model_validator,
)
from pydantic_core import core_schema
from typing_extensions import TypedDict

from segmenter.errors import Notice, from_validation
from segmenter.method_names import LLM_METHOD, METHODS
from segmenter.method_names import MethodName as MethodName

TimeUnit = Literal["s", "ms"]
TitleSource = Literal["phrases", "llm", "none"]
TitleOrigin = Literal["phrases", "stock", "llm", "agenda", "pin"]
Kind = Literal["topic", "opening", "closing", "chatter"]

# Wide enough for epoch milliseconds, and narrow enough that sums of times stay finite.
LARGEST_TIME = 1e14
# Speakers and ids are repeated in the answer, which must not outgrow the request.
LONGEST_LABEL = 500
MOST_PINS = 2000
MOST_AGENDA_ITEMS = 200
_SOME = Field(max_length=10_000, fail_fast=True)

Time = Annotated[float, Field(strict=True, allow_inf_nan=False, ge=-LARGEST_TIME, le=LARGEST_TIME)]
Text = Annotated[str, Strict()]
Label = Annotated[
    str | int,
    GetPydanticSchema(
        lambda *_: core_schema.union_schema(
            [core_schema.str_schema(strict=True, max_length=LONGEST_LABEL), core_schema.int_schema(strict=True)],
            custom_error_type="label_type",
            custom_error_message=f"Send an integer, or a string of up to {LONGEST_LABEL} characters",
        )
    ),
]


class Word(TypedDict, total=False):
    """One timed word. `word` is accepted for `text`."""

    text: Text | None
    word: Text | None
    start: Time | None
    end: Time | None


def _kind_of_words(words: Any) -> str | None:
    if isinstance(words, str):
        return "<text>"
    if isinstance(words, list):
        return "<timed>" if words and isinstance(words[0], dict) else "<list>"
    return None


Words = Annotated[
    Annotated[Text, Tag("<text>")]
    | Annotated[list[Text], Field(fail_fast=True), Tag("<list>")]
    | Annotated[list[Word], Field(fail_fast=True), Tag("<timed>")],
    Discriminator(
        _kind_of_words,
        custom_error_type="words_type",
        custom_error_message="Send a string, a list of strings, or a list of {text, start, end}",
    ),
    # An empty list fits two branches, which the `oneOf` that a discriminator implies would forbid.
    Field(json_schema_extra=lambda schema: _any_of(schema)),
]


def _any_of(schema: dict[str, Any]) -> None:
    if "oneOf" in schema:
        schema["anyOf"] = schema.pop("oneOf")


class Turn(TypedDict, total=False):
    """One stretch of speech. It needs `words` or `text`; null means absent, and other keys are ignored."""

    id: Label | None
    speaker: Label | None
    start: Time | None
    end: Time | None
    words: Words | None
    text: Text | None


Turns = Annotated[list[Turn], Field(fail_fast=True)]


Count = Annotated[int, Field(strict=True, ge=0, le=2**31)]
Hash = Annotated[Text, Field(max_length=32)]
Title = Annotated[Text, Field(max_length=LONGEST_LABEL)]
Paragraph = Annotated[Text, Field(max_length=5000)]


class Decision(TypedDict):
    """What the meeting settled, and the turn in which that was said."""

    text: Paragraph
    turn: Count
    time: Time | None


class Action(Decision):
    """Work that was taken on, and by whom, if that was said."""

    owner: Title | None


class _Closed(BaseModel):
    # Built when first used, so that a command starts fast.
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _few_keys(cls, given: Any) -> Any:
        """Any more keys than there are fields must hold an unknown one, and each would cost an error."""
        return dict(islice(given.items(), 2 * len(cls.model_fields))) if isinstance(given, dict) else given


class Pin(_Closed):
    """A boundary of the caller's: before word `word` of turn `turn`, or at `time`, in seconds."""

    turn: Count | None = None
    word: Count | None = None
    time: Time | None = None
    title: Title | None = None
    agenda_item: Count | None = Field(
        default=None, description="Files the chapter under this item. Null is none; leave it out for us to choose."
    )


class FinalPart(_Closed):
    """What was written of a final chapter's subtopic, and the place at which that starts."""

    turn: Count
    word: Count
    title: Title | None
    title_source: TitleOrigin | None = None
    title_confidence: Annotated[float, Field(ge=0, le=1)] | None = None
    summary: Paragraph | None = None


class FinalChapter(FinalPart):
    """A chapter that will not change, and the place at which it ends."""

    time: Time | None
    agenda_item: Count | None
    # Hashes of its item's wording and of the words around its end. Version 0.2 wrote neither.
    item_check: Hash | None = None
    word_checks: Annotated[list[Hash], Field(max_length=3)] = []
    kind: Kind | None = None
    decisions: Annotated[list[Decision], _SOME] = []
    actions: Annotated[list[Action], _SOME] = []
    subtopics: Annotated[list[FinalPart], _SOME] = []


class Live(_Closed):
    """What is settled of a meeting that is still going on. Send it back as it came."""

    chapters: Annotated[list[FinalChapter], Field(max_length=MOST_PINS, fail_fast=True)]
    check: Hash


def _kind_of_live(live: Any) -> str:
    return "<first>" if isinstance(live, bool) else "<later>"


Pins = Annotated[list[Pin], Field(max_length=MOST_PINS, fail_fast=True)]
Agenda = Annotated[list[Title], Field(max_length=MOST_AGENDA_ITEMS, fail_fast=True)]
LiveOption = Annotated[Annotated[bool, Tag("<first>")] | Annotated[Live, Tag("<later>")], Discriminator(_kind_of_live)]


class QueryOptions(_Closed):
    """The options that a query string can hold."""

    model_config = ConfigDict(allow_inf_nan=False)

    method: MethodName | None = Field(
        default=None, description=" ".join(f"`{name}`: {entry.about}." for name, entry in METHODS.items())
    )
    segments: int | None = Field(
        default=None, ge=1, description="Exactly this many top-level segments, whatever `threshold` says."
    )
    threshold: float | None = Field(
        default=None, ge=0, le=1, description="The least `confidence` for a boundary; lower gives more."
    )
    min_seconds: float | None = Field(default=None, ge=0, description="The shortest top-level segment.")
    max_seconds: float | None = Field(
        default=None, gt=0, description="The longest top-level segment, where a break allows it."
    )
    agenda: Agenda | None = Field(default=None, description="The items, in the planned order.")
    subtopics: bool | None = Field(default=None, description="Also find level-2 boundaries (`rules` and `llm` only).")
    split_turns: bool | None = Field(
        default=None, description="Also consider sentence starts inside long turns. On for chapter files, unless false."
    )
    explain: bool | None = Field(
        default=None, description="Add `why` and `reasons` to each boundary and `cohesion` to each break."
    )
    time_unit: TimeUnit | None = Field(
        default=None, description="The unit of the times sent. Answers are always in seconds."
    )
    titles: TitleSource | None = Field(
        default=None,
        description="`phrases`: built in, and the default but for the method `llm`. `llm`: titles and summaries from "
        "the operator's language model. `none`: no titles or keywords.",
    )
    language: Annotated[Text, Field(max_length=35)] | None = Field(
        default=None, description="An ISO 639-1 code such as `de`, with a region if you like. Recognised if absent."
    )
    minutes: bool | None = Field(
        default=None, description="The language model also lists decisions and actions, and sums up the meeting."
    )
    context: Annotated[Text, Field(max_length=2000)] | None = Field(
        default=None, description="For the language model: the kind of meeting, and how names and terms are spelt."
    )

    @property
    def llm_option(self) -> str | None:
        """The first option that needs a language model."""
        needs = {"method": self.method == LLM_METHOD, "titles": self.titles == "llm", "minutes": self.minutes}
        return next((name for name, is_needed in needs.items() if is_needed), None)


class Options(QueryOptions):
    """How to segment. Null means the default."""

    pinned: Pins | None = Field(default=None, description="Boundaries and titles to keep exactly.")
    live: LiveOption | None = Field(
        default=None, description="True for a meeting's first request; afterwards the last answer's `live`."
    )
    ended: bool | None = Field(default=None, description="With `live`: the meeting is over, so all is final.")


class OptionValues(TypedDict, total=False):
    """`Options` as keyword arguments."""

    method: MethodName | None
    segments: int | None
    threshold: float | None
    min_seconds: float | None
    max_seconds: float | None
    pinned: list[dict[str, Any]] | None
    agenda: list[str] | None
    live: bool | dict[str, Any] | None
    ended: bool | None
    subtopics: bool | None
    split_turns: bool | None
    explain: bool | None
    time_unit: TimeUnit | None
    titles: TitleSource | None
    language: str | None
    minutes: bool | None
    context: str | None


def check_options(options: Any, *, strict: bool = False) -> Options:
    try:
        return Options.model_validate(options, strict=strict)
    except ValidationError as error:
        raise from_validation(error, ["options"]) from None


class Break(TypedDict):
    """The place just before word `word` of the caller's turn `turn`."""

    turn: int
    word: int
    time: float | None
    probability: float
    confidence: float
    cohesion: NotRequired[float]


class Reason(TypedDict):
    """A rule that spoke for a boundary."""

    rule: str
    weight: float


class Boundary(TypedDict):
    """A break at which a topic (level 1) or a subtopic (level 2) begins."""

    turn: int
    word: int
    id: str | int | None
    time: float | None
    probability: float
    confidence: float
    level: int
    reasons: NotRequired[list[Reason]]
    why: NotRequired[list[str]]


class Segment(TypedDict):
    """One topic. `subtopics` is empty or tiles it."""

    start: float | None
    end: float | None
    turns: list[int]
    speakers: list[str]
    kind: Kind
    title: str | None
    title_source: TitleOrigin | None
    title_confidence: float | None
    summary: str | None
    keywords: list[str]
    subtopics: list["Segment"]
    agenda_item: NotRequired[int | None]
    final: NotRequired[bool]
    decisions: NotRequired[list[Decision]]
    actions: NotRequired[list[Action]]


class ItemTime(TypedDict):
    """An entry of the agenda as it was sent, the talk that was found on it, and the chance that it was discussed."""

    item: str
    seconds: float
    confidence: float


class ModelUsed(TypedDict):
    """The same request gives the same answer for the same version."""

    method: MethodName
    version: str


class Result(TypedDict):
    """A segmented meeting."""

    breaks: list[Break]
    boundaries: list[Boundary]
    segments: list[Segment]
    language: str
    model: ModelUsed
    warnings: list[Notice]
    agenda: NotRequired[list[ItemTime]]
    live: NotRequired[dict[str, Any]]
    summary: NotRequired[str | None]


class FileResult(Result):
    """A segmented file, with its format and the turns that were read from it."""

    format: str
    turns: list[Turn]


class EditedNote(TypedDict):
    """A decision or an action."""

    text: Paragraph
    time: NotRequired[Time | None]
    owner: NotRequired[Title | None]


class EditedPart(TypedDict, total=False):
    """A subtopic of an answer, or one like it. Other keys are ignored."""

    start: Time | None
    end: Time | None
    title: Title | None
    summary: Paragraph | None


class EditedSegment(EditedPart, total=False):
    """A segment of an answer, or one like it. Other keys are ignored."""

    subtopics: Annotated[list[EditedPart], _SOME] | None
    decisions: Annotated[list[EditedNote], _SOME] | None
    actions: Annotated[list[EditedNote], _SOME] | None


class Edited(TypedDict):
    """Segments in order. Only `markdown` can do without their times, and it alone shows minutes."""

    segments: Annotated[list[EditedSegment], Field(min_length=1), _SOME]
    summary: NotRequired[Paragraph | None]
    # Of the headings of minutes.
    language: NotRequired[Title | None]


class Defaults(TypedDict):
    """`rules` lowers its threshold for a meeting whose evidence is thin. Null is one that only the meeting decides."""

    threshold: float | None
    min_seconds: float


class MethodDescription(TypedDict):
    """One method."""

    version: str
    defaults: Defaults
    rules: list[Reason]


class Description(TypedDict):
    """The methods, the values of the option `titles` that are available, and the limits."""

    default_method: MethodName
    methods: dict[MethodName, MethodDescription]
    titles: list[TitleSource]
    limits: dict[str, int]
