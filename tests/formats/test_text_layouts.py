"""Transcripts as text. Every meeting here is invented."""

# A sample file reads best on one line.
# ruff: noqa: E501

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.layouts import CLOCKS, FOOTERS, FRONT_MATTER, NAMED_TURNS, NAMELESS_TURNS, UNTIMED_TURNS, render
from support.reading import codes, rows

from segmenter import InputError

SPEECH = [
    "Morning, the slipway is clear at last.",
    "Then we can haul the red boat out today.",
    "Yes.",
    "Two planks are soft, so order new oak.",
    "I will call the yard at 10:30 tomorrow.",
    "What about the paint?",
]


@settings(max_examples=8)
@pytest.mark.parametrize("layout", NAMED_TURNS + NAMELESS_TURNS + UNTIMED_TURNS)
@given(
    names=st.permutations(["Rhea Dunn", "Kofi", "Li Wen (Harbour Co)", "Speaker 2", "Søren de Wit"]),
    step=st.integers(5, 900),
    clock=st.sampled_from(CLOCKS),
    joint=st.sampled_from(["\n", "\n\n", "\r\n"]),
    front=st.sampled_from(FRONT_MATTER),
    footer=st.sampled_from(FOOTERS),
)
def test_one_meeting_reads_back_from_any_layout(layout, names, step, clock, joint, front, footer):
    turns = [(names[index % 3], 3 + index * step, words) for index, words in enumerate(SPEECH)]
    expected = [
        (name if "{name}" in layout else None, None if layout in UNTIMED_TURNS else start, words)
        for name, start, words in turns
    ]
    read = rows(render(turns, layout, clock, joint, front, footer))
    assert [(name, start, words) for name, start, _, words in read] == expected


def brief(text):
    return [f"{name}|{start if start is None else round(start)}|{words}" for name, start, _, words in rows(text)]


FOUR = ["Ana|1|One.", "Bo|5|Two.", "Ana|9|Three.", "Bo|12|Four."]
LAYOUTS = {
    "names of any words": ("Will  0:03\nHi.\n\nHead of the Yard  0:10\nHello.\n\nwhat is this  0:15\nBye.", ["Will|3|Hi.", "Head of the Yard|10|Hello.", "what is this|15|Bye."]),
    "names after one space": ("May To 0:03\nHi.\nHead of the Yard 0:10\nHello.\nkofi 0:15\nBye.", ["May To|3|Hi.", "Head of the Yard|10|Hello.", "kofi|15|Bye."]),
    "speech that ends in a time": ("0:00\nturn to\n0:04\nLuke 2:14\n0:08\nand see you at 0:10\n0:12\nbye", ["None|0|turn to", "None|4|Luke 2:14", "None|8|and see you at 0:10", "None|12|bye"]),
    "the same below names": ("Ana  0:03\nTurn to\nLuke 2:14\nplease.\n\nBen  0:10\nWe meet at 10:30\n\nAna  0:20\nGood.", ["Ana|3|Turn to Luke 2:14 please.", "Ben|10|We meet at 10:30", "Ana|20|Good."]),
    "a schedule read out": ("Ana: The plan.\n8:00 tide\n8:30 launch\n9:15 tea\nBen: Fine.", ["Ana|None|The plan.", "Ana|None|8:00 tide", "Ana|None|8:30 launch", "Ana|None|9:15 tea", "Ben|None|Fine."]),
    "times that open speech": ("Ana: When?\nBen: 10:30 suits me.\nAna: 11:00 is better.\nBen: Fine.", ["Ana|None|When?", "Ben|None|10:30 suits me.", "Ana|None|11:00 is better.", "Ben|None|Fine."]),
    "a schedule with no names": ("Here is the plan.\nIt is short.\n8:00 tide\n8:30 launch\nThat is all.", ["None|None|Here is the plan.", "None|None|It is short.", "None|None|8:00 tide", "None|None|8:30 launch", "None|None|That is all."]),
    "a lone time goes on": ("Ana (00:03):\nOne.\n\n(00:10):\nTwo.\n\n(00:20):\nThree.\n\n(00:30):\nFour.", ["Ana|3|One.", "Ana|10|Two.", "Ana|20|Three.", "Ana|30|Four."]),
    "a first time well into the talk": ("Sync\n\nAna: One.\nBen: Two.\n00:05:00\nAna: Three.\n00:10:00\nBen: Four.", ["Ana|0|One.", "Ben|0|Two.", "Ana|300|Three.", "Ben|600|Four."]),
    "times within speech": ("[00:00:00] Ana: One. [00:01:00] Two.\n\nBen: Three. [00:02:00] Four.", ["Ana|0|One.", "Ana|60|Two.", "Ben|60|Three.", "Ben|120|Four."]),
    "notes within a turn": ("0:03 - Ana\n  One.\n  ACTION ITEM: Buy oak - WATCH: https://example.invalid/x?t=1  Two.\n\n0:10 - Ben\n  Three.\n  ACTION ITEM: Call the yard", ["Ana|3|One. Two.", "Ben|10|Three."]),
    "a closing notice in Spanish": ("Ana Gil   0:03\nHola.\nLuis Paz   0:10\nBuenas.\nAna Gil ha detenido la transcripción", ["Ana Gil|3|Hola.", "Luis Paz|10|Buenas."]),
    "a closing notice in Finnish": ("Aino Laine   0:03\nHei.\n\nEero Salo   0:10\nMoi.\n\nAino Laine lopetti tallennuksen", ["Aino Laine|3|Hei.", "Eero Salo|10|Moi."]),
    "a second paragraph at the end": ("Ana  0:03\nOne.\n\nBen  0:10\nTwo.\n\nAna  0:20\nThree.\n\nFour.", ["Ana|3|One.", "Ben|10|Two.", "Ana|20|Three. Four."]),
    "spelt in German": ("Ana 0 Minuten 3 Sekunden\nEins.\nBen 1 Stunde 1 Minute 1 Sekunde\nZwei.", ["Ana|3|Eins.", "Ben|3661|Zwei."]),
    "glued to lower case": ("0:011 secondso we start\n0:1111 secondsand go on\n1:001 minute5 are left", ["None|1|so we start", "None|11|and go on", "None|60|5 are left"]),
    "a length of time that is speech": ("0:03 5 minutes later we left\n0:10 am I heard\n0:20 yes", ["None|3|5 minutes later we left", "None|10|am I heard", "None|20|yes"]),
    "initials above the name": ("AG\nAna Gil\n0:03\nOne.\nLP\nLuis Paz\n0:10\nTwo.\nAG\nAna Gil\n0:20\nThree.", ["Ana Gil|3|One.", "Luis Paz|10|Two.", "Ana Gil|20|Three."]),
    "comings and goings": ("<2:00:00 PM> Cy joined the conference\n<2:00:05 PM> Ana: One.\n<2:00:09 PM> Cy left the conference\n<2:00:15 PM> Ben: Two.\n<2:00:25 PM> Ana: Three.", ["Ana|0|One.", "Ben|10|Two.", "Ana|20|Three."]),
    "dates": ("[2032-06-07 23:59:50] Ana: One.\n[2032-06-08 00:00:05] Ben: Two.", ["Ana|0|One.", "Ben|15|Two."]),
    "past one o'clock": ("[Ana] 12:58:00\nOne.\n\n[Ben] 1:02:00\nTwo.", ["Ana|0|One.", "Ben|240|Two."]),
    "past one, in minutes": ("12:58 Ana: One.\n12:59 Ben: Two.\n1:01 Ana: Three.", ["Ana|0|One.", "Ben|60|Two.", "Ana|180|Three."]),
    "an editor's timecodes": ("00:00:03:12 - 00:00:07:00\nSpeaker 1\nOne.\n\n00:00:10:02 - 00:00:12:20\nSpeaker 2\nTwo.", ["Speaker 1|3|One.", "Speaker 2|10|Two."]),
    "numbered speakers": ("(speaker 0) One.\n(speaker 1) Two.", ["speaker 0|None|One.", "speaker 1|None|Two."]),
    "someone who speaks once": ("Host: Welcome\nAna: One.\nBen: Two.\nAna: Three.\nCy: Bye", ["Host|None|Welcome", "Ana|None|One.", "Ben|None|Two.", "Ana|None|Three.", "Cy|None|Bye"]),
    "fields with no gap below": ("Título: Astillero\nFecha: 7 de junio\nAna: Uno.\nBen: Dos.\nAna: Tres.", ["Ana|None|Uno.", "Ben|None|Dos.", "Ana|None|Tres."]),
    "attendees that look like turns": ("Ana: skipper\nBen: mate\nTranscript\nAna: One.\nBen: Two.\nAna: Three.", ["Ana|None|One.", "Ben|None|Two.", "Ana|None|Three."]),
    "a heading between turns": ("**Ana** (0:03): One.\n\n## Paint\n\n**Ben** (0:10): Two.\n\n**Ana** (0:20): Three.", ["Ana|3|One.", "Ben|10|Two.", "Ana|20|Three."]),
    "a no-break space": ("Ana\u00a0Gil: One.\nAna Gil: Two.", ["Ana Gil|None|One.", "Ana Gil|None|Two."]),
    "a name above only a change": ("Ana\n0:03\nOne.\n0:09\nTwo.\n0:12\nThree.\nBen\n0:18\nFour.\n0:25\nFive.\nAna\n0:40\nSix.", ["Ana|3|One.", "Ana|9|Two.", "Ana|12|Three.", "Ben|18|Four.", "Ben|25|Five.", "Ana|40|Six."]),
    "fields above spaced turns": ("Topic: Sync\nHost: Cy Lee\n\nMe: One.\n\nThem: Two.\n\nMe: Three.", ["Me|None|One.", "Them|None|Two.", "Me|None|Three."]),
    "a tool's log at the end": ("[0:01] (speaker 0) One.\n[0:05] (speaker 1) Two.\n\ntimings: load 20 ms\ntimings: total 9 s", ["speaker 0|1|One.", "speaker 1|5|Two."]),
    "one time below long notes": ("A note on the boats.\n" * 20 + "Transcript\n00:00:02\nAna: One.\nBen: Two.\nAna: Three.", ["Ana|2|One.", "Ben|2|Two.", "Ana|3|Three."]),
    "lower-case names on their own lines": ("Sync\nkofi\nOne.\nli wen\nTwo.\njt9\nThree.\nkofi\nFour.", ["kofi|None|One.", "li wen|None|Two.", "jt9|None|Three.", "kofi|None|Four."]),
    "numbers above paragraphs": ("1\nOne.\nMore.\n\n2\nTwo.\n\n1\nThree.", ["1|None|One.", "1|None|More.", "2|None|Two.", "1|None|Three."]),
    "short speech that recurs": ("yeah\nokay\nso we paint the red boat first\nand then we haul the blue one\nyeah\nokay", [f"None|None|{words}" for words in ("yeah", "okay", "so we paint the red boat first", "and then we haul the blue one", "yeah", "okay")]),
    "names before a dash": ("Sync - June\nall present\n\nDunn, R. - Note: one.\nkofi - Two - or so.\nDunn, R. - Note: three.", ["Dunn, R.|None|Note: one.", "kofi|None|Two - or so.", "Dunn, R.|None|Note: three."]),
    "names before a bar, each once": ("Rhea Dunn | One.\nKofi | Two.\nLi Wen | Three.", ["Rhea Dunn|None|One.", "Kofi|None|Two.", "Li Wen|None|Three."]),
    "dashes in speech": ("Well - one.\nOak - two.\nPaint - three.", ["None|None|Well - one.", "None|None|Oak - two.", "None|None|Paint - three."]),
    "fields above people who speak once": ("Titre: Chantier\nDate: 7 juin\n\nAna: Un.\nBen: Deux.\nCy: Trois.", ["Ana|None|Un.", "Ben|None|Deux.", "Cy|None|Trois."]),
    "lower-case names after times": ("0:03 - kofi\nOne.\n0:09 - li wen\nTwo.\n0:12 - jt\nThree.\n0:18 - kofi\nFour.", ["kofi|3|One.", "li wen|9|Two.", "jt|12|Three.", "kofi|18|Four."]),
    "a name beside only some times": ("Ana: 0:03\nOne.\n0:09\nTwo.\n0:12\nThree.\n0:15\nFour.\nBen: 0:18\nFive.", ["Ana|3|One.", "Ana|9|Two.", "Ana|12|Three.", "Ana|15|Four.", "Ben|18|Five."]),
    "small print in sentences": ("Ana: Eins.\n\nBen: Zwei.\n\nCy: Drei.\n\nDieser Text wurde automatisch erstellt.", ["Ana|None|Eins.", "Ben|None|Zwei.", "Cy|None|Drei."]),
    "chapter titles among captions": ("Chapter 1: Oak\n0:00\none\n0:04\ntwo\nChapter 2: Why paint?\n0:09\nthree\n0:14\nfour", ["None|0|one", "None|4|two", "None|9|three", "None|14|four"]),
    "captions of two lines below a title": ("Boats\n0:00\nwe sail to\nthe coast\n0:04\ntwo\n0:09\nthree", ["None|0|we sail to the coast", "None|4|two", "None|9|three"]),
    "spelt in Russian": ("0:033 секундыРаз.\n1:041 минута 4 секундыДва.", ["None|3|Раз.", "None|64|Два."]),
    "a voice that was not placed": ("(speaker 0) One.\n(speaker ?) Two.\n(speaker 1) Three.\nFour.", ["speaker 0|None|One.", "speaker ?|None|Two.", "speaker 1|None|Three.", "speaker 1|None|Four."]),
    "numbered turns": ("1. [0:01] Ana: One.\n2. [0:05] Bo: Two.\n3. [0:09] Ana: Three.\n4. [0:12] Bo: Four.", FOUR),
    "speakers numbered from one": ("1 0:01\nOne.\n2 0:05\nTwo.\n3 0:09\nThree.\n4 0:12\nFour.\n1 0:15\nFive.", ["1|1|One.", "2|5|Two.", "3|9|Three.", "4|12|Four.", "1|15|Five."]),
    "a record for each turn": ("Speaker: Ana\nTime: 0:01\nText: One.\n\nSpeaker: Bo\nTime: 0:05\nText: Two.", FOUR[:2]),
    "dotted times": ("Ana 0.01\nOne.\nBo 0.05\nTwo.\nAna 0.09\nThree.\nBo 0.12\nFour.", FOUR),
    "prices that rise": ("Ana: Oak 1.10\nBo: Ash 1.20\nAna: Elm 2.30\nBo: Yew 2.50", ["Ana|None|Oak 1.10", "Bo|None|Ash 1.20", "Ana|None|Elm 2.30", "Bo|None|Yew 2.50"]),
    "bars around each turn": ("| 0:01 | Ana | One. |\n| 0:05 | Bo | Two. |\n| 0:09 | Ana | Three. |\n| 0:12 | Bo | Four. |", FOUR),
    "wide brackets": ("Ana（0:01）\nOne.\nBo（0:05）\nTwo.", FOUR[:2]),
    "name and time in one bracket": ("[Ana 0:01] One.\n[Bo 0:05] Two.\n[Ana 0:09] Three.", FOUR[:3]),
    "timecodes with frames": ("Ana 00:00:01:12\nOne.\nBo 00:00:05:00\nTwo.", FOUR[:2]),
    "Chinese": ("张三 00:03\n大家好。\n李四 00:10\n开始吧。", ["张三|3|大家好。", "李四|10|开始吧。"]),
    "Hebrew names above times": ("דנה\n0:03\nשלום.\nיואב\n0:10\nבוקר טוב.\nדנה\n0:20\nנתחיל.", ["דנה|3|שלום.", "יואב|10|בוקר טוב.", "דנה|20|נתחיל."]),
}  # fmt: skip


@pytest.mark.parametrize("name", LAYOUTS)
def test_layouts(name):
    text, expected = LAYOUTS[name]
    assert brief(text) == expected


@pytest.mark.parametrize("line", ["00:06:43\tAna:\tHello", "10:00:03 From Ana to Everyone:\n\tHello"])
def test_a_chat_log_is_refused(line):
    with pytest.raises(InputError, match="chat log"):
        rows(f"{line}\n{line}\n")


def test_wrapped_speech_above_the_first_name_that_recurs_is_kept():
    opening = (
        "We come to order, and I remind you that the rule\nis this: nobody speaks twice on the\nsame motion.\n\n" * 5
    )
    turns = "Ana: I move that we paint the\nboat.\n\nBen: And I move that we do\nnot.\n\n" * 2
    assert sum(len(row[3].split()) for row in rows(opening + turns)) == 5 * 20 + 2 * 14


def test_times_in_no_known_layout_are_told():
    text = "".join(f"{'AB'[index % 2]}: {words} [0:{10 + index}]\n" for index, words in enumerate(SPEECH))
    assert codes(text) == ["times_not_read"]


def test_much_text_left_out_is_told():
    notes = "The crew talked through the jobs for the winter and shared them out.\n" * 10
    assert codes(f"{notes}\nAna  0:03\nHi.\n\nBen  0:10\nBye.") == ["skipped_lines", "text_left_out"]
