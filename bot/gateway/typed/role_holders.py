"""Which players hold a role. Without the members intent Discord lists nobody, but it answers
about members who are named."""

from typing import Any, NamedTuple

import discord
from discord.app_commands import Transform, Transformer
from discord.utils import as_chunks

from bot.books import awards
from bot.gateway.request import Interaction, Request, lane_of
from bot.store.database import Transaction
from rules.basics.language import say
from rules.basics.refusals import Mistake

MOST_AT_ONCE = 100


class AskedRole(NamedTuple):
    role: discord.Role
    interaction: Interaction

    async def players(self) -> set[int]:
        """Slow, so it belongs before the transaction."""

        async def everyone(tx: Transaction) -> list[int]:
            return await awards.players((await Request.open(self.interaction, tx)).books)

        role, database = self.role, self.interaction.client.database
        members = []
        for some in as_chunks(
            await database.run(everyone, lane_of(self.interaction)), MOST_AT_ONCE
        ):
            try:
                members += await role.guild.query_members(
                    user_ids=some, limit=MOST_AT_ONCE, cache=False
                )
            except TimeoutError:
                raise Mistake(
                    say("Discord did not say who has that role, so nobody got XP. Try again.")
                ) from None
        return {member.id for member in members if role.is_default() or member.get_role(role.id)}


class _Roles(Transformer):
    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.role

    async def transform(self, interaction: Any, value: discord.Role, /) -> AskedRole:
        return AskedRole(value, interaction)


RoleOfPlayers = Transform[AskedRole, _Roles]
