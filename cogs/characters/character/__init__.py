"""One group of commands, with a file for each family of them."""

from discord.ext import commands

from cogs.characters.character.basics import Basics
from cogs.characters.character.joining import Joining
from cogs.characters.character.powers import Powers


class Characters(
    Basics,
    Powers,
    Joining,
    commands.GroupCog,
    name="character",
    description="Make and keep your characters",
):
    pass
