"""The service in a container whose root is read-only. All text is invented."""

from py3langid.langid import MODEL_FILE, LanguageIdentifier
from support import COMMAND, serving
from support.polyglot import MEETINGS

from segmenter.text.languages.identifier import identify

SWEDISH = (
    "God morgon allihop. I dag ska vi prata om lagrets budget, eftersom avtalet löper ut i höst och ägaren vill höja "
    "hyran. Jag tycker att lagret är för litet och att vi måste ta upp det med styrelsen."
)


def test_languages_are_recognised_with_nowhere_to_write(tmp_path):
    # Permissions do not bind root, but a file size limit of zero does. The log gets out through pipes.
    command = tmp_path / "unwritable"
    command.write_text(f'#!/bin/bash\nexec > >(cat) 2> >(cat >&2)\nulimit -f 0\nexec "{COMMAND}" "$@"\n')
    command.chmod(0o755)
    with serving(tmp_path, command=command) as server:
        answers = [
            server.http.post("/segment", json={"turns": [{"words": text}]}) for text in (SWEDISH, MEETINGS["zh"])
        ]
    assert [answer.json().get("language") for answer in answers] == ["sv", "zh"]


def test_the_model_read_in_memory_answers_as_the_librarys_own_loader_does():
    library = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    for text in (SWEDISH, "Hej då", *MEETINGS.values()):
        assert identify(text) == library.classify(text)
