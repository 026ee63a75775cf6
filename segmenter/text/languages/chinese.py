"""Chinese. Traditional characters are read as simplified ones, and jieba finds the words."""

from collections.abc import Callable, Sequence
from functools import cache

import regex

from segmenter.text.languages.defining import define
from segmenter.text.languages.language import TitleStyle
from segmenter.text.tokenisers import Unspaced

_CUES = """
this: 这 这个 这种 这项 这次 此; that: 那个 那种; these: 这些; those: 那些; a: 一个 一种 个; some: 一些 有些 几个
every: 每 每个 各; any: 任何; all: 都 所有 全部; of: 的 之; i: 我; we: 我们 咱们; you: 你 您 你们; he: 他; she: 她
it: 它; they: 他们 她们 它们; myself: 自己; people: 人 人们; and: 和 跟 与 及 以及 而且 并且 然后; or: 或 或者 还是 或是
but: 但 但是 可是 不过 而; because: 因为 由于; if: 如果 假如 的话; although: 虽然; so: 那 那么; therefore: 所以 因此
then: 之后 以后 后来; now: 现在; currently: 目前; also: 也 还 同时; again: 再 又; still: 仍然 依然; already: 已经 了
only: 只 只是 只有; just: 就 才; even: 甚至; not: 不 没 没有 不是; can't: 不能; won't: 不会; always: 一直 总是
very: 很 非常 特别 蛮 挺; really: 真的 确实 真正; actually: 其实 实际上 事实上; maybe: 可能 也许
definitely: 当然 一定 肯定; basically: 基本上; pretty: 比较; like: 就是 像 这样 这么 就是说; here: 这里 这边
there: 那里 那边; more: 更 更多 更加; most: 最; lot: 很多 许多 多; bit: 一点 有点 一下; in: 在 里 里面 中 当中
on: 上 上面; to: 到 给 向; for: 为 为了; from: 从; by: 被 把; through: 通过 透过; before: 之前 以前; between: 之间
about: 关于 有关; regarding: 对于 针对 至于; is: 是; have: 有; will: 会 将; can: 可以 能 能够; should: 应该; must: 必须
need: 需要 要; want: 想 想要; hope: 希望; do: 做; go: 去; come: 来; make: 让; use: 用; say: 说 讲; think: 觉得 认为 相信
know: 知道; see: 看到; look: 看 看看; what: 什么 哪些; how: 怎么 如何 怎样 怎么样; why: 为什么; who: 谁; when: 时候
where: 哪里; which: 哪个; yeah: 对 嗯; yes: 是的 对的; exactly: 没错; okay: ok okay 好; alright: 好的 好了
right: 对吧 对不对 是不是 吧; great: 很好 太好了; uh: 呃 啊 呢 嘛; oh: 哦 喔 哎; anyway: 总之 反正
thanks: 谢谢 多谢 谢谢您; thank: 感谢 非常感谢 谢谢你; sorry: 抱歉 对不起 不好意思; hello: 你好 您好 大家好 早安 午安
bye: 再见 拜拜; welcome: 欢迎; everybody: 各位 大家; mr: 先生; mrs: 女士 小姐
next: 接下来 下面 接着 下一个 下个 下一位 下一; first: 首先 第一 第一个 先; second: 第二 第二个 其次; third: 第三 第三个
last: 最后; another: 另外 另一个 再来 还有; other: 其他 其它 别的; one: 一; two: 两个 两 二; three: 三 三个; new: 新
agenda: 议程; item: 议案 环节 事项; topic: 话题 议题 主题; question: 问题 提问; questions: 疑问; comments: 意见 补充
answer: 回答 回应; opposed: 异议 弃权; start: 开始; moving: 进入; continue: 继续; back: 回到; speaking: 说到 谈到
talk: 聊 谈 聊聊 谈谈 聊一聊 谈一谈; discuss: 讨论 探讨; presentation: 演讲 汇报 简报; present: 分享
introduction: 介绍 自我介绍; update: 进展; report: 报告; slides: 幻灯片 投影片 ppt; meeting: 会议; ask: 请问 请教 问
shall: 请 有请; mentioned: 提到 刚才 刚刚; finish: 结束; end: 以上; steps: 下一步
example: 比如 比如说 例如 譬如 譬如说 例子; thing: 事情 事; stuff: 东西; time: 时间; today: 今天; year: 年 今年 去年
minutes: 分钟; important: 重要; interesting: 有趣 有意思; brief: 简单; screen: 屏幕 萤幕; hear: 听到 听得到 听见
microphone: 麦克风 话筒; waiting: 稍等 等待
thank+you: 谢谢+大家; the+next: 下+一个; like+to: 想+请 想+问 想+请问 想+请教; let's+go: 我们+来; over+to: 时间+交给
"""

_PHRASES = {
    "transition": """
        接下来, 下面, 接着, 再来, 紧接着, 下一个, 下一位, 下一项, 下一题, 我们进入, 现在进入, 进入到, 现在进行, 我们来看
        第一个问题, 第二个问题, 第三个问题, 最后一个, 另外一个, 另一个问题, 还有一个问题, 换个话题, 第二部分, 第三部分
        第二个, 第三个, 第四个, 首先, 其次, 最后, 说到, 谈到, 回到, 顺便, 我们先, 我们继续, 我们开始, 现在开始, 我们聊
        我们再
    """,
    "agenda": """
        议程, 议题, 话题, 主题, 环节, 议案, 事项, 讨论一下, 想问, 想请, 请问, 请教, 聊一聊, 聊一下, 谈一谈, 临时动议
    """,
    "closing": """
        谢谢, 谢谢大家, 感谢, 非常感谢, 以上, 就这些, 就到这里, 到这里, 到此, 有没有问题, 还有什么, 其他问题, 有没有补充
        没有问题, 没问题, 没有意见, 无异议, 我的分享, 我说完了, 时间到, 时间关系, 总之, 总结一下, 告一段落
    """,
    "handover": "有请, 请, 交给, 轮到, 邀请, 掌声, 请发言, 你来, 您来, 你先, 您怎么看, 你怎么看",
    "presenting": """
        大家好, 各位好, 我来介绍, 介绍一下, 汇报一下, 分享一下, 跟大家, 给大家, 向大家, 我想问, 我的屏幕, 上周, 本周
    """,
    "marker": "好 那/那么/我们/谢谢, 好的, 好了, ok, 很好, 太好了",
    "reply": "对 但是/因为, 因为, 没错, 我同意, 就是说, 也就是说, 比如, 比如说, 例如, 否则, 不然",
}

_HAN, _KANA, _LETTER = (regex.compile(pattern) for pattern in (r"\p{Han}", r"[\p{Hiragana}\p{Katakana}]", r"\p{L}"))
# jieba's tags for nouns, verbal nouns, abbreviations, set terms, foreign words and words that it does not know.
_NOUN_TAGS = ("n", "vn", "an", "j", "l", "eng", "x")
_PERSON_TAG = "nr"
# Words with a function word stuck to them, forms of address, and counts such as "two of".
_NO_TERM = regex.compile(
    "^[是的了我你他她它这那也很]|[是的了吗呢啊]$|一下$|不好$|.(?:老师|总|哥|姐|先生|女士|市长|主席|主任|教授|博士|经理|议员)$"
    "|^[一两三四五六七八九十几本][位个次]$"
)
# These function words are also parts of nouns, such as 都市 and 小说.
_MAY_BE_STUCK = regex.compile("^[就都]|[说吧]$")
# For our own words. OpenCC's tables in this direction take 40 MB.
_TRADITIONAL = str.maketrans("与开场议绍辞后续总结语会准备闲继", "與開場議紹辭後續總結語會準備閒繼")


def _is_chinese(text: str) -> bool:
    """A character says as much as three letters. Japanese has as many kana as characters, or more."""
    characters = len(_HAN.findall(text))
    return 4 * characters > len(_LETTER.findall(text)) and 5 * len(_KANA.findall(text)) < characters


@cache
def _converter() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert


def _simplified(text: str) -> str:
    """Character by character, so that places in the text stay the same."""
    characters = _HAN.findall("".join(set(text)))
    simple = _converter()(" ".join(characters)).split()
    return text.translate({ord(old): new for old, new in zip(characters, simple, strict=True) if len(new) == 1})


def _cut(run: str) -> Sequence[str]:
    import rjieba

    return rjieba.cut(run)


def _is_noun(form: str) -> bool:
    import rjieba

    tag = rjieba.tag(form)[-1][1]
    return tag.startswith(_NOUN_TAGS) and not tag.startswith(_PERSON_TAG)


def _is_no_term(form: str) -> bool:
    import rjieba

    # With no guessing, jieba parts a word that is not in its dictionary.
    return bool(_NO_TERM.search(form) or (_MAY_BE_STUCK.search(form) and len(rjieba.cut(form, False)) > 1))


def _respell(title: str, sample: str) -> str:
    """A fifth or more of a traditional text's characters are not the simplified ones."""
    changed = sum(map(str.__ne__, sample, _simplified(sample)))
    return title.translate(_TRADITIONAL) if 20 * changed > len(_HAN.findall(sample)) else title


_TITLES = TitleStyle(
    conjunction="与",
    links=("的", "和", "与"),
    stock_titles={
        "opening": (("开场与议程", "agenda"), ("开场与介绍", "introduction"), ("开场致辞", ""), ("开场", "")),
        "closing": (("后续安排与总结", "steps"), ("总结与结束", ""), ("结束语", "")),
        "chatter": (
            ("等待与会者", "waiting"),
            ("会前准备与闲聊", "microphone screen hear"),
            ("闲聊", ""),
            ("继续闲聊", ""),
        ),
    },
    is_noun=_is_noun,
    vague="""
        方面 部分 情况 状况 过程 角度 方式 方向 地方 感觉 程度 层面 阶段 意思 样子 概念 观点 看法 想法 内容 原因
        关系 基础 领域 老师 嘉宾 主持人 朋友 教授 总 整体 整个 相关 主要 核心 机会 能力 工作 发展 行业 公司 国家
        政府 未来 过去 月份 态度 代表 原则 感兴趣
    """,
    offices="""
        先生 女士 小姐 老师 教授 博士 校长 院长 市长 部长 主席 主任 经理 议员 委员 立委 执行长 董事长 召集人
        总
    """,
    name_first=True,
    is_unfit=_is_no_term,
    unfit="他妈的 妈的 傻逼 卧槽 我操 狗屁 混蛋 掌声",
    respell=_respell,
)

LANGUAGE = define(
    "zh",
    cues=_CUES,
    phrases=_PHRASES,
    opening_words="开场 开场白 开幕 欢迎 致辞",
    stop_words="""
        一块 一起 一次 一位 一件 一段 一部分 不同 不要 不断 不用 不太 之中 也好 也就是说 了解 以为 出去 包括 变成 只能
        叫做 各种各样 告诉 喜欢 大概 好像 完全 实际 并不 很大 很难 应当 成为 我会 我要 或者说 所谓 提出 整个 是否 更好
        最近 有人 有没有 来看 来讲 相对 相当 确实 等于 起来 越来越 过来 还会 这块 这是 这位 这件 进来 进行 都是 那种
        非常 首先 发现 得到 做到 一直 有点像
    """,
    content_words="当地 本地 替代",
    tokeniser=Unspaced("chinese", _cut, _simplified),
    is_script=_is_chinese,
    titles=_TITLES,
)
