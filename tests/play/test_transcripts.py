"""Replies word for word. Each file in `transcripts` is a night's commands and what they show.

A step is `> who command option=value… | dice`, `> who presses label | dice`,
`> who submits blank=answer…` for the form that has just opened, or `> restart`.
An ellipsis stands for a new character's sheet. After a change of wording,
`pytest --rewrite-transcripts` writes each file anew, for you to read the difference.
"""

import re
import shlex
from pathlib import Path

import pytest

TRANSCRIPTS = sorted(Path(__file__).with_name("transcripts").glob("*.txt"))


def steps_of(transcript):
    """Return each step of a transcript as its command line and its expected text."""
    steps = transcript.read_text("utf-8").removeprefix("> ").split("\n\n> ")
    return [(line, text.strip()) for line, _, text in (step.partition("\n") for step in steps)]


async def take_step(game, line, earlier, dice=None):
    """Run one step of a transcript, and return the text that it shows.

    A press is on the latest of the `earlier` replies that has such a button.
    """
    if line == "restart":
        await game.restart()
        return ""
    typed, _, faces = line.partition(" | ")
    who, *words = shlex.split(typed)
    if not hasattr(game, who):
        setattr(game, who, game.join(who.title()))
    seat, dice = getattr(game, who), dice or [int(die) for die in faces.split()]
    if words[0] == "presses":
        last = next(seen for seen in reversed(earlier) if words[1] in seen.controls)
        _, control = last.controls[words[1]]
        values = {option["label"]: option["value"] for option in control.get("options", ())}
        picked = [values.get(word, word) for word in words[2:]]
        earlier.append(await last.press(words[1], *picked, by=seat, dice=dice))
    elif words[0] == "submits":
        earlier.append(await earlier[-1].submit(dict(w.split("=", 1) for w in words[1:]), dice))
    else:
        options = dict(word.split("=", 1) for word in words if "=" in word)
        options = {key: _value(text) for key, text in options.items()}
        command = " ".join(word for word in words if "=" not in word)
        earlier.append(await seat(command, dice=dice, **options))
    return shown(earlier[-1])


def _value(text):
    return int(text) if text.lstrip("-").isdecimal() else {"yes": True, "no": False}.get(text, text)


def shown(seen):
    buttons = " ".join(f"({label})" for label in seen.controls)
    text = seen.text
    if seen.public and seen.public != text:
        private = seen.text_of(message for message in seen.messages if message.ephemeral)
        text = f"(private)\n{private}\n(public)\n{seen.public}"
    text = re.sub(r"<@\d+>", "@mention", text)  # ids move with the number of commands
    return "\n".join(filter(None, ["(private)" * seen.private, text, buttons]))


@pytest.mark.parametrize("transcript", TRANSCRIPTS, ids=lambda path: path.stem)
async def test_each_transcript_matches_the_bots_replies(game, transcript, pytestconfig):
    earlier, steps = [], []
    for line, expected in steps_of(transcript):
        text = await take_step(game, line, earlier)
        if expected == "…" and "Character created" in text:
            text = expected
        steps.append(f"> {line}\n{text}".strip())
    played = "\n\n".join(steps) + "\n"
    if pytestconfig.getoption("--rewrite-transcripts"):
        transcript.write_text(played, "utf-8")
    assert played == transcript.read_text("utf-8")
