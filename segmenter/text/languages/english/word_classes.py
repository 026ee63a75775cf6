"""Classes of English words. In another language, a word is of the class of the cue that it stands for."""

DETERMINERS = "the a this these those my our your his its their some any every another"
GENITIVES = "of"
BEFORE_VERBS = """
    i we you he she they it me him them themselves not who have has had will would can could must should let's going
"""
HONORIFICS = "mr mrs dr"
# A subject is often named just after one of these.
ANNOUNCING = "agenda item topic topics question about regarding speaking talk discuss next moving move resolution"
# No other language has these among its common words.
UNMISTAKABLE = frozenset("the that this with you".split())
