"""The commands that look things up: `/odds`, `/rules` and `/help`."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.help.answers import no_odds_embed, odds_embed, topic_reply
from bot.help.pages import help_page
from bot.help.search import topics_asked_about
from bot.help.topics import topic_names, topics_at
from bot.interactions import autocomplete
from bot.interactions.options import DifficultyOption, PoolOrPower, RulesTopic, SurgeOn, Who
from bot.interactions.request import Request
from bot.interactions.routing import control, expired, slash
from bot.render import addresses
from bot.render.replies import Reply
from bot.services import roster
from rules.editions import EDITIONS
from rules.model.actions import Roll
from rules.parsing.pools import split_power
from rules.resolve import dry_run
from rules.text.language import phrase
from rules.text.refusals import Forbidden, TurnFull

HelpTopic = Literal[
    "start",
    "character",
    "rolling",
    "sheet",
    "v5",
    "v20",
    "storytelling",
    "night",
    "posts",
    "commands",
]


class Help(commands.Cog):
    @slash("odds")
    async def odds(
        self,
        request: Request,
        pool: PoolOrPower,
        difficulty: DifficultyOption | None = None,
        surge: SurgeOn = "",
        character: Who | None = None,
    ) -> Reply:
        """The exact chances of a roll. Nothing is rolled, and only you see it.

        Args:
            pool: Like dex + athletics vs 3, or 7, or a power that you have learned
            difficulty: Successes needed (V5), or the number to reach (V20)
            surge: V5: the Attribute to Surge
        """
        context = request.context
        found = await roster.find_if_any(context, character)
        chronicle = context.table_for(pool)
        edition = EDITIONS[chronicle.edition]
        power = ""
        if found:
            found = found.but(turn=found.turn_at(context.now))
            power, pool = split_power(pool, found, autocomplete.known_powers(found))
        action = Roll(pool=pool, power=power, difficulty=difficulty, surge=surge)
        try:
            if found:
                dry_run(action, found, context.scene())
            else:
                edition.play_sheetless(action, context.command_id, lambda: 6)
        except TurnFull:
            pass  # the odds hold for the next turn
        except Forbidden as refusal:
            return Reply([no_odds_embed(refusal.reason)], private=True)
        rows = edition.odds(action, found, chronicle)
        return Reply([odds_embed(rows)], private=True)

    @slash("rules")
    async def rules(self, request: Request, topic: RulesTopic) -> Reply:
        """A short answer on a rule or a power, as this chronicle plays it.

        Args:
            topic: A word or a question, like Rouse, Awe or how do I heal
        """
        topics = topics_at(request.context)
        names = topic_names(topics)
        found = [] if names.matches(topic) else topics_asked_about(topic, topics)
        if not found:
            unknown = phrase("There is no topic called {typed:quoted}.")
            way_out = phrase("Start typing to see a list of topics.")
            found = [names.find(topic, unknown, way_out)]
        return topic_reply(request.context.table_for(), topics, *found)

    @control(addresses.RulesAnswer)
    async def see_also(self, request: Request, address: addresses.RulesAnswer) -> Reply:
        """Show a related topic, leaving the first answer to be read beside it."""
        topics = topics_at(request.context)
        if address.topic not in topics:
            raise expired()
        return topic_reply(request.context.table_for(), topics, address.topic)

    @slash("help")
    async def help_(self, request: Request, topic: HelpTopic = "start") -> Reply:
        """Your next step, and a guide to the commands.

        Args:
            topic: What to read about
        """
        return await help_page(request.context, topic, _command_names(request))

    @control(addresses.Help)
    async def turn_page(self, request: Request, address: addresses.Help) -> Reply:
        page = await help_page(request.context, address.page, _command_names(request))
        return request.in_place(page)


def _command_names(request: Request) -> list[str]:
    everything = request.interaction.client.tree.walk_commands()
    return [each.qualified_name for each in everything if isinstance(each, app_commands.Command)]
