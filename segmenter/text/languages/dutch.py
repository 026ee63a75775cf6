"""Dutch."""

from segmenter.text.languages.defining import define
from segmenter.text.languages.language import TitleStyle

_CUES = """
the: de het; a: een; this: deze dit; that: dat die; my: mijn m'n; our: onze; your: jouw uw; their: hun; her: haar
some: sommige enkele paar; every: elke elk iedere ieder; no: nee geen; all: alle allemaal; everything: alles
i: ik; we: we wij; you: je jij u jullie jou; he: hij; they: ze zij; me: me mij; us: ons; him: hem; them: hen
people: men mensen; themselves: zich zelf; something: iets; nothing: niets niks; anyone: iemand; nobody: niemand
and: en; or: of; but: maar; however: echter; because: omdat want; if: als indien; although: hoewel; so: dus
therefore: daarom; then: dan daarna toen vervolgens; now: nu; also: ook bovendien daarnaast; still: nog toch
already: al; again: weer opnieuw; only: alleen; just: even gewoon net eens; even: zelfs; not: niet; never: nooit
always: altijd; often: vaak; very: heel erg zeer; really: echt; actually: eigenlijk; maybe: misschien
probably: waarschijnlijk; definitely: natuurlijk zeker; like: zo zoals; here: hier; there: er daar; more: meer
much: veel; bit: beetje; of: van; to: naar te tot; in: in binnen; on: op; at: aan bij; for: voor; with: met; from: uit
about: over; after: na; before: voordat; without: zonder; through: door; between: tussen; against: tegen
under: onder; around: om rond; since: sinds; regarding: betreft betreffende; back: terug
is: is; are: zijn bent; am: ben; was: was werd; were: waren werden; be: worden wordt; been: geweest
have: hebben heb hebt; has: heeft; had: had hadden; will: zal; shall: zullen; would: zou zouden
can: kan kunnen kun kunt; could: kon konden; must: moet moeten; may: mag mogen; want: wil willen wilt
wanted: wilde wou; do: doen doe doet; done: gedaan; make: maken maakt; go: gaan gaat ga; come: komen komt kom
say: zeggen zeg zegt; said: gezegd zei; think: denk vind denken; know: weet weten; see: zien zie ziet; look: kijken kijk
mean: bedoel betekent; need: nodig; what: wat; how: hoe; why: waarom; who: wie; where: waar; when: wanneer
which: welke welk; yeah: ja; yes: jawel; okay: oké oke ok okay; alright: goed; exactly: precies inderdaad
right: klopt hè; sure: graag; great: prima super mooi geweldig; perfect: perfect top; nice: leuk fijn; um: ehm uhm
uh: eh uh; oh: oh ah; hmm: hm hmm; well: nou tja; anyway: enfin afijn; thanks: bedankt dankjewel dankuwel; thank: dank
please: alstublieft alsjeblieft; sorry: sorry pardon; hello: hallo hoi goedemorgen goedemiddag goedenavond
bye: doei doeg; welcome: welkom; everybody: iedereen dames; mr: meneer heer mijnheer; mrs: mevrouw; dr: dr dokter
next: volgende volgend; first: eerste eerst allereerst; second: tweede; third: derde; last: laatste vorige
finally: tenslotte slot; another: ander; other: andere overige; else: anders verder; one: één; two: twee; three: drie
new: nieuwe nieuw; number: nummer; agenda: agenda; item: agendapunt; point: punt; items: punten agendapunten
topic: onderwerp thema; topics: onderwerpen; question: vraag; questions: vragen rondvraag; answer: antwoord
comments: opmerkingen reacties; opposed: stemverklaring; start: beginnen starten begin; moving: doorgaan overgaan
talk: praten spreken; discuss: bespreken; discussion: discussie bespreking; presentation: presentatie
present: presenteren toelichten; introduction: voorstelrondje introductie; update: update; status: stand
report: verslag; slides: slides sheets; slide: slide sheet dia; meeting: vergadering overleg meeting; open: open openen
ask: vertel vertellen; mentioned: genoemd noemde; finish: afronden afsluiten sluit; end: einde eind; steps: stappen
example: bijvoorbeeld voorbeeld; thing: ding; things: dingen zaken; time: tijd keer; today: vandaag; week: week
year: jaar; years: jaren; minutes: minuten; important: belangrijk; interesting: interessant; brief: kort korte
screen: scherm; hear: horen hoor; microphone: microfoon; waiting: wachten; percent: procent
let's+move: gaan+we komen+we; let's+go: laten+we; let's+start: beginnen+we starten+we; like+to: wil+graag zou+graag
thank+you: dank+u dank+je; are+there: zijn+er; is+there: is+er; the+floor: het+woord; i+mean: zeg+maar
the+item: de+orde
"""

_PHRASES = {
    "transition": """
        gaan/komen we naar/bij/door/verder/over/nu, we gaan/komen naar/bij/door/verder/over, dan/nu gaan/komen we
        volgende/volgend/laatste/ander/andere/tweede/derde punt/agendapunt/onderwerp/vraag/thema, door/over naar
        naar het/de volgende, aan de orde, laten/zullen we, brengt me/mij/ons bij/op, dan hebben we, tot slot, tenslotte
        nog een/één vraag/punt/ding/onderwerp, beginnen/starten we, we beginnen/starten, allereerst, voordat we/ik
        trouwens, overigens, iets anders, ten eerste/tweede/derde/slotte
    """,
    "agenda": """
        agenda, agendapunt, agendapunten, onderwerp, onderwerpen, punt, op de/mijn lijst, bespreken, hebben over
        voor vandaag, rondvraag, mededelingen, ingekomen stukken
    """,
    "closing": """
        zijn er nog/vragen/opmerkingen, nog/andere/geen/verdere vragen/opmerkingen, nog iemand/iets, iemand nog/anders
        dat was het/alles, van mijn/onze kant, zo niet, niet het geval, tot zover, klinkt goed, heel/helemaal goed
        dank u/je wel, dankjewel, dankuwel, uw/jullie aandacht, aldus besloten, aangenomen, verworpen, vastgesteld
    """,
    "handover": "het woord, ga je gang, gaat uw gang, wil/kun/kan je/jij, wilt/kunt u, aan de beurt, wie wil, vertel",
    "presenting": """
        mijn scherm, korte update/vraag/toelichting, presentatie, ik wil/wilde/wou graag/even/nog, ik heb een/nog vraag
        vorige/deze week, ik ga iets/jullie/u, dames en heren
    """,
    "marker": "oké/oke/ok/goed/prima/mooi dan/dus/nou/goed, prima, perfect, super, top",
    "reply": "ja/nee maar/want, omdat, want, precies, klopt, inderdaad, ik bedoel, bijvoorbeeld, aan de andere kant",
}

_TITLES = TitleStyle(
    conjunction=" en ",
    links="van,van de,van het,voor,voor de,voor het,in,in de,in het,op,op de,op het,met,bij,en".split(","),
    stock_titles={
        "opening": (
            ("Opening en agenda", "agenda"),
            ("Welkom en kennismaking", "introduction"),
            ("Welkom en inleiding", ""),
            ("Opening", ""),
        ),
        "closing": (("Vervolgstappen en afsluiting", "steps"), ("Afsluiting", ""), ("Slotwoord", "")),
        "chatter": (
            ("Wachten op deelnemers", "waiting"),
            ("Techniek en informeel gesprek", "microphone screen hear"),
            ("Informeel gesprek", ""),
            ("Nog even bijpraten", ""),
        ),
    },
    leading_adjectives=r"\w+e",
    verb_forms=r"\w*ge\w{2,}[dt]|\w+(?:eerd|eert|eren|lijk|ig)|(?:be|ver|ont)\w+[dt]",
    vague="""
        aantal collega college dag dagen deel dinsdag donderdag euro fractie gebied gemeente geval idee kant maand
        maandag maanden manier mening miljoen mogelijkheid moment motie opmerking probleem raad situatie soort stuk
        voorstel voorzitter vrijdag weken wethouder woensdag woord zaterdag zondag
    """,
    offices="burgemeester collega minister professor raadslid wethouder",
    unfit="fuck godverdomme klote klootzak kut lul shit verdomme applaus",
)

LANGUAGE = define(
    "nl",
    cues=_CUES,
    phrases=_PHRASES,
    opening_words="inleiding opening voorstelronde welkom",
    stop_words="""
        best blijft daarbij daarmee daarvan daarvoor ervoor gegeven geef geeft geven gezien ging graag grote groot goede
        hele helemaal houden krijgen krijgt laat laten ligt mee mogelijk namelijk staan staat vinden vindt waarbij
        waarin waarvan zit zitten zo'n
    """,
    titles=_TITLES,
)
