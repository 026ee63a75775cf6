"""Italian. An elided word, as in "dell'ordine", is a token with no apostrophe."""

from segmenter.text.languages.defining import define
from segmenter.text.languages.language import TitleStyle
from segmenter.text.tokenisers import ELIDING

_CUES = """
the: il lo la i gli le l; a: un uno una; this: questo questa quest; these: questi queste; that: che ciò
those: quello quella quelli quelle quel quell; my: mio mia miei mie; our: nostro nostra nostri nostre
your: tuo tua vostro vostra; its: suo sua suoi sue; some: alcuni alcune qualche; every: ogni; no: no nessun nessuna
all: tutti tutte tutta; everything: tutto; i: io; we: noi; you: tu voi ti vi te lei; he: lui; they: loro; me: mi me
us: ci; it: ne; themselves: si sé; people: gente persone; something: qualcosa; nothing: niente nulla; anyone: qualcuno
nobody: nessuno; and: e ed; or: o oppure; but: ma però; however: tuttavia invece; because: perché perchè poiché; if: se
so: quindi allora dunque; therefore: perciò pertanto; then: poi; now: ora adesso; also: anche inoltre pure
still: ancora; already: già; only: solo soltanto; just: semplicemente appunto; not: non; never: mai; always: sempre
often: spesso; very: molto; really: veramente davvero proprio; actually: infatti effettivamente; maybe: forse magari
probably: probabilmente; definitely: ovviamente sicuramente; basically: praticamente sostanzialmente; like: così tipo
here: qui qua; there: lì là c; more: più; less: meno; lot: tanto; many: molti molte tanti; bit: po poco
of: di d del dello della dei degli delle dell; to: a ad al allo alla ai agli alle all; for: per; with: con col
in: in nel nello nella nei negli nelle nell; on: su sul sullo sulla sui sugli sulle sull
from: da dal dalla dai dagli dalle dall; after: dopo; without: senza; between: tra fra; against: contro; until: fino
under: sotto; during: durante; regarding: riguardo riguarda; is: è sta; are: sono siamo siete sei stiamo; was: era fu
were: erano; be: essere sia; been: stato stata stati; have: ho abbiamo hanno avete hai avere; has: ha; had: aveva avevo
will: sarà saranno; would: sarebbe; can: può posso possiamo possono puoi; could: potrebbe potremmo
must: deve dobbiamo devono devo bisogna; should: dovrebbe dovremmo; want: voglio vuole vogliamo vuoi; wanted: volevo
do: fare fa facciamo fanno faccio; done: fatto; go: andare va; say: dire dico dice diciamo; said: detto
think: penso credo; know: so sa sai sapere sappiamo; see: vedere vedo vedete; look: guarda; need: serve bisogno
what: cosa cos; how: come quanto; who: chi; where: dove; when: quando; which: quale quali cui; mean: cioè
yeah: sì; okay: ok okay; alright: bene ecco; exactly: esatto esattamente; right: vero giusto; sure: certo
great: benissimo ottimo; perfect: perfetto; um: ehm; uh: eh; oh: oh ah; hmm: mm mh; well: beh insomma; anyway: comunque
thanks: grazie; thank: ringrazio ringraziare ringraziamo; please: prego favore; sorry: scusa scusate scusi
hello: buongiorno buonasera salve ciao; bye: arrivederci; welcome: benvenuti benvenuto benvenuta
everybody: signori colleghi; mr: signor signore; mrs: signora; dr: dottor dottore dottoressa
next: prossimo prossima successivo successiva; first: primo innanzitutto; before: prima; second: secondo seconda
third: terzo terza; last: ultimo ultima; finally: infine; another: altro altra; other: altri altre; two: due; three: tre
new: nuovo nuova nuovi nuove; number: numero; agenda: agenda odg; item: punto; items: punti; topic: argomento tema
topics: argomenti temi; question: domanda; questions: domande; issue: questione; answer: risposta rispondere
comments: commenti osservazioni interventi; opposed: contrari astenuti; start: iniziare cominciare partire
moving: passiamo passo passando proseguiamo procediamo veniamo; move: passare procedere; speaking: parlando proposito
back: tornando torniamo; let's: parliamo iniziamo cominciamo partiamo andiamo vediamo; talk: parlare
discuss: discutere affrontare trattare; discussion: discussione dibattito; presentation: presentazione
present: presentare illustrare; introduction: introduzione; update: aggiornamento; report: relazione; slides: slide
meeting: riunione seduta incontro; open: aprire apriamo aperta; ask: chiedere chiederti raccontaci
mentioned: accennato citato; finish: concludere chiudere finire concludo; end: fine; steps: passi; example: esempio
things: cose; time: tempo volta volte; today: oggi; week: settimana; year: anno; years: anni; minutes: minuti
important: importante; interesting: interessante; brief: breve brevemente; screen: schermo; hear: sentite sente sento
microphone: microfono; waiting: aspettiamo aspettare attendiamo; percent: cento
the+agenda: del+giorno; all+right: va+bene d+accordo; thank+you: grazie+mille vi+ringrazio; over+to: la+parola
like+to: mi+piacerebbe io+vorrei; for+example: per+esempio ad+esempio; are+there: ci+sono; in+fact: in+realtà
"""

_PHRASES = {
    "transition": """
        passiamo/passo/passando/veniamo/passerei a/al/alla/all/ai/ora/adesso/quindi, andiamo avanti/al/alla, proseguiamo
        possiamo/vorrei passare/iniziare/cominciare/procedere, iniziamo/cominciamo/partiamo/procediamo con/da/dal/dalla
        prossimo/prossima/altro/altra/ultimo/ultima/primo/secondo/seconda/terzo punto/argomento/tema/domanda/questione
        punto successivo/numero, parliamo di/del/della/ora/adesso, cambiando/cambiamo argomento, a proposito, infine
        per concludere/finire/iniziare/chiudere, innanzitutto, prima di, per quanto riguarda, ci/mi porta a/al/alla
        un'altra cosa, un'ultima cosa, tornando a/al/alla
    """,
    "agenda": """
        ordine del giorno, agenda, argomento, argomenti, tema, temi, punto, punti, varie ed eventuali, per oggi
        volevo/vorrei/voglio parlare/chiedere/affrontare/segnalare
    """,
    "closing": """
        ci sono domande/altre/altri/interventi/osservazioni, altre domande/osservazioni, altri interventi/commenti
        qualcun altro, qualcos'altro, nient'altro, è tutto, da parte mia/nostra, se non ci, ho finito/concluso, va bene
        d'accordo, grazie mille, vi ringrazio, per l'attenzione, approvato, approvata, all'unanimità, contrari, astenuti
    """,
    "handover": "la parola, prego, vai pure, a te/lei/voi, tocca a, vuoi/puoi iniziare/dire/raccontare, chi vuole",
    "presenting": """
        lo/mio schermo, breve aggiornamento, presentazione, vi presento/mostro/illustro/parlo, ho una domanda, vorrei
        volevo, settimana scorsa, questa settimana, signore e signori, buongiorno a, buonasera a
    """,
    "marker": "bene/ok/okay/ecco/perfetto allora/quindi/adesso/ora, va bene, benissimo, perfetto, ottimo",
    "reply": "sì/no ma/però/perché, perché, esatto, infatti, cioè, per/ad esempio, in quel caso, d'altra parte",
}

_TITLES = TitleStyle(
    conjunction=" e ",
    conjunction_before={"(?i)e": " ed "},
    links="di,d,del,dello,della,dei,degli,delle,dell,a,al,alla,ai,all,in,nel,nella,per,su,sul,sulla,da,e".split(","),
    stock_titles={
        "opening": (
            ("Benvenuto e ordine del giorno", "agenda"),
            ("Benvenuto e presentazioni", "introduction present"),
            ("Benvenuto e introduzione", ""),
            ("Apertura", ""),
        ),
        "closing": (("Prossimi passi e chiusura", "steps"), ("Chiusura", ""), ("Saluti finali", "")),
        "chatter": (
            ("In attesa dei partecipanti", "waiting"),
            ("Preparativi e chiacchiere", "microphone screen hear"),
            ("Chiacchiere", ""),
            ("Altre chiacchiere", ""),
        ),
    },
    noun_first=True,
    verb_forms=r"\w+(?:[aei]r(?:e|si|l[aeio]|ci|à|anno|ebbe)|iamo|[ae]ndo|[ae]va(?:no)?|mente|ono|isce)",
    vague="""
        assessore caso consigliere discorso domenica euro giorni giorno giovedì idea intervento livello lunedì maniera
        martedì mercoledì mese mesi mila milione milioni modo momento mondo opinione parola parte presidente problema
        sabato senso sindaco situazione venerdì
    """,
    offices="""
        assessore avvocato collega consigliera consigliere ingegnere ministro onorevole presidente professor professore
        professoressa sindaco
    """,
    unfit="cazzata cazzo coglione figa merda minchia stronzata stronzo vaffanculo applausi",
)

LANGUAGE = define(
    "it",
    cues=_CUES,
    phrases=_PHRASES,
    opening_words="apertura benvenuto introduzione presentazioni saluti",
    stop_words="assolutamente chiaramente dato mettere naturalmente qualcos qualcun nient realtà vengono viene vorrei",
    content_words="città citta consiglio futuro gruppo lavoro paese registrazione titolo uomo vita",
    tokeniser=ELIDING,
    titles=_TITLES,
)
