"""English words that help to choose a title. They play no part in finding boundaries."""

BEFORE_NOUNS = frozenset("a an the our your their its my his her of about on for with any some every".split())
BEFORE_VERBS = frozenset(
    """
    i we you they he she can can't could would should will won't i'll we'll you'll don't doesn't didn't to
    just gonna wanna let's might must i'm we're you're it's that's very really pretty quite more too so be
    """.split()
)

# Content words to a chain, but no help to a listener who is choosing a chapter.
VAGUE_WORDS = frozenset(
    """
    add added adding ago agree ahead alternative amazing amount answer anymore apparently appreciate area ask
    asked asking aspect assume available aware awesome bad based basic begin beginning believe best better big
    bigger bring brought bunch call called case cases certain certainly chair chance change changed changes
    check clear close comment comments completely consider continue correct couple course current currently
    day days deal dear decide depends detail details difference different difficult discuss discussed
    discussing discussion doubt earlier early easier easy end ended entire essentially everybody's example
    excellent expect explain extra fact fair fairly far feel feeling feels figure final finally find finish
    finished folks follow forget forgot forward found free full fun funny general generally gentlemen giving
    glad god gosh half hand happen happened happening happens happy hard hear heard help helpful high hold
    honest hope hopefully huge hundred idea ideas imagine important inaudible instance interested interesting
    issue issues item items keep keeping large late later laugh laughter leave left likely line long longer
    low main major matter meeting mention mentioned mind minute minutes moment morning move moved moving mr
    mrs ms dr necessarily necessary needed new normal normally note number numbers obvious okey old open
    opinion order overall part particular particularly parts people perfect person personally perspective
    pick piece place point points possible possibly potentially prefer present previous problem problems
    provide putting question questions quick quickly raise raised read ready real reason reasons recently
    regard regarding related remember rest run seeing sense set share shit short show showing side similar
    simple simply situation slightly small somebody's soon sound sounds speak speaking specific specifically
    start started starting stay step stop suggest super supposed taken talk talked talking telling term terms
    thinks thoughts thousand time times today tomorrow top topic topics true turn twenty type types understand
    understanding unintelligible use used useful uses using usual usually wait wanting ways week weeks weird
    welcome wonder wonderful wondering word work worked working works worry worth write wrong year years
    yesterday zero
    """.split()
)
