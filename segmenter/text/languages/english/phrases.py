"""Stock phrases with which English speakers steer a meeting, whatever it is about.

The labelled meetings are too few to teach each of them, so training learns a weight for each group.
"""

from segmenter.text.languages.notation import expand

_PATTERNS = {
    "transition": """
        move/moving on/onto/along, let's/we+can/we'll/can+we/shall+we/we+should move/proceed/continue/jump/switch
        let's/we'll/shall+we go/turn/get to/on/into/through/over, go/going on to, on+to/onto the next
        next up/is/we/on/one/item/topic/thing/point/question/section/part/subject, up next, to the next
        brings/takes/leads us/me to, switch/switching/change/changing gears/topics/the+subject
        another/other/last/final/second/third/separate/different topic/item/subject
        one more/other/last/final thing/question/point/topic/item, the other/last/second/final thing/question
        another thing/question/point/issue, let's/can+we/should+we talk/discuss/look/start/begin
        then/now/also we have, now let's/for/to/we're+going/we+come/we+can/i'd+like, turning to, finally, lastly
        start/starting/begin with/off, first up/item/topic/thing, speaking of, by the way, before we/i
        questions now/from/on/around/about, last but not least
    """,
    "agenda": """
        agenda, topic, topics, item, items, on the/my list, to talk/discuss/mention/ask/raise about
        wanted/want/like to talk/discuss/mention/bring/raise/ask/cover, bring up, for today, other business
    """,
    "closing": """
        anything/anyone/anybody else, any other/more/further/final/last, any questions/comments/thoughts/objections
        other/more/no questions/comments/thoughts, that's it/all/about+it/pretty+much/basically+it/everything
        that+is/that+was it/all/my, from my/our side/end, from/for me, if not, if there's/there+are/there+is no/nothing
        sounds good/great, makes sense, fair enough, very good, wrap up, take it/this/that offline, follow up
        leave it, we're done, i'm done, so much for, enough about/of/on, nothing else, for now, async, anyway
    """,
    "handover": """
        go ahead, over to, take it away, the floor, your turn, you want/wanna to/go/give/start/talk/present
        do you want/wanna/have, would you like, can/could you give/tell/walk/share/present/talk/update
        hand/pass/turn it/over, who's/who+is next/first, who wants, what/how about you, you're up/next
        are you here/there/on, we have, go for it
    """,
    "presenting": """
        share/sharing my/the screen, see my/the screen/slides, can you/everyone/everybody see/hear
        quick/short/brief/small update/question/one/overview/note, update/updates on/from, presentation
        i'm/i+am going+to/gonna talk/present/show/tell/give, i'll/i+will talk/present/show/start/go
        i/we have/had a question, i've/we've been working, last/this week, let me share/show/start
        i just wanted, i wanted to, i was wondering, i can go/start/give
    """,
    "marker": """
        okay/ok/alright/all+right/right/cool/great/good/perfect/awesome so/then/now/well/um/uh/let's/okay/thanks
        alright, all right, cool, great, perfect, awesome, excellent
    """,
    "reply": """
        yeah/yes/no/well but/because, because, i agree, exactly, you mean, i mean, for example/instance
        which is/means, otherwise, that's true/why/what, or something, in that case, on the other hand
    """,
}

PHRASES = {group: expand(patterns) for group, patterns in _PATTERNS.items()}
