"""Words of agendas that are seldom said aloud."""

# A short item with one of these is what a meeting starts with.
OPENING_WORDS = frozenset("intro intros introduction introductions opening welcome".split())
