"""Weapons and armour."""

from discord.ext import commands

from bot.interactions.options import AnyoneOrGroup, CarriedGear, NewGear, Rating, WeaponPool
from bot.interactions.request import Request
from bot.interactions.routing import slash
from bot.render.npcs import equipped
from bot.render.replies import Reply
from bot.services.gear import equip
from rules.model.actions import Harm
from rules.shared.gear import AddGear, RemoveGear


class Gear(commands.GroupCog, name="gear", description="Weapons and armour"):
    @slash("add")
    async def add(
        self,
        request: Request,
        name: NewGear,
        rating: Rating | None = None,
        damage: Harm | None = None,
        pool: WeaponPool = "",
        armour: bool = False,
        character: AnyoneOrGroup | None = None,
    ) -> Reply:
        """Add a weapon or armour to the sheet, or change its numbers.

        Args:
            name: From the catalogue, or the name of your own
            rating: The damage that it adds, or its protection
            damage: Its kind of damage. The default is bullet for Firearms, and blade for Melee
            pool: What a weapon is rolled with, like dex + melee
            armour: This gear of your own is armour
            character: Who, if not your current character. A Storyteller can name a group
        """
        action = AddGear(name=name, rating=rating, damage=damage, pool=pool, armour=armour)
        return equipped(request.context, await equip(request.context, action, character))

    @slash("remove")
    async def remove(
        self, request: Request, name: CarriedGear, character: AnyoneOrGroup | None = None
    ) -> Reply:
        """Take a weapon or armour off the sheet.

        Args:
            name: Which one
            character: Who, if not your current character. A Storyteller can name a group
        """
        return equipped(
            request.context, await equip(request.context, RemoveGear(name=name), character)
        )
