"""Saved rolls."""

from discord.ext import commands

from bot.interactions.options import (
    Checks,
    DifficultyOption,
    KnownPower,
    MacroName,
    NameOption,
    NoteOption,
    PoolText,
    SurgeOn,
    Who,
)
from bot.interactions.request import Request
from bot.interactions.routing import control, slash
from bot.render import addresses
from bot.render.characters import macro_list
from bot.render.replies import Reply
from bot.services import roster
from rules.model.actions import Roll
from rules.shared.macros import DeleteMacro, SaveMacro


class Macros(commands.GroupCog, name="macro", description="Saved rolls, which follow your sheet"):
    @slash("save")
    async def save(
        self,
        request: Request,
        name: NameOption,
        pool: PoolText = "",
        power: KnownPower = "",
        difficulty: DifficultyOption | None = None,
        surge: SurgeOn = "",
        checks: Checks | None = None,
        reroll: bool = False,
        note: NoteOption = "",
        character: Who | None = None,
    ) -> Reply:
        """Save a roll or a power under a name that works in any pool.

        Args:
            name: Like attack
            pool: Like dex + melee.swords
            power: A power to use and pay for each time
            difficulty: Its usual difficulty
            surge: V5: the Attribute to Surge every time
            checks: V5: Rouse Checks to make before the roll
            reroll: V5: let Blood Potency reroll a check, as for the pool's Discipline
            note: What the roll is for
        """
        roll = Roll(
            pool=pool,
            power=power,
            difficulty=difficulty,
            surge=surge,
            note=note,
            checks=checks,
            potency_reroll=reroll,
        )
        return await request.play(SaveMacro(name=name, roll=roll), character)

    @slash("list")
    async def list_macros(self, request: Request, character: Who | None = None) -> Reply:
        """Your saved rolls."""
        return macro_list(request.screen, await roster.find(request.context, character))

    @slash("delete")
    async def delete(
        self, request: Request, name: MacroName, character: Who | None = None
    ) -> Reply:
        """Delete a saved roll.

        Args:
            name: Which one
        """
        return await request.play(DeleteMacro(name=name), character)

    @control(addresses.MacroPage)
    async def turn_page(self, request: Request, address: addresses.MacroPage) -> Reply:
        found = await roster.by_id(request.context, address.character)
        return request.in_place(macro_list(request.screen, found, address.part))
