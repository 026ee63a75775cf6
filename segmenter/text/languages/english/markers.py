"""The discourse markers that the literature knows. The paper keeps no other cue words."""

KNOWN_MARKERS = frozenset(
    """
    actually alright also although and anyway basically because but essentially except finally first further
    generally however incidentally indeed like look moreover next no now oh ok okay or otherwise right say
    second see similarly since so then therefore well yes
    """.split()
)
