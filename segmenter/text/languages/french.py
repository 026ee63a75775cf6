"""French. An elided word, as in "l'ordre", is a token with no apostrophe."""

from segmenter.text.languages.defining import define
from segmenter.text.languages.language import TitleStyle
from segmenter.text.tokenisers import ELIDING

_CUES = """
the: le la les l; a: un une; this: ce cet cette ceci; these: ces; that: que qu cela; it: ça c; my: mon ma mes
our: notre nos; your: votre vos ton ta tes; their: leur leurs; its: son sa ses; some: quelques certains certaines
every: chaque; no: non aucun aucune; all: tous toutes toute; everything: tout; i: je j; we: nous on; you: vous tu toi te
he: il; she: elle; they: ils elles; me: me m moi; him: lui; them: eux; themselves: se s; people: gens; nothing: rien
anyone: quelqu; and: et; or: ou; but: mais; however: cependant pourtant toutefois; because: parce car puisque puisqu
if: si; so: donc alors; then: puis ensuite; now: maintenant désormais; also: aussi également; still: encore
already: déjà; only: seulement; just: juste simplement; even: même; not: pas ne n; never: jamais; always: toujours
often: souvent; very: très; really: vraiment; actually: effectivement; probably: probablement; like: comme
definitely: évidemment absolument; here: ici; there: là y; more: plus; less: moins; lot: beaucoup; bit: peu
of: de d du des; to: à au aux vers; in: dans en; on: sur; at: chez; for: pour; with: avec; by: par; after: après
before: avant; without: sans; between: entre; against: contre; until: jusqu; under: sous; since: depuis
during: pendant; regarding: concernant agissant; is: est; are: sont sommes êtes es; am: suis; was: était étais
were: étaient; be: être soit; been: été; have: ai avons avez ont avoir as; has: a; had: avait avais avions avaient
will: sera seront va vont aura; would: serait aurait; can: peut peux pouvons pouvez peuvent; could: pourrait pourrais
must: faut doit devons doivent; should: faudrait devrait; want: veux veut voulez voulons souhaite souhaitez
wanted: voulais; do: faire fais font faisons; done: fait; go: aller allez; say: dire dis; said: dit; think: pense crois
know: sais sait savez savoir; see: voir vois voit voyez; look: regarder; need: besoin
what: quoi quel quelle quels quelles; how: comment combien; why: pourquoi; who: qui; where: où
when: quand lorsque lorsqu; which: dont lequel laquelle; yeah: ouais; yes: oui; okay: ok okay; alright: bon voilà
exactly: exactement; right: hein; great: super génial; perfect: parfait; excellent: excellent; um: euh heu; oh: oh ah
hmm: hum hmm; well: bien ben bah enfin; anyway: bref; thanks: merci; thank: remercie remercier remercions
sorry: pardon désolé désolée excusez; hello: bonjour bonsoir salut; bye: revoir; welcome: bienvenue
everybody: mesdames messieurs; mr: monsieur mr; mrs: madame mme; dr: docteur dr
next: suivant suivante prochain prochaine; first: premier première abord premièrement; second: deuxième second seconde
third: troisième; last: dernier dernière; finally: finalement; another: autre; other: autres; else: sinon; two: deux
three: trois; new: nouveau nouvelle nouveaux nouvelles; number: numéro; agenda: agenda; item: point délibération
items: points; resolution: résolution; topic: sujet thème volet chapitre; topics: sujets thèmes; question: question
questions: questions; comments: remarques commentaires observations; answer: réponse répondre
opposed: abstention abstentions; start: commencer commençons commence démarrer; moving: passons venons viens passer
talk: parler parle; let's: parlons abordons regardons voyons; discuss: aborder évoquer discuter; back: revenir revenons
discussion: discussion débat; presentation: présentation exposé; present: présenter; introduction: introduction
report: rapport; slides: slides diapositives; slide: slide diapo diapositive; meeting: réunion séance assemblée
open: ouvrir ouverte; ask: poser demander; mentioned: évoqué mentionné; finish: terminer conclure finir termine
end: fin; closing: clos close levée; steps: étapes; example: exemple; thing: chose truc; things: choses
time: temps fois; today: aujourd hui; week: semaine; year: an année; years: ans années; minutes: minutes
important: important importante; interesting: intéressant; brief: rapidement; screen: écran
hear: entendez entend entends; microphone: micro; waiting: attendre attend attendons; percent: pourcent
the+agenda: du+jour; all+right: d+accord très+bien; thank+you: merci+beaucoup vous+remercie
we're+going: nous+allons on+va; i'm+going: je+vais; like+to: je+voudrais j+aimerais vous+propose je+souhaiterais
let's+move: on+passe nous+passons; over+to: la+parole; are+there: y+a; for+example: par+exemple; in+fact: en+fait
speaking+of: à+propos; you+know: tu+vois; i+mean: à+dire; for+sure: bien+sûr; or+maybe: peut+être
"""

_PHRASES = {
    "transition": """
        passons/venons à/au/aux/maintenant/en, on passe/enchaîne/continue, nous passons/abordons/arrivons, j'en viens
        on+va/nous+allons/je+vais/on+peut passer/maintenant/aborder/commencer/parler/procéder/enchaîner/continuer
        point/sujet/question/résolution/délibération/partie suivant/suivante/numéro, je vous propose, parlons, abordons
        autre/dernier/dernière/prochain/prochaine/deuxième/troisième/premier/première point/sujet/question/thème/partie
        commençons, pour commencer/terminer/finir/conclure, tout d'abord, amène à/au, à propos, au fait, par ailleurs
        en ce qui concerne, s'agissant, concernant, quant à/au/aux, avant de, quelques mots, un mot sur, à présent
    """,
    "agenda": """
        ordre du jour, agenda, sujet, sujets, point, points, thème, délibération, résolution, questions diverses
        voudrais/voulais/aimerais parler/aborder/évoquer/revenir, pour aujourd'hui
    """,
    "closing": """
        d'autres questions/remarques/commentaires/interventions, des questions/remarques/observations, autre chose
        pas de question/questions/remarque/remarques, c'est tout/bon, voilà pour/ce, de mon/notre côté
        j'ai terminé/fini, très bien, ça marche, merci beaucoup, je vous remercie, votre attention, est adopté/adoptée
        à l'unanimité
    """,
    "handover": """
        la parole, la main, allez y, vas y, à toi/vous, je vous en prie, je te/vous laisse, tu veux/peux
        voulez/pouvez vous, qui veut/souhaite, on t'écoute, on vous écoute
    """,
    "presenting": """
        mon écran, petit point, petite question, présentation, je vais vous, vous présenter, j'ai une question
        je voulais/voudrais, j'aimerais, semaine dernière, cette semaine, mesdames et messieurs, bonjour à
    """,
    "marker": "bon/ok/bien/voilà/d'accord alors/donc/ben/merci, très bien, parfait, super",
    "reply": "oui/non/ouais mais/parce, parce que, exactement, tout à fait, c'est à dire, par exemple, par contre",
}

_TITLES = TitleStyle(
    conjunction=" et ",
    links="de,d,du,des,de la,de l,à,au,aux,à la,à l,en,pour,sur,sur le,sur la,sur les,par,et".split(","),
    stock_titles={
        "opening": (
            ("Accueil et ordre du jour", "agenda"),
            ("Accueil et présentations", "introduction present"),
            ("Accueil et introduction", ""),
            ("Ouverture", ""),
        ),
        "closing": (("Prochaines étapes et conclusion", "steps"), ("Conclusion", ""), ("Mot de la fin", "")),
        "chatter": (
            ("En attendant les participants", "waiting"),
            ("Réglages et discussion informelle", "microphone screen hear"),
            ("Discussion informelle", ""),
            ("Suite de la discussion informelle", ""),
        ),
    },
    noun_first=True,
    verb_forms=r"\w+(?:(?<!i)er|ir|ez|(?<!i)ons|ai(?:t|ent)|ront|era|[ae]mment|ndre|ttre)",
    vague="""
        avis besoin cadre cas coup côté dimanche euro euros façon groupe heure idée jeudi jour jours lieu lundi manière
        mardi matière mercredi milliard milliards million millions mois moment monde mot niveau nombre ordre part partie
        place problème président remarque samedi sens situation suite terme termes titre type vendredi
    """,
    offices="collègue député députée docteur maître ministre président présidente professeur professeure",
    unfit="bordel chier con connard connerie conneries merde putain salope applaudissements",
)

LANGUAGE = define(
    "fr",
    cues=_CUES,
    phrases=_PHRASES,
    opening_words="accueil bienvenue introduction ouverture",
    stop_words="""
        accord agit allé bonne cents complètement donner ensemble forcément grand grande grandes grands justement mettre
        mis petit petite petits prendre pris propose quasiment sûr trouve venir vient vingts voudrais aimerais
        autour virgule zéro
    """,
    content_words="avions droite essai force mine naturel naturelle naturelles pièce retour valeur voie",
    tokeniser=ELIDING,
    titles=_TITLES,
)
