"""The kinds of option that several commands share. Discord holds users to their bounds."""

from discord.app_commands import Range

from rules import limits

Name = Range[str, 1, limits.NAME_LENGTH]
Note = Range[str, 1, limits.NOTE_LENGTH]
PoolText = Range[str, 1, limits.POOL_LENGTH]
SheetText = Range[str, 1, limits.SHEET_TEXT_LENGTH]
Word = Range[str, 1, 100]

Difficulty = Range[int, 0, 20]
Generation = Range[int, 1, 20]
Level = Range[int, 1, 5]
Checks = Range[int, 1, limits.ROUSE_CHECKS]
Amount = Range[int, 1, limits.DAMAGE]
Rating = Range[int, 0, 10]
