"""Portuguese, of Brazil and of Portugal."""

from segmenter.text.languages.defining import define
from segmenter.text.languages.language import TitleStyle

_CUES = """
the: o a os as; a: um uma; this: este esta esse essa; these: estes estas esses essas; those: aquele aquela aqueles
that: que; it: isso isto aquilo; my: meu minha meus minhas; our: nosso nossa nossos nossas; your: seu sua seus suas teu
their: dele dela deles delas; some: uns umas alguns algumas; any: algum alguma qualquer; every: cada
all: todos todas todo toda; everything: tudo; i: eu; we: nós; you: você vocês tu te cê; he: ele; she: ela
they: eles elas; me: me mim; him: lhe; people: pessoas gente; something: algo; nothing: nada; anyone: alguém
nobody: ninguém; and: e; or: ou; but: mas porém; because: porque pois; if: se; although: embora; so: então
therefore: portanto; then: depois aí daí; now: agora; also: também; still: ainda; already: já; only: apenas somente
just: só; even: mesmo; not: não nem; never: nunca; always: sempre; very: muito; really: realmente; maybe: talvez
probably: provavelmente; definitely: obviamente; basically: basicamente; like: tipo assim; here: aqui cá; there: lá ali
more: mais; less: menos; lot: bastante muita; many: muitos muitas; bit: pouco pouquinho
of: de do da dos das desse dessa deste desta; to: ao à aos às; in: em no na nos nas num numa nesse nessa neste nesta
for: para pra pro; by: por pelo pela pelos pelas; with: com; from: desde; about: sobre; before: antes; without: sem
between: entre; against: contra; until: até; during: durante; regarding: relativamente; is: é está
are: são estão somos estamos; am: sou estou tô; was: era foi estava tava; were: eram foram; be: ser estar seja
been: sido; have: tenho temos têm ter; has: tem; had: tinha teve; there's: há; will: vai vão será; would: seria
can: pode posso podemos podem; could: poderia podia; must: deve devemos; should: deveria; want: quero quer queremos
wanted: queria; do: fazer faz fazem faço; done: feito fez; go: ir; say: dizer diz digamos; said: disse
think: acho penso; know: sei sabe saber; see: ver vejo vê; look: olha; need: precisa preciso precisamos; what: quê
how: como quanto; why: porquê; who: quem; where: onde; when: quando; which: qual quais; yeah: sim aham uhum
okay: ok okay tá beleza pronto; alright: bom; exactly: exato exatamente; right: né certo; sure: claro
great: ótimo maravilha; cool: legal bacana fixe; perfect: perfeito; excellent: excelente; um: ahn hã; uh: eh éh
oh: oh ah; hmm: hum hmm; well: bem; anyway: enfim; thanks: obrigado obrigada valeu; thank: agradeço agradecer
please: favor; sorry: desculpa desculpe perdão; hello: olá oi alô; bye: tchau adeus; welcome: vindo vindos vinda
everybody: pessoal senhores senhoras galera; mr: senhor sr; mrs: senhora sra dona; dr: doutor doutora dr
next: próximo próxima seguinte; first: primeiro primeira; second: segundo segunda; third: terceiro terceira
last: último última; finally: finalmente; another: outro outra; other: outros outras; two: dois duas; three: três
new: novo nova novos novas; number: número; agenda: pauta agenda; item: item ponto; items: itens pontos
topic: assunto tema tópico; topics: assuntos temas; question: pergunta; questions: perguntas dúvidas dúvida
issue: questão; comments: comentários comentário observações; answer: resposta responder; opposed: abstenções abstenção
start: começar iniciar começando começamos; moving: passamos passando seguindo continuando mudando
move: passar seguir avançar; speaking: falando; back: voltando voltar; let's: vamos bora; talk: falar conversar
discuss: discutir tratar abordar comentar; discussion: discussão debate; presentation: apresentação; present: apresentar
introduction: introdução; update: atualização; report: relatório; slides: slides; slide: slide; meeting: reunião sessão
open: abrir aberta; ask: perguntar contar conte; mentioned: falou mencionou comentou
finish: terminar encerrar finalizar fechar; end: fim final; steps: passos; example: exemplo; thing: coisa
things: coisas; time: tempo vez vezes; today: hoje; week: semana; year: ano; years: anos; minutes: minutos
important: importante; interesting: interessante; brief: rapidamente breve; screen: tela ecrã; hear: ouvindo ouvir ouvem
microphone: microfone; waiting: esperar aguardar aguardando; percent: cento
the+agenda: do+dia; all+right: muito+bem tá+bom tá+certo; thank+you: muito+obrigado muito+obrigada; so+we: a+gente
i'm+going: eu+vou; like+to: gostaria+de eu+queria; over+to: a+palavra; for+example: por+exemplo
i+mean: ou+seja quer+dizer; good+morning: bom+dia boa+tarde boa+noite; speaking+of: em+relação; tell+us: me+conta
"""

_PHRASES = {
    "transition": """
        vamos/vou/podemos passar/começar/falar/seguir/continuar/avançar/entrar/iniciar, vamos para/pra/pro/ao/à/lá/agora
        passamos/passando/passemos a/ao/à/para/agora, dando continuidade/sequência/seguimento, agora vamos/eu/sim
        próximo/próxima/outro/outra/último/última/primeiro/segundo/segunda ponto/item/assunto/tema/pergunta/tópico
        ponto/item seguinte/número, a seguir, mudando de/um, falando em/nisso/de/sobre, por falar, a propósito
        por fim/último, finalmente, para/pra terminar/finalizar/encerrar/começar/fechar, em primeiro/segundo lugar
        antes de, em relação a/ao/à, quanto a/ao/à, mais uma coisa/pergunta, outra coisa, voltando a/ao/um/para
    """,
    "agenda": """
        pauta, ordem do dia, ordem de trabalhos, agenda, assunto, assuntos, tema, temas, item, itens, ponto, para hoje
        queria/quero/gostaria+de falar/comentar/tratar/perguntar/saber
    """,
    "closing": """
        alguma outra/pergunta/dúvida/observação, algum outro/comentário, mais alguma/algum/alguém, alguém mais
        nada mais, é/era isso, da minha/nossa parte, não havendo, muito bem/bom, combinado, muito obrigado/obrigada
        pela atenção, aprovado, aprovada, por unanimidade, enfim, faz sentido
    """,
    "handover": """
        a palavra, pode falar/começar/ir, fique/fica à vontade, sua vez, é com você, você quer/pode/poderia, quem quer
        faça favor, conta pra/para, me conta/fala
    """,
    "presenting": """
        minha tela, meu ecrã, apresentação, vou apresentar/mostrar/explicar/compartilhar/partilhar, gostaria de
        eu queria, tenho uma pergunta/dúvida, semana passada, essa/esta semana, senhoras e senhores, bom dia, boa tarde
    """,
    "marker": "bom/ok/tá/beleza/certo/legal/pronto então/agora/vamos, muito bem, perfeito, ótimo, excelente",
    "reply": "sim/não/é mas/porque, porque, exato, exatamente, ou seja, quer dizer, por exemplo, nesse caso",
}

_TITLES = TitleStyle(
    conjunction=" e ",
    links="de,do,da,dos,das,em,no,na,nos,nas,ao,à,para,para o,para a,por,com,sobre,contra,e".split(","),
    stock_titles={
        "opening": (
            ("Boas-vindas e agenda", "agenda"),
            ("Boas-vindas e apresentações", "introduction present"),
            ("Boas-vindas e introdução", ""),
            ("Abertura", ""),
        ),
        "closing": (("Próximos passos e encerramento", "steps"), ("Encerramento", ""), ("Considerações finais", "")),
        "chatter": (
            ("Aguardando os participantes", "waiting"),
            ("Preparativos e conversa informal", "microphone screen hear"),
            ("Conversa informal", ""),
            ("Mais conversa informal", ""),
        ),
    },
    noun_first=True,
    verb_forms=r"\w+(?:[aei]r(?:á|ão|em|ia)?|[aei]mos|[aei]ndo|avam?|[aei]ram|ou|ei|iu|eu|mente|am|(?<!g)em)",
    vague="""
        cara caso comentário dia dias domingo euros feira forma gente hora ideia jeito lado lugar maneira meses mil
        milhão milhões modo momento mundo mês negócio nível opinião palavra parte pessoa presidente problema reais
        relação sentido situação sábado
    """,
    offices="""
        colega deputada deputado ministra ministro presidente professor professora senador senadora vereador vereadora
    """,
    unfit="bosta buceta cacete caralho foda foder merda porra puta aplausos risos",
)

LANGUAGE = define(
    "pt",
    cues=_CUES,
    phrases=_PHRASES,
    opening_words="abertura apresentações introdução vindas",
    stop_words="""
        acaba acabou consegue dando daqui disso estavam fala fazendo fica ficar ficou fiz gostaria ia inclusive nisso
        principalmente pras pros sabia tô vem vir vou
    """,
    content_words="""
        apoio área conselho corrente direita estado grupo local maioria obra posição povo sistema trabalho valor viagem
    """,
    titles=_TITLES,
)
