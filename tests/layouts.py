"""Ways to write a meeting as text, to be read back. The front matter and footers are invented."""


def short(seconds):
    return (
        f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
        if seconds >= 3600
        else f"{seconds // 60}:{seconds % 60:02}"
    )


def padded(seconds):
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def spoken(seconds, joint=" "):
    amounts = [(seconds // 3600, "hour"), (seconds // 60 % 60, "minute"), (seconds % 60, "second")]
    amounts = [pair for pair in amounts if pair[0]] or amounts[2:]
    return joint.join(f"{count} {unit}{'s' * (count != 1)}" for count, unit in amounts)


CLOCKS = [short, padded, lambda seconds: f"{padded(seconds)}.000"]
NAMED_TURNS = [
    "{name}  {time}\n{words}",
    "{name} {time}\n{words}",
    "{name}\t{time}\n{words}",
    "{name} | {time}\n{words}",
    "{name} - {time}\n{words}",
    "{name} ({time}):\n{words}",
    "{name} ({time}): {words}",
    "{name} [{time}] {words}",
    "{name}: [{time}] {words}",
    "{name}: {time}\n{words}",
    "{name}\n{time}\n{words}",
    "{name}:\n{time} {words}",
    "{time}\n{name}\n{words}",
    "{time}\n{name}: {words}",
    "{time} - {name}\n  {words}",
    "{time} | {name}\n{words}",
    "{time} {name}\n{words}",
    "@{time} - {name}\n{words}",
    "[{time}] {name}:\n{words}",
    "[{time}] {name}: {words}",
    "[{time}] [{name}] {words}",
    "({time}) {name} - {words}",
    "<{time}> {name}: {words}",
    "{time} : {name} : {words}",
    "{time} {name}: {words}",
    "{time}\t{name}\t{words}",
    "**{name}** [{time}](https://example.invalid/v?t=1): {words}",
    "**[{time}] {name}:** {words}",
    "- **{name}** *({time})*: {words}",
    "### {name} ({time})\n\n{words}",
    "![](avatar.png) **{name}** {time}\\\n{words}",
    "### {time} {{#{time}}}\n\n**{name}:** {words}",
    "{name} {spoken}\n{words}",
    "{name}\n{spoken}{short}\n{name} {spoken}\n{words}",
]
NAMELESS_TURNS = [
    "{time}\n{words}",
    "{time} {words}",
    "[{time}] {words}",
    "[{seconds}.00s -> {seconds}.90s]  {words}",
    "{short}{listed}{words}",
    "{short}\n{listed}\n{words}",
]
UNTIMED_TURNS = ["{name}: {words}", "**{name}:** {words}", "{name}:\n{words}", "[{name}]: {words}", "{name}\n{words}"]
FRONT_MATTER = [
    "",
    "Boatyard meeting\n\n",
    "Boatyard meeting-20320607_140000\nJune 7, 2032, 2:00PM\n41m 5s\n\n",
    "Titel: Werft\nDatum: 7. Juni 2032\nTeilnehmer: alle\n\nTranskript:\n\n",
    "---\ntitle: Boatyard\ntags:\n" + "- boats\n" * 30 + "---\n\n# Boatyard\n\n",
    "Summary\n\n" + "The crew went over the jobs for the winter.\n" * 20 + "\nTranscript\n\n",
    "Chapters\n0:00 Start\n0:40 The slipway\n1:50 Paint\n\nTranscript\n\n",
]
FOOTERS = [
    "",
    "\n\nTranscribed by https://otter.ai",
    "\n\nLa transcription s'est terminée après 00:41:05\n\nCe texte a été produit par ordinateur.",
    "\n\n---\n\nMade with a note taker. All rights reserved.",
    "\n\n## Summary\n\nThe crew shared out the jobs.\nThey meet again in July.",
    "\n\nAction items\n\nOrder more varnish.",
]


def render(turns, layout, clock=short, joint="\n\n", front="", footer=""):
    """`turns` are (name, whole seconds, words)."""
    written = (
        layout.format(
            name=name,
            words=words,
            seconds=start,
            time=clock(start),
            short=short(start),
            spoken=spoken(start),
            listed=spoken(start, ", "),
        )
        for name, start, words in turns
    )
    return front + joint.join(written) + footer + "\n"
