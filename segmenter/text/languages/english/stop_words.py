"""English words that say nothing of a topic."""

_FUNCTION_WORDS = """
a about above across after again against all almost along already also although always am among an and
another any anybody anyone anything anywhere are aren't around as at away back be became because become
becomes been before behind being below beside besides between beyond both but by can can't cannot could
couldn't did didn't do does doesn't doing don't done down during each either else enough etc even ever
every everybody everyone everything everywhere except few for former from further had hadn't has hasn't
have haven't having he he'd he'll he's hence her here here's hers herself him himself his how how's however
i i'd i'll i'm i've if in indeed inside instead into is isn't it it'd it'll it's its itself last latter
least less let let's many may me might mine more moreover most mostly much must my myself near neither
never nevertheless next no nobody none nor not nothing now nowhere of off often on once one one's ones only
onto or other others otherwise ought our ours ourselves out over own per perhaps quite rather same several
shall she she'd she'll she's should shouldn't since so some somebody somehow someone something sometimes
somewhat somewhere still such than that that'd that'll that's the their theirs them themselves then there
there'll there's therefore these they they'd they'll they're they've this those though through throughout
thus till to together too toward towards under unless until up upon us very via was wasn't we we'd we'll
we're we've were weren't what what's whatever when whenever where where's whereas wherever whether which
whichever while who who's whoever whole whom whose why will with within without won't would wouldn't yet
you you'd you'll you're you've your yours yourself yourselves
two three four five six seven eight nine ten first second
"""

_SOUNDS = """
ah aha alright aw bye cool eh er erm ha hello hey hi hm hmm huh kay mhm mm mmhmm mmm nah nope oh ok okay
ooh oops uh uhhuh uhm uhuh um whoa wow yea yeah yep yes yup
"""

_SMALL_TALK = """
able absolutely actually anyway anyways basically bit came cause come comes coming cuz definitely dunno
especially exactly fine get gets getting give given go goes going gone gonna good got gotta great guess guy
guys just kind kinda knew know knows like little look looked looking looks lot lots made make makes making
maybe mean means meant need needs nice obviously please pretty probably put really right said saw say
saying says see seem seemed seems seen sorry sort sorta stuff suppose sure take takes taking tell thank
thanks thing things think thinking thought told took totally tried try trying wanna want wanted wants way
well went
"""

STOP_WORDS = frozenset((_FUNCTION_WORDS + _SOUNDS + _SMALL_TALK).split())
