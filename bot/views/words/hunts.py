"""Hunts and extended tests."""

from bot.views.words.wording import Sentence, Wording

NOTES: dict[str, Wording] = {}

FACTS: dict[str, Sentence] = {}
