"""English words that help to choose a title. A titler records its own copy, and they play no part in boundaries."""

from segmenter.text.languages.english.stop_words import STOP_WORDS

TITLE_STOP_WORDS = STOP_WORDS - {"first", "second"}

# With no tagger, a word's neighbours show what it is.
ROLES = {
    "determiner": "a an the our your their its my his any some every each another these those this no",
    "before_verb": """
        i we you they he she can can't cannot could would should will won't i'll we'll you'll they'll it'll don't
        doesn't didn't wouldn't couldn't shouldn't gonna wanna let's might must may i've we've you've they've i'd we'd
        who please just
        """,
    "infinitive": "to",
    "copula": """
        is are was were be been being isn't aren't wasn't i'm we're you're they're it's that's he's she's very really
        pretty quite too
        """,
    "preposition": "about on for with in from at by into between around without through over under",
    "genitive": "of",
    "object": "it them us me him something everything anything what how whether",
    "conjunction": "and or versus vs",
    "honorific": """
        mr mrs ms miss mister dr madam sir professor prof hon commissioner councilman councilwoman councilmember
        councillor councilor senator reverend pastor sergeant lieutenant captain judge chairman chairwoman
        """,
    "greeting": "thanks thank hi hello hey bye sorry",
}

# What may stand between the content words of one phrase.
LINKS = ("of", "of the", "for", "for the", "in", "in the", "on", "on the", "and", "with", "versus", "vs")
# A verb with one of these endings can open a phrase: "sealed bids", "moving offices".
PARTICIPLE_ENDINGS = ("ed", "ing")
ADVERB_ENDINGS = ("ly",)
PLURAL_ENDINGS = ("s",)
# Nobody can say these as a word, so they get capitals however a recogniser writes them.
INITIALS = r"[b-df-hj-np-tv-xzB-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz]{0,3}[b-df-hj-np-rtv-xz]"

# What shows the word beside it to be a person's name, whatever the punctuation.
BEFORE_PERSON = (
    "thanks", "thank you", "hi", "hello", "hey", "i'm", "name is", "name's", "line of", "over to", "go ahead",
    "ask", "colleague", "seconded by", "motion by", "joined by", "mayor", "ceo", "cfo", "request of", "council member",
    "director", "officer", "comes from", "question from", "hear from", "talked to", "spoke to", "morning", "afternoon",
)  # fmt: skip
AFTER_PERSON = (
    "said", "says", "mentioned", "asked", "asks", "pointed", "suggested", "who", "speaking", "please", "go ahead",
    "do you", "did you", "can you", "could you", "would you", "are you", "and i", "was saying", "is saying", "you want",
    "is here", "thinks", "wants", "wrote",
)  # fmt: skip

# Never in a title or a keyword.
UNFIT_WORDS = """
    arse arsehole ass asses asshole assholes bastard bastards bitch bitches bitching bloody bollocks bugger bullshit
    cock crap crappy cunt damn damned dick dickhead douche dumbass fag faggot freaking frigging fuck fucked fucker
    fuckers fuckin fucking fucks fuckup clusterfuck goddamn goddamned hell motherfucker motherfucking nigga nigger piss
    pissed prick pussy retard retarded shit shite shits shitshow shitty slut sucks twat wanker whore wtf
    inaudible unintelligible crosstalk indiscernible laughter applause blah god gosh
    """

# They pad a phrase and name nothing, so they are in a title only as part of a name.
EMPTY_WORDS = """
    actual additional afternoon agenda ago ahead amazing amount amounts anymore apparently appreciate aware awesome
    bad basis best better big bigger billion bits brief bunch certain chair chance commentary correct couple course
    curious current dear different dot earlier eighteen eighty eleven entire evening everybody's example excellent
    existing extra fact fifteen fifty final folks forty fourteen fun funny general gentlemen glad half happy huge
    hundred hundreds important instance interested interesting item items last later main million millions mind
    minus minute moment morning multiple necessary next nineteen ninety obvious okey ongoing original overall
    particular parts percent perfect perspective piece pieces plus portion possible previous question questions
    quick ready reason recent regard regarding related seconds sense seventeen seventy short side similar sixteen
    sixty slash slide slides somebody's soon specific subject super supposed terms thirteen thirty thoughts thousand
    thousands today today's tomorrow tonight top topic topics true twelve twenty upcoming usual various ways weird
    welcome wonderful yesterday elsewhere exact fantastic latest lovely proper simplest solid strong surprisingly
    unquote wee worst using dash hyphen fairly reasonable honorable honourable
    """

# Content words to a chain, but by themselves no help to a listener who is choosing a chapter.
VAGUE_WORDS = """
    1st 2nd 3rd 4th 5th 6th 7th 8th 9th 10th 11th 12th 13th 14th 15th 16th 17th 18th 19th 20th 21st 22nd 23rd 24th
    25th 26th 27th 28th 29th 30th 31st date full name names online option options spot
    add added adding agree alternative answer applicant application approach approval april area ask
    asked asking aspect assume august available based basic begin beginning believe board bring brought business
    call called calls case cases certainly chairs change changed changes chat check city clear close comment
    comments commission committee completely consider context continue council county currently day days deal
    december decide depends detail details difference difficult discuss discussed discussing discussion discussions
    document documents doubt draft drafts early easier easy end ended essentially expect explain fair fairly far
    february feedback feel feeling feels figure finally find finish finished first floor follow forget forgot
    forward found free friday full generally giving group groups hand happen happened happening happens hard hear
    heard help helpful high hold honest hope hopefully hour hours idea ideas imagine information issue issues
    january july june keep keeping large late laugh leave left level likely line link list long longer low major
    march matter meeting meetings member members mention mentioned minutes monday month months motion move moved
    moving necessarily needed new normal normally note november number numbers october old open opinion order page
    part particularly people person personally pick place point points possibly potentially pr prefer present
    presentation problem problems process progress proposal proposals provide prs putting quarter quickly raise
    raised read real reasons recently remember report request resolution rest review run saturday screen second
    section seeing september set share show showing simple simply situation slightly small sound sounds speak
    speaking specifically start started starting status stay step stop suggest sunday taken talk talked talking team
    teams telling term thinks third thursday time times tuesday turn type types understand understanding update
    updates use used useful uses using usually version vote wait wanting wednesday week weeks wonder wondering word
    work worked working works worry worth write wrong year years zero
    """

# The running of a meeting. A phrase of only these and vague words is seldom its subject: "working group session".
PROCEDURE_WORDS = """
    according colleagues commissioner commissioners concluding fellow internet keypad ladies mailing mic microphone
    operator prepared presentations press pressing remarks roll session sessions speaker speakers star telephone
    """

AND = "and"
# One of these may end a heading whose phrase is too short to stand alone. The first is used if none was spoken.
HEADING_ENDS = (
    "discussion", "update", "proposal", "demo", "results", "review", "status", "plan", "report", "overview", "options",
    "issues", "changes", "request", "presentation", "updates", "progress", "timeline", "roadmap", "research", "testing",
    "tests", "metrics", "recommendations", "symptoms", "implementation", "migration", "approval", "design",
)  # fmt: skip

# For each kind, in order of preference: a title, and words of which one must have been spoken. A plus joins words
# that must come together. A meeting's first chapter can have titles of its own.
STOCK_TITLES = {
    # These frame a phrase: for a topic that starts with the words, and for an opening or closing that has a subject.
    "topic_frame": (
        (
            "Q&A on {}",
            "next+question+comes question+comes+from question+is+from question+will+come from+the+line+of line+is+open "
            "question+and+answer q+and+a press+star",
        ),
    ),
    "opening_frame": (("Welcome and {}", ""),),
    "closing_frame": (("{} and wrap-up", ""),),
    "opening": (
        ("Roll call and pledge of allegiance", "allegiance"),
        ("Call to order and roll call", "roll+call call+the+roll come+to+order meeting+to+order"),
        ("Welcome and forward-looking statements", "forward+looking safe+harbor"),
        (
            "Welcome, Note Well and agenda",
            "note+well notewell notwell note+will note+wall the+not+well the+no+well node+well the+noel",
        ),
        ("Welcome and agenda", "agenda agendas"),
        ("Welcome and introductions", "introduce introductions introduction"),
        ("Welcome and opening remarks", ""),
        ("Getting started", ""),
    ),
    "closing": (
        ("Closing remarks and adjournment", "adjourn adjourned adjournment"),
        ("Next steps and wrap-up", "steps action actions deadline"),
        ("Wrap-up and next meeting", "next+meeting next+call next+session"),
        ("Wrap-up", ""),
        ("Closing remarks", ""),
    ),
    "first_chatter": (
        ("Waiting for attendees", "trickle trickling attendees to+join more+people people+joining"),
        ("Sound check and waiting to start", "microphone microphones mic audio hear+me hear+us hear+you"),
        ("Waiting to start", "wait waiting minute minutes start started"),
        ("Greetings and small talk", "hello hi hey morning afternoon"),
        ("Small talk", ""),
    ),
    "chatter": (
        ("Waiting for attendees", "waiting trickle trickling attendees"),
        ("Setting up and small talk", "microphone microphones mic mike audio mute muted unmute screen slides hear"),
        ("Small talk", ""),
        ("Informal chat", ""),
    ),
}
