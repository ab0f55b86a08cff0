"""Replies word for word. Each file in `transcripts` is a night's commands and what they show.

A step is `> who command option=value… | dice`, or `> who presses label | dice`.
"""

import shlex
from pathlib import Path

import pytest

TRANSCRIPTS = sorted(Path(__file__).with_name("transcripts").glob("*.txt"))


async def take_step(game, line, last):
    typed, _, dice = line.partition(" | ")
    who, *words = shlex.split(typed)
    seat, dice = getattr(game, who), [int(die) for die in dice.split()]
    if words[0] == "presses":
        return await last.press(words[1], by=seat, dice=dice)
    options = dict(word.split("=", 1) for word in words if "=" in word)
    options = {key: _value(text) for key, text in options.items()}
    return await seat(" ".join(word for word in words if "=" not in word), dice=dice, **options)


def _value(text):
    return int(text) if text.lstrip("-").isdecimal() else {"yes": True, "no": False}.get(text, text)


def shown(seen):
    buttons = " ".join(f"({label})" for label in seen.controls)
    return "\n".join(filter(None, ["(private)" * seen.private, seen.text, buttons]))


@pytest.mark.parametrize("transcript", TRANSCRIPTS, ids=lambda path: path.stem)
async def test_a_night_reads_as_written(game, transcript):
    seen = None
    for step in transcript.read_text("utf-8").removeprefix("> ").split("\n\n> "):
        line, _, expected = step.partition("\n")
        seen = await take_step(game, line, seen)
        assert shown(seen) == expected.strip(), line
