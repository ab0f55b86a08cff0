"""One group of commands, with a file for each family of them."""

from discord.ext import commands

from cogs.chronicle.chronicle.basics import Basics
from cogs.chronicle.chronicle.clock import Clock
from cogs.chronicle.chronicle.joining import Joining
from cogs.chronicle.chronicle.settings import Settings
from cogs.chronicle.chronicle.writing import Writing


class Chronicles(
    Basics,
    Settings,
    Clock,
    Joining,
    Writing,
    commands.GroupCog,
    name="chronicle",
    description="Start and run a chronicle",
):
    pass
