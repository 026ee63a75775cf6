"""German."""

from segmenter.text.languages.defining import define
from segmenter.text.languages.language import TitleStyle

_CUES = """
the: der die das den dem des; a: ein eine einen einem einer eines ne nen; this: dieser diese dieses diesen diesem dies
my: mein meine meinen meinem meiner; our: unser unsere unseren unserem unserer unseres; their: ihre ihren ihrem ihrer
your: dein deine deinen deinem deiner euer eure euren; his: seine seinen seinem seiner; some: einige manche paar
every: jeder jede jedes jeden jedem; no: nein nee kein keine keinen keiner; all: alle allen aller; everything: alles
i: ich; we: wir; you: du ihr euch dich dir ihnen; he: er; they: sie; it: es; me: mich mir; us: uns; him: ihn ihm
people: man leute; themselves: sich selbst selber; something: etwas irgendwas; nothing: nichts nix; anyone: jemand
nobody: niemand; anything: irgendetwas; and: und sowie; or: oder beziehungsweise bzw; but: aber sondern jedoch
however: allerdings; because: weil denn; if: wenn falls; whether: ob; that: dass; than: als; although: obwohl
so: also; therefore: deshalb deswegen daher darum; then: dann danach; now: jetzt nun; also: auch außerdem zudem
still: noch; already: schon bereits; again: wieder nochmal; only: nur; just: mal halt eben einfach; even: sogar
not: nicht; never: nie; always: immer; often: oft; very: sehr ganz; really: wirklich echt; actually: eigentlich
maybe: vielleicht; probably: wahrscheinlich; definitely: natürlich definitiv; basically: quasi sozusagen; like: so
somehow: irgendwie; here: hier; there: da dort; more: mehr; much: viel; many: viele vielen; bit: bisschen
of: von vom; to: zu zum zur; in: in im ins; on: auf; at: an am bei beim; for: für; with: mit; from: aus; about: über
after: nach; before: vor bevor; without: ohne; through: durch; between: zwischen; against: gegen; until: bis
under: unter; around: um; since: seit; regarding: bezüglich hinsichtlich; back: zurück
is: ist; are: sind bist seid; am: bin; was: war wurde; were: waren wurden; be: sein werden; been: gewesen worden
have: haben habe hab hast habt; has: hat; had: hatte hatten; will: wird werde; would: würde würden wäre hätte hätten
can: kann können kannst könnt; could: könnte könnten konnte; must: muss müssen musst; should: soll sollen sollte sollten
may: darf dürfen; want: will wollen willst wollt; wanted: wollte wollten; do: machen mache macht tun; done: gemacht
go: gehen geht gehe; come: kommen kommt komme; say: sagen sage sag sagt; said: gesagt; think: denke glaube finde
know: weiß wissen; see: sehen sehe sieht; look: schauen gucken; mean: heißt bedeutet; need: brauchen braucht
what: was; how: wie; why: warum wieso; who: wer; where: wo; when: wann; which: welche welcher welches
yeah: ja jo; yes: doch; okay: okay ok; alright: gut; exactly: genau; right: richtig stimmt; sure: klar gerne gern
great: super prima toll wunderbar; perfect: perfekt; nice: schön; cool: cool; um: ähm öhm; uh: äh; oh: oh ach ah
hmm: hm hmm mhm; well: naja na tja; anyway: jedenfalls; thanks: danke dankeschön; thank: dank bedanke bedanken
please: bitte; sorry: entschuldigung sorry; hello: hallo moin servus; bye: tschüss tschau ciao wiedersehen
welcome: willkommen begrüße begrüßen; everybody: damen kolleginnen allerseits; mr: herr herrn; mrs: frau; dr: dr doktor
next: nächste nächster nächsten nächstes; first: erste erster ersten erstes zunächst zuerst erstens erstmal
second: zweite zweiter zweiten zweitens; third: dritte dritter dritten drittens; last: letzte letzter letzten letztes
finally: abschließend schließlich zuletzt; another: weitere weiterer weiteres weiteren; other: andere anderen anderes
else: sonst; one: eins; two: zwei; three: drei; new: neue neuen neues neuer; number: nummer drucksache
agenda: tagesordnung agenda; item: tagesordnungspunkt top; point: punkt; items: punkte; topic: thema stichwort
topics: themen; question: frage; questions: fragen nachfragen rückfragen; comments: anmerkungen wortmeldungen
answer: antwort; opposed: gegenstimmen enthaltungen; start: anfangen beginnen starten fangen beginne starte
moving: weitermachen übergehen; speaking: apropos; talk: sprechen reden; discuss: besprechen diskutieren ansprechen
discussion: diskussion aussprache; presentation: präsentation vortrag; present: vorstellen präsentieren
introduction: vorstellung vorstellungsrunde; update: update sachstand; status: stand; report: bericht; slides: folien
slide: folie; meeting: sitzung meeting besprechung; ask: erzähl erzählen; mentioned: erwähnt angesprochen
finish: beenden schließen schließe; end: ende schluss; steps: schritte; example: beispiel; thing: sache ding
things: sachen dinge; time: zeit; today: heute; week: woche; year: jahr; years: jahre jahren; minutes: minuten
important: wichtig; interesting: spannend interessant; brief: kurz kurze; screen: bildschirm; hear: hören hört
microphone: mikro mikrofon; waiting: warten; percent: prozent
let's+move: kommen+wir gehen+wir; let's+go: lass+uns lasst+uns; let's+start: fangen+wir beginnen+wir starten+wir
we+move: wir+kommen; moving+on: komme+ich ich+rufe rufe+ich; like+to: ich+möchte möchte+ich würde+gerne würde+gern
thank+you: vielen+dank herzlichen+dank danke+schön besten+dank; all+right: alles+klar; for+example: zum+beispiel
are+there: gibt+es; there+is: es+gibt; that's+it: das+war's das+wars; i+mean: das+heißt; the+floor: das+wort
over+to: ich+übergebe übergebe+ich; good+morning: guten+morgen guten+tag guten+abend
"""

_PHRASES = {
    "transition": """
        kommen/gehen wir zu/zum/zur/jetzt/nun/mal/weiter/dann, wir kommen/gehen zu/zum/zur/jetzt/nun/weiter/dann
        dann/damit/jetzt/nun kommen/gehen/machen wir, komme ich zu/zum/zur, ich komme zu/zum/zur/jetzt/nun
        nächste/nächster/nächsten/nächstes/letzte/letzter/letzten/letztes punkt/thema/frage/tagesordnungspunkt/antrag
        als nächstes/erstes/letztes, zum nächsten, zur nächsten, weiter geht's/mit/zu/zum, machen wir weiter
        anderes/weiteres/neues thema, andere/weitere/zweite frage, weiterer/anderer/zweiter/dritter punkt
        noch ein/eine thema/punkt/frage/sache, lass/lasst uns, ich rufe, rufe ich, fangen/beginnen/starten wir
        bringt/führt mich/uns zu/zum/zur, apropos, übrigens, themenwechsel, abschließend, zum schluss/abschluss
        bevor wir/ich, dann haben wir, stichwort, mich würde interessieren/noch
    """,
    "agenda": """
        tagesordnung, tagesordnungspunkt, agenda, thema, themen, drucksache, punkt, auf der/meiner liste
        ansprechen, besprechen, für heute, sonstiges, verschiedenes
    """,
    "closing": """
        gibt es noch/dazu/weitere/fragen/wortmeldungen, noch/weitere/keine fragen/anmerkungen/wortmeldungen
        noch jemand/etwas/was, sonst noch, das war's/wars, das war/wäre es/alles, von meiner/unserer seite, wenn nicht
        nicht der fall, so weit, soweit, klingt gut, sehr gut/schön, alles klar, vielen/herzlichen dank
        ihre/eure aufmerksamkeit, so beschlossen, angenommen, abgelehnt, gegenstimmen, enthaltungen
    """,
    "handover": """
        das wort, ich übergebe, übergebe ich, bitte schön/sehr, bitteschön, magst/willst/möchtest/kannst du
        möchten/wollen/können sie, du bist dran, leg/schieß los, wer möchte/will, erzähl mal/doch/uns
    """,
    "presenting": """
        meinen bildschirm, kurzes update, kurzen überblick, kurze frage, präsentation, ich möchte/wollte, möchte ich
        ich habe/hätte eine/noch, letzte/diese woche, sehr geehrte/geehrter, meine damen, liebe kolleginnen
    """,
    "marker": "okay/gut/so/super/prima dann/also/jetzt/gut, alles klar, super, prima, perfekt, wunderbar",
    "reply": "ja/nein aber/weil, weil, genau, stimmt, das heißt, ich meine, zum beispiel, andererseits, sonst",
}

_TITLES = TitleStyle(
    conjunction=" und ",
    links="der,des,von,vom,für,für die,für den,für das,in,im,in der,am,an der,zur,zum,mit,bei,beim,und".split(","),
    stock_titles={
        "opening": (
            ("Begrüßung und Tagesordnung", "agenda"),
            ("Begrüßung und Vorstellung", "introduction present"),
            ("Begrüßung und Einführung", ""),
            ("Einstieg", ""),
        ),
        "closing": (("Nächste Schritte und Abschluss", "steps"), ("Abschluss", ""), ("Schlussworte", "")),
        "chatter": (
            ("Warten auf die Teilnehmenden", "waiting"),
            ("Technik und Smalltalk", "microphone screen hear"),
            ("Smalltalk", ""),
            ("Weiterer Smalltalk", ""),
        ),
    },
    leading_adjectives=r"\w+e",
    oblique="des eines dieses unseres den",
    verb_forms=r"ge\w+t|\w+(?:iert|ieren|lich|weise)",
    vague="""
        anfrage antrag anträge art bereich bereiche dienstag ding dingen donnerstag euro fall fraktion freitag grund
        herren hinweis idee kollege kollegen kollegin lage mal meinung menschen million millionen mittwoch moment monat
        monate montag möglichkeit problem probleme prozent rahmen richtung samstag seite sinne situation sonntag stadt
        stadtrat stelle stück teil vorsitzende vorsitzender weg weise wochen wort änderung änderungen änderungsantrag
    """,
    offices="abgeordnete abgeordneter kollege kollegin minister ministerin professor professorin stadtrat stadträtin",
    unfit="arsch arschloch fuck kacke mist scheiß scheiße verdammt applaus beifall",
)

LANGUAGE = define(
    "de",
    cues=_CUES,
    phrases=_PHRASES,
    opening_words="begrüßung eröffnung einführung vorstellungsrunde willkommen",
    stop_words="""
        absolut beispielsweise bestimmt dran drauf dahingehend darunter drüber ebenfalls eher entsprechend
        entsprechende entsprechenden ersteinmal fast geben gebe gegeben gehört gekommen gesehen gibt's gibts geht's
        geehrte geehrten geehrter grundsätzlich herzlich herzlichen insbesondere insgesamt insofern irgendwann irgendwo
        komplett lass lassen lasst letztendlich letztlich liebe liegt möchten nehmen nämlich quasi raus rein relativ
        sicher sicherlich sowas stehen tatsächlich total unbedingt vorher ziemlich zumindest
        sogenannte sogenannten
    """,
    content_words="gott mann mensch menschen mittel ordnung rechte startseite suche",
    capitals_mark_names=False,
    titles=_TITLES,
)
