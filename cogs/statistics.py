"""A character's or a chronicle's figures."""

from typing import Literal

from discord.ext import commands

from bot.interactions.options import Who, Word
from bot.interactions.request import Request
from bot.interactions.routing import slash
from bot.render.replies import Reply
from bot.render.statistics import activity_list, character_figures, chronicle_figures
from bot.services import roster, statistics
from bot.services.dates import read_day
from rules.text.language import say
from rules.text.refusals import Mistake


class Statistics(commands.Cog):
    @slash("stats")
    async def stats(
        self,
        request: Request,
        about: Literal["character", "chronicle", "activity"] | None = None,
        since: Word = "",
        character: Who | None = None,
    ) -> Reply:
        """See statistics on rolls and Rouse Checks, or which players have gone quiet.

        Args:
            about: Your character, unless you say otherwise. Activity is for Storytellers
            since: Like 2026-03-31, 31 March or 2 weeks. By default, all time
        """
        context = request.context
        day = read_day(since, request.interaction.created_at.date()) if since else None
        if character and about not in (None, "character"):
            raise Mistake(say("Those statistics cover everyone, so leave `character` out."))
        if about == "activity":
            return activity_list(await statistics.activity(context, day), day)
        if about == "chronicle" or not (about or character or await roster.current(context)):
            totals = await statistics.of_chronicle(context, day)
            return chronicle_figures(context.chronicle.name, totals, day)
        found = await roster.find(context, character, retired=None)
        return character_figures(found, await statistics.of_character(context, found, day), day)
