"""One invented meeting in several languages: an opening, three topics and a closing, a paragraph each."""

MEETINGS = {
    "de": """
Guten Morgen zusammen, schön, dass ihr alle da seid. Hört ihr mich gut? Dann fangen wir an. Auf der Tagesordnung stehen heute drei Punkte.
Kommen wir zum ersten Punkt, dem Mietvertrag für die Lagerhalle. Der Mietvertrag läuft im Herbst aus, und der Vermieter will mehr Miete. Ich finde die Lagerhalle ohnehin zu klein. Wir sollten den Mietvertrag für die Lagerhalle nur um ein Jahr verlängern. Gibt es noch Fragen dazu? Vielen Dank.
Okay, dann kommen wir zum nächsten Thema, die neue Webseite. Das Feedback aus dem Meeting mit dem Design Team war gut, aber die Ladezeit ist zu lang. Die neue Webseite braucht vier Sekunden, weil die Bilder so groß sind. Herr Brandt misst die Ladezeit bis Freitag. Alles klar, vielen Dank.
Gut, als letztes kommen wir zur Planung der Weihnachtsfeier. Die Weihnachtsfeier soll wieder im Ratskeller sein. Das Buffet war letztes Jahr sehr teuer. Für die Weihnachtsfeier holen wir deshalb zwei Angebote für das Buffet ein.
Das war's von meiner Seite. Vielen Dank euch allen, wir sehen uns nächste Woche. Danke, tschüss. Tschüss.
""",
    "fr": """
Bonjour à tous, merci d'être là. Vous m'entendez bien ? Alors on commence. Il y a trois points à l'ordre du jour aujourd'hui.
Passons au premier point, le bail de l'entrepôt. Le bail se termine à l'automne, et le propriétaire veut augmenter le loyer. Je trouve l'entrepôt trop petit de toute façon. Il faudrait prolonger le bail de l'entrepôt d'un an seulement. D'autres questions ? Merci beaucoup.
Bon, alors on passe au sujet suivant, le site internet. Le feedback du meeting avec la design team était bon, mais le chargement est trop lent. Le site internet met quatre secondes, parce que les images sont lourdes. Monsieur Brandt va mesurer le chargement pour vendredi. Très bien, merci.
Enfin, passons à la fête de Noël. La fête de Noël aura encore lieu à la mairie. Le buffet était très cher l'année dernière. Pour la fête de Noël, nous allons donc demander deux devis pour le buffet.
Voilà, c'est tout de mon côté. Merci à tous, on se voit la semaine prochaine. Merci, au revoir. Au revoir.
""",
    "es": """
Buenos días a todos, gracias por venir. ¿Me escuchan bien? Entonces empezamos. Hoy tenemos tres puntos en el orden del día.
Pasamos al primer punto, el alquiler del almacén. El contrato termina en otoño, y el dueño quiere subir el alquiler. Yo creo que el almacén es demasiado pequeño. Deberíamos renovar el alquiler del almacén solo por un año. ¿Alguna otra pregunta? Muchas gracias.
Bueno, entonces pasamos al siguiente tema, la página web. El feedback del meeting con el design team fue bueno, pero la carga es muy lenta. La página web tarda cuatro segundos, porque las imágenes son muy pesadas. El señor Brandt va a medir la carga para el viernes. Muy bien, gracias.
Por último, vamos a hablar de la fiesta de Navidad. La fiesta de Navidad será otra vez en el ayuntamiento. La cena fue muy cara el año pasado. Para la fiesta de Navidad vamos a pedir dos presupuestos para la cena.
Eso es todo por mi parte. Muchas gracias a todos, nos vemos la próxima semana. Gracias, adiós. Adiós.
""",
    "pt": """
Bom dia a todos, obrigado por virem. Vocês estão me ouvindo bem? Então vamos começar. Hoje temos três pontos na pauta.
Vamos para o primeiro ponto, o aluguel do galpão. O contrato termina no outono, e o dono quer aumentar o aluguel. Eu acho que o galpão é pequeno demais. A gente deveria renovar o aluguel do galpão só por um ano. Mais alguma pergunta? Muito obrigado.
Bom, então vamos passar para o próximo assunto, a loja virtual. O feedback do meeting com o design team foi bom, mas o carregamento está muito lento. A loja virtual demora quatro segundos, porque as imagens são pesadas. O senhor Brandt vai medir o carregamento até sexta. Muito bem, obrigado.
Por último, vamos falar da festa de Natal. A festa de Natal vai ser de novo na prefeitura. O jantar foi muito caro no ano passado. Para a festa de Natal vamos pedir dois orçamentos para o jantar.
É isso da minha parte. Muito obrigado a todos, a gente se vê na próxima semana. Obrigado, tchau. Tchau.
""",
    "it": """
Buongiorno a tutti, grazie di essere qui. Mi sentite bene? Allora cominciamo. Oggi abbiamo tre punti all'ordine del giorno.
Passiamo al primo punto, l'affitto del magazzino. Il contratto scade in autunno, e il proprietario vuole aumentare l'affitto. Io penso che il magazzino sia troppo piccolo. Dovremmo rinnovare l'affitto del magazzino solo per un anno. Ci sono altre domande? Grazie mille.
Bene, allora passiamo al prossimo argomento, il sito aziendale. Il feedback del meeting con il design team è stato buono, ma il caricamento è troppo lento. Il sito aziendale impiega quattro secondi, perché le immagini sono pesanti. Il signor Brandt misura il caricamento entro venerdì. Va bene, grazie.
Infine parliamo della festa di Natale. La festa di Natale sarà di nuovo in municipio. La cena è stata molto cara l'anno scorso. Per la festa di Natale chiediamo quindi due preventivi per la cena.
Questo è tutto da parte mia. Grazie a tutti, ci vediamo la prossima settimana. Grazie, ciao. Ciao.
""",
    "nl": """
Goedemorgen allemaal, fijn dat jullie er zijn. Horen jullie mij goed? Dan beginnen we. Er staan vandaag drie punten op de agenda.
We gaan naar het eerste punt, de huur van het magazijn. Het contract loopt in de herfst af, en de eigenaar wil de huur verhogen. Ik vind het magazijn toch al te klein. We moeten de huur van het magazijn maar met een jaar verlengen. Zijn er nog vragen? Dank je wel.
Oké, dan gaan we naar het volgende onderwerp, de nieuwe website. De feedback uit de meeting met het design team was goed, maar de laadtijd is te lang. De nieuwe website heeft vier seconden nodig, omdat de foto's zo groot zijn. Meneer Brandt meet de laadtijd voor vrijdag. Prima, bedankt.
Tot slot gaan we naar de planning van het kerstfeest. Het kerstfeest is weer in het stadhuis. Het buffet was vorig jaar erg duur. Voor het kerstfeest vragen we daarom twee offertes voor het buffet.
Dat was het van mijn kant. Allemaal bedankt, we zien elkaar volgende week. Bedankt, doei. Doei.
""",
    "zh": """
大家好，謝謝各位今天來開會。大家聽得到嗎？那我們現在開始。今天的議程有三個議題。
我們先進入第一個議題，就是倉庫租約。倉庫租約秋天到期，房東想要提高租金。我覺得這個倉庫本來就太小了。所以倉庫租約我們只續一年。大家有沒有問題？謝謝。
好，那我們進入下一個議題，關於公司網站。這次 meeting 裡 design team 的 feedback 很好，但是速度太慢。公司網站要四秒才能打開，因為圖片太大。王先生星期五以前會測量速度。好的，謝謝。
最後我們來談年終晚會。年終晚會還是在市政府舉辦。去年的餐飲非常貴。所以這次年終晚會的餐飲，我們要比較兩家的報價。
我的部分就到這裡。謝謝大家，我們下個星期再見。謝謝，再見。拜拜。
""",
}


def turns_in(code):
    paragraphs = MEETINGS[code].strip().split("\n")
    return [{"speaker": "A", "start": 90 * n, "end": 90 * n + 85, "words": text} for n, text in enumerate(paragraphs)]


# The options that make each paragraph a chapter.
BY_PARAGRAPH = {"threshold": 1, "pinned": [{"turn": turn} for turn in range(1, 5)]}
