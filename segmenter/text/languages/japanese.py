"""Japanese. Its scripts stand in for a dictionary: kanji and katakana carry the content, and hiragana the grammar."""

from collections.abc import Sequence

import regex

from segmenter.text.languages.defining import define
from segmenter.text.languages.language import TitleStyle
from segmenter.text.languages.notation import read_cues
from segmenter.text.tokenisers import Unspaced

_CUES = """
this: この これ こちら; that: その それ; of: の; to: に へ; in: で; and: と そして それで; or: または; from: から
about: について ついて; but: でも しかし けど けれども ただ; because: ので なぜなら; so: では じゃあ
therefore: だから ですから; alright: それでは さて; then: それから; now: 今; also: も また; not: ない ません
is: です は が; was: でした ました; very: とても 非常; really: 本当; actually: やっぱり やはり 実際
like: という みたいな なんか; just: ちょっと; i: 私 僕; we: 我々; think: 思; say: 言; what: 何; how: どう; why: なぜ
yeah: うん ええ; okay: はい; right: ですね そうですね ね; exactly: なるほど; um: えーと えっと えー あの あのー まあ
thanks: ありがとう; sorry: すみません; please: ください 願; hello: こんにちは おはよう こんばんは
everybody: 皆 皆様 みなさん; next: 次 続 つぎに; first: まず 最初; last: 最後; speaking: ところで; let's: ましょう
moving: 移; start: 始 開始; agenda: 議題 議事 日程 アジェンダ; item: 議案 項目; topic: テーマ 話題; question: 質問
comments: 意見 コメント; opposed: 異議; discussion: 議論; presentation: 発表 説明; introduction: 紹介; report: 報告
meeting: 会議; ask: 伺; finish: 終 終了; end: 以上; example: 例; today: 今日 本日; thing: こと もの; screen: 画面
microphone: マイク; hear: 聞; waiting: 待; steps: 今後
"""

_PHRASES = {
    "transition": """
        次に, 次の, 次は, 続いて, 続きまして, それでは, さて, ところで, 最後に, まず, 移ります, もう一つ, もう一点
    """,
    "agenda": "議題, 議案, 日程, アジェンダ, テーマ, 話題, について",
    "closing": "以上です, 以上で, ありがとうございました, よろしいでしょうか, 他に, ほかに, 異議, 終わります",
    "handover": "お願いします, お願いいたします, どうぞ, いかがでしょうか",
    "presenting": "報告, 説明, 紹介, 発表, 共有, 先週, 今週",
    "marker": "はい では/じゃあ/それでは, では, じゃあ",
    "reply": "でも, なぜなら, 例えば, つまり, そうですね, 確かに",
}

_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_LETTER = regex.compile(r"\p{L}")
_HIRAGANA = regex.compile(r"[\p{Hiragana}ー]+")
# Inside a run of hiragana, a shorter cue is as often a part of some other word.
_LONG_CUES = "|".join(
    sorted((cue for cue in read_cues(_CUES) if len(cue) > 2 and _HIRAGANA.fullmatch(cue)), key=len, reverse=True)
)
# Most words in kanji have two, and a longer run is a compound of them.
_WORD = regex.compile(
    rf"{_LONG_CUES}|\p{{Hiragana}}(?:(?!{_LONG_CUES})[\p{{Hiragana}}ー]){{0,9}}|[\p{{Katakana}}ー]+"
    r"|\p{Han}{1,3}+(?!\p{Han})|\p{Han}{2}|."
)


def _is_japanese(text: str) -> bool:
    return 5 * len(_KANA.findall(text)) > len(_LETTER.findall(text))


def _cut(run: str) -> Sequence[str]:
    words: list[str] = _WORD.findall(run)
    return words


def _is_grammar(form: str) -> bool:
    return _HIRAGANA.fullmatch(form) is not None


def _is_noun(form: str) -> bool:
    """A kanji by itself is usually the stem of a verb or an adjective."""
    return len(form) > 1


_TITLES = TitleStyle(
    conjunction="と",
    links=("の", "と"),
    stock_titles={
        "opening": (
            ("開会と議題の確認", "agenda"),
            ("挨拶と紹介", "introduction"),
            ("開会の挨拶", ""),
            ("はじめに", ""),
        ),
        "closing": (("今後の予定とまとめ", "steps"), ("まとめ", ""), ("閉会の挨拶", "")),
        "chatter": (("参加者待ち", "waiting"), ("準備と雑談", "microphone screen"), ("雑談", ""), ("雑談の続き", "")),
    },
    is_noun=_is_noun,
    vague="自分 場合 部分 意味 感じ 状況 必要 時間 問題 今回 一番 結構 全部 一緒 色々 人達 本来",
    offices="先生 教授 社長 部長 課長 議員 委員 氏 様 さん",
    name_first=True,
    unfit="クソ 畜生 拍手",
)

LANGUAGE = define(
    "ja",
    cues=_CUES,
    phrases=_PHRASES,
    opening_words="開会 挨拶",
    is_stop_word=_is_grammar,
    tokeniser=Unspaced("japanese", _cut),
    is_script=_is_japanese,
    titles=_TITLES,
)
