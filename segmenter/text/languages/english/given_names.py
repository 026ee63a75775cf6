from segmenter.text.languages.tables import read_table

GIVEN_NAMES: str = read_table("english/given_names")["names"]
