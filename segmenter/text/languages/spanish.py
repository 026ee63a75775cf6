"""Spanish."""

from segmenter.text.languages.defining import define
from segmenter.text.languages.language import TitleStyle

_CUES = """
the: el la los las; a: un una; this: este esta; these: estos estas; those: esos esas ese esa; that: que eso; it: lo esto
my: mi mis; our: nuestro nuestra nuestros nuestras; your: tu tus vuestro vuestra; their: su sus
some: unos unas algunos algunas; any: algún alguna alguno; every: cada; all: todos todas toda; everything: todo
i: yo; we: nosotros nosotras; you: tú usted ustedes vosotros vos te; he: él; she: ella; they: ellos ellas; me: me mí
us: nos; him: le; them: les; themselves: se; people: gente; something: algo; nothing: nada; anyone: alguien
nobody: nadie; and: y e; or: o u; but: pero sino; because: porque; if: si; although: aunque; so: entonces así
then: luego después; now: ahora; also: también además; still: todavía aún; already: ya; only: solo sólo solamente
just: simplemente; even: incluso; not: no ni tampoco; never: nunca; always: siempre; very: muy; really: realmente
actually: efectivamente; maybe: quizás quizá; probably: probablemente; definitely: obviamente; basically: básicamente
like: como; here: aquí acá; there: ahí allí allá; more: más; less: menos; lot: mucho mucha; many: muchos muchas
bit: poco poquito; of: de del; to: a al hacia; in: en; for: para por; with: con; from: desde; about: sobre acerca
before: antes; without: sin; between: entre; against: contra; until: hasta; during: durante; regarding: respecto
is: es está; are: son están somos estamos eres estás; am: soy estoy; was: era fue estaba; were: eran fueron
be: ser estar sea; been: sido; have: tengo tenemos tienen tener tienes he hemos han haber; has: tiene ha
had: había tenía; there's: hay; will: va van será; would: sería; can: puede puedo podemos pueden puedes
could: podría podríamos; must: debe debemos deben; should: debería deberíamos; want: quiero quiere queremos quieres
wanted: quería quisiera; do: hacer hace hacemos hacen; done: hecho; go: ir; say: decir digo dice digamos
said: dicho dijo; think: creo pienso parece; know: sé sabe sabes saber sabemos; see: ver veo vemos; look: mira
need: necesitamos necesita; what: qué; how: cómo cuánto; why: porqué; who: quién quien; where: donde dónde
when: cuando cuándo; which: cual cuál; yeah: sí ajá; okay: ok okay vale listo dale; alright: bueno
exactly: exacto exactamente; right: verdad cierto correcto; sure: claro; great: genial estupendo; perfect: perfecto
excellent: excelente; um: em ehm; uh: eh; oh: oh ah; hmm: mm mmm; well: pues bien; thanks: gracias
thank: agradezco agradecer agradecemos; please: favor; sorry: perdón disculpen disculpa; hello: hola
bye: adiós chao chau; welcome: bienvenidos bienvenido bienvenida; everybody: señoras señores señorías; mr: señor sr don
mrs: señora sra doña; dr: doctor doctora dr; next: siguiente próximo próxima continuación; first: primero primer primera
second: segundo segunda; third: tercero tercer tercera; last: último última; finally: finalmente; another: otro otra
other: otros otras; one: uno; two: dos; three: tres; new: nuevo nueva nuevos nuevas; number: número; agenda: agenda
item: punto; items: puntos; topic: tema asunto; topics: temas asuntos; question: pregunta consulta
questions: preguntas dudas duda; comments: comentarios comentario observaciones; answer: respuesta responder
opposed: abstenciones abstención; start: empezar comenzar iniciar empezamos comenzamos iniciamos; speaking: hablando
talk: hablar; back: volviendo; moving: pasamos pasemos pasando continuamos continuemos seguimos sigamos
move: pasar continuar; let's: hablemos empecemos comencemos veamos; discuss: tratar comentar abordar
discussion: discusión debate; presentation: presentación exposición; present: presentar; introduction: introducción
update: actualización; report: informe; slides: diapositivas láminas; slide: diapositiva lámina; meeting: reunión sesión
open: abrir abre; ask: preguntar preguntarte cuéntanos cuéntame; mentioned: mencionado mencionaste
finish: terminar concluir cerrar; end: fin final; steps: pasos; example: ejemplo; thing: cosa; things: cosas
time: tiempo vez veces; today: hoy; week: semana; year: año; years: años; minutes: minutos; important: importante
interesting: interesante; brief: breve brevemente; screen: pantalla; hear: escucha escuchan oye
microphone: micrófono micro; waiting: esperar esperando esperamos; percent: ciento
the+agenda: del+día; all+right: muy+bien de+acuerdo; thank+you: muchas+gracias muchísimas+gracias; let's+go: vamos+a
i'm+going: voy+a; like+to: me+gustaría; over+to: la+palabra; for+example: por+ejemplo; i+mean: o+sea es+decir
but+still: sin+embargo; good+morning: buenos+días buenas+tardes buenas+noches; speaking+of: en+cuanto
"""

_PHRASES = {
    "transition": """
        pasamos/pasemos/pasando/paso a/al/ahora, vamos/voy a pasar/empezar/comenzar/continuar/hablar/seguir/iniciar
        continuamos/continuemos/seguimos/sigamos/empezamos/empecemos/comenzamos/comencemos/vamos con/por
        hablemos de/del
        siguiente/próximo/próxima/otro/otra/último/última/primer/segundo/segunda/tercer punto/tema/pregunta/asunto
        punto número, a continuación, ahora vamos/sí/bien/pasamos, cambiando de tema, hablando de/del, por cierto
        por último, finalmente, para terminar/finalizar/empezar/cerrar, en primer/segundo/tercer lugar, antes de
        por otro lado, por otra parte, en cuanto a/al, con respecto a/al, nos/me lleva a/al, una cosa/pregunta más
    """,
    "agenda": """
        orden del día, agenda, tema, temas, punto, puntos, asunto, ruegos y preguntas, puntos varios, para hoy
        quería/quiero/quisiera/gustaría hablar/comentar/tratar/preguntar/mencionar
    """,
    "closing": """
        alguna otra/pregunta/duda/observación, algún otro/comentario, algo/alguien/nada más, más preguntas/comentarios
        eso es/sería todo, por mi/nuestra parte, si no hay, muy bien, de acuerdo, muchas/muchísimas gracias, su atención
        queda aprobado/aprobada, se aprueba, por unanimidad, hasta aquí, he dicho, en fin
    """,
    "handover": """
        la palabra, adelante, te toca, tu/su turno, cuando quieras/quiera, quieres/puedes empezar/contar/comentar
        quién quiere/sigue, cuéntanos, le/te cedo/doy/paso, damos paso, invitamos a
    """,
    "presenting": """
        mi pantalla, compartir pantalla, presentación, les voy a, voy a presentar/mostrar/explicar, me gustaría
        tengo una pregunta/duda, semana pasada, esta semana, señoras y señores, buenos días, buenas tardes
    """,
    "marker": "bueno/vale/ok/bien/listo pues/entonces/ahora/vamos, muy bien, perfecto, genial, excelente",
    "reply": "sí/no/ya pero/porque, porque, exacto, claro, o sea, es decir, por ejemplo, en ese caso, en cambio",
}

_TITLES = TitleStyle(
    conjunction=" y ",
    conjunction_before={"(?i)h?[ií](?![aeo])": " e "},
    links="de,del,de la,de los,de las,a,al,a la,en,en el,en la,para,por,con,sobre,contra,y".split(","),
    stock_titles={
        "opening": (
            ("Bienvenida y orden del día", "agenda"),
            ("Bienvenida y presentaciones", "introduction present"),
            ("Bienvenida e introducción", ""),
            ("Apertura", ""),
        ),
        "closing": (("Próximos pasos y cierre", "steps"), ("Cierre", ""), ("Palabras finales", "")),
        "chatter": (
            ("Esperando a los asistentes", "waiting"),
            ("Preparativos y charla informal", "microphone screen hear"),
            ("Charla informal", ""),
            ("Más charla informal", ""),
        ),
    },
    noun_first=True,
    verb_forms=r"\w+(?:[aei]r(?:se|l[aeo]s?|nos|á|án)?|[aei]mos|[ae]ndo|[aí]ban?|ían|ron|ó|mente|[ae]n)",
    vague="""
        caso comentario compañero compañeros domingo día días dólares euros forma idea intervención jueves lado lugar
        lunes manera martes mes meses mil millones millón miércoles modo momento mundo nivel opinión palabra parte país
        persona personas presidenta presidente problema sentido situación sábado tipo viernes
    """,
    offices="""
        asambleísta compañera compañero concejal concejala diputada diputado ingeniera ingeniero licenciada licenciado
        ministra ministro presidenta presidente profesor profesora senador senadora
    """,
    unfit="cabrón carajo cojones coño gilipollas hostia joder mierda pendejo puta puto aplausos",
)

LANGUAGE = define(
    "es",
    cues=_CUES,
    phrases=_PHRASES,
    opening_words="apertura bienvenida introducción presentaciones",
    stop_words="cuatro diez estimado estimados gustaría haya queridos querido quieren través viene vienen visto",
    content_words="acuerdo cuenta empleo estado estados pais poder sal trabajo uso valor",
    titles=_TITLES,
)
