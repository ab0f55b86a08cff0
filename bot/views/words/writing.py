"""Posts, headers and profiles."""

from bot.views.words.wording import Sentence, Wording
from rules.basics.language import phrase

NOTES: dict[str, Wording] = {"writing_changed": Wording(phrase("Writing settings changed"))}

FACTS: dict[str, Sentence] = {}
