"""The kinds of option that several commands share. Discord holds users to their bounds."""

from discord import Interaction
from discord.app_commands import Range, Transform, Transformer

from bot.mentions import in_plain_words
from rules.basics import limits


class Text(Transformer):
    """Typed text, with mentions turned into plain names."""

    def __init__(self, most: int) -> None:
        self._most = most

    @property
    def min_value(self) -> int:
        return 1

    @property
    def max_value(self) -> int:
        return self._most

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return in_plain_words(interaction, value, self._most)


Name = Transform[str, Text(limits.NAME_LENGTH)]
Note = Transform[str, Text(limits.NOTE_LENGTH)]
PoolText = Transform[str, Text(limits.POOL_LENGTH)]
SheetText = Transform[str, Text(limits.SHEET_TEXT_LENGTH)]
Word = Transform[str, Text(100)]

Difficulty = Range[int, 0, 20]
Generation = Range[int, 1, 20]
Level = Range[int, 1, 5]
Checks = Range[int, 1, limits.ROUSE_CHECKS]
Amount = Range[int, 1, limits.DAMAGE]
Rating = Range[int, 0, 10]
