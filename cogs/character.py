"""Making and keeping characters."""

import discord
from discord.app_commands import Group, Range

from bot import roster, suggest
from bot.embeds.sheet import sheet_embed
from bot.embeds.style import card, escape, notice
from bot.options import Generation, Level, Name, PoolText, SheetText, Word
from bot.replies import Button, Reply, aside
from bot.slash import slash
from bot.store import characters
from bot.table import Table
from rules import limits
from rules.actions import Create, Edit, Forget, Learn, Rename, Restore, Retire, Transfer
from rules.character import Character, Kind
from rules.refusals import Mistake
from rules.text import listed
from rules.upkeep import good_name

group = Group(name="character", description="Make and keep your characters")
npc = Group(name="npc", description="Storyteller: characters whose ratings stay hidden")


@slash("sheet")
async def sheet(table: Table, share: bool = False, character: Word | None = None) -> Reply:
    """See your character sheet.

    Args:
        share: Show it to the whole channel
    """
    found = await roster.find(table, character, retired=None)
    if not share:
        return sheet_reply(table, found)
    if found.is_npc:
        raise Mistake("An NPC's sheet stays hidden. Look at it without `share`.")
    return Reply([sheet_embed(found, table.scene(), lambda secret: secret is None)])


def sheet_reply(table: Table, character: Character, *after: discord.Embed) -> Reply:
    embeds = [sheet_embed(character, table.scene(), table.may_know), *after]
    edit = [[Button("Edit", f"form:{character.id}")]]
    return Reply(embeds, private=True, controls=() if character.retired else edit)


@slash("create", group, clan=suggest.clans)
async def create(
    table: Table,
    name: Name,
    kind: Kind | None = None,
    clan: Name = "",
    generation: Generation | None = None,
    traits: SheetText = "",
    player: discord.Member | None = None,
) -> Reply:
    """Make a character. A name is enough to start.

    Args:
        name: What they are called
        kind: A vampire, unless you say otherwise
        clan: Their clan or bloodline
        generation: In V20 it sets the Blood Pool
        traits: Like str=3 dex=2 melee=3 (swords)
        player: Storyteller: whose character it is, if not yours
    """
    return await welcome(
        table, _creation(name, kind, clan, generation, traits, owner(table, player))
    )


@slash("create", npc, clan=suggest.clans)
async def create_npc(
    table: Table,
    name: Name,
    traits: SheetText = "",
    kind: Kind | None = None,
    clan: Name = "",
    generation: Generation | None = None,
) -> Reply:
    """Make an NPC in one line. Play it with the character option of any command.

    Args:
        name: What they are called
        traits: Like str=4 brawl=3 potence=2 hunger=3
        kind: A vampire, unless you say otherwise
        clan: Their clan or bloodline
        generation: In V20, 4th to 15th
    """
    return await welcome(table, _creation(name, kind, clan, generation, traits, None))


def owner(table: Table, player: discord.Member | None) -> int:
    if player and player.bot:
        raise Mistake("A bot cannot play a character. Choose a person.")
    return player.id if player else table.user


def _creation(
    name: str, kind: Kind | None, clan: str, generation: int | None, text: str, player: int | None
) -> Create:
    given = {"Clan": clan, "Generation": str(generation or "")}
    values = {setting: value for setting, value in given.items() if value}
    return Create(name=name, kind=kind, values=values, text=text, player=player)


async def welcome(table: Table, action: Create) -> Reply:
    character = await roster.create(table, action.name, action.player, action)
    table.gather(lambda _: True)
    return sheet_reply(table, character, await first_steps(table, character, "Character created"))


async def first_steps(
    table: Table, character: Character, title: str, *remarks: str
) -> discord.Embed:
    chosen = await characters.choices(table.tx, table.chronicle.id, table.user)
    how = "Roll with `/roll dex + athletics`. **Edit** fills in the sheet, step by step."
    if character.player != table.user or chosen:
        how += " To play them, use the `character` option or `/character use`."
    return card(title, [*map(escape, remarks), how], "good")


@slash("set", group)
async def set_traits(table: Table, traits: SheetText, character: Word | None = None) -> Reply:
    """Set any rating, tracker or condition.

    Args:
        traits: Like str=3, melee 2 (swords), hunger+1, torpor=no
    """
    return await roster.play(table, Edit(text=traits), character)


@slash(
    "learn",
    group,
    power=suggest.word("new power"),
    discipline=suggest.disciplines,
    pool=suggest.pool,
)
async def learn(
    table: Table,
    power: Name,
    discipline: Name = "",
    level: Level | None = None,
    cost: Range[int, 0, limits.ROUSE_CHECKS] | None = None,
    pool: PoolText | None = None,
    character: Word | None = None,
) -> Reply:
    """V5: learn a power, or change its numbers.

    Args:
        power: From the catalogue, or the name of your own
        discipline: For a power of your own
        level: For a power of your own
        cost: Rouse Checks, if not the usual
        pool: Its pool if not the usual, or none
    """
    action = Learn(power=power, discipline=discipline, level=level, cost=cost, pool=pool)
    return await roster.play(table, action, character)


@slash("forget", group, power=suggest.word("known power"))
async def forget(table: Table, power: Name, character: Word | None = None) -> Reply:
    """V5: take a power off the sheet.

    Args:
        power: Which one
    """
    return await roster.play(table, Forget(power=power), character)


@slash("use", group)
async def use(table: Table, character: Word) -> Reply:
    """Choose which character your commands are about.

    Args:
        character: Who to play in this channel
    """
    found, moment = await roster.find(table, character), table.interaction.id
    characters.choose(table.tx, table.chronicle.id, table.user, table.channel, found.id, moment)
    return aside("Character chosen", f"You are playing {found.name}.", tone="good")


@slash("list", group)
async def list_characters(table: Table) -> Reply:
    """The characters that you can play in this chronicle."""
    seats, current = await roster.playable(table, retired=None), await roster.current(table)
    if not seats:
        raise roster.nobody_yet(table)
    playing = [seat for seat in seats if not seat.retired]
    groups = {
        "Playing": [current.name] if current else [],
        "Yours": [seat.name for seat in playing if seat.player == table.user],
        "Other players'": [seat.name for seat in playing if seat.player not in (None, table.user)],
        "NPCs": [seat.name for seat in playing if seat.player is None],
        "Retired": [seat.name for seat in seats if seat.retired],
    }
    lines = (f"{heading}: {listed(names, most=30)}" for heading, names in groups.items() if names)
    return Reply([notice(f"Characters in {table.chronicle.name}", *lines)], private=True)


@slash("rename", group)
async def rename(table: Table, name: Name, character: Word | None = None) -> Reply:
    """Give a character a new name.

    Args:
        name: The new name
    """
    found, action = await roster.find(table, character), Rename(name=name)
    await roster.require_room(table, found.but(name=good_name(action.name)))
    return roster.perform(table, found, action)


@slash("retire", group)
async def retire(table: Table, character: Word | None = None) -> Reply:
    """Take a character out of play. Nothing is deleted."""
    return await roster.play(table, Retire(), character)


@slash("restore", group, character=suggest.retired)
async def restore(table: Table, character: Word | None = None) -> Reply:
    """Bring a retired character back.

    Args:
        character: Who, if you have retired more than one
    """
    seats = await roster.playable(table, retired=True)
    if not character and len(seats) != 1:
        names = listed((seat.name for seat in seats), "or")
        raise Mistake(f"Name the `character`: {names}." if seats else "Nobody of yours is retired.")
    found = await roster.find(table, character or seats[0].name, retired=None)
    await roster.require_room(table, found.but(retired=False))
    return roster.perform(table, found, Restore())


@slash("transfer", group)
async def transfer(
    table: Table,
    player: discord.Member | None = None,
    npc: bool = False,
    character: Word | None = None,
) -> Reply:
    """Hand a character to another player.

    Args:
        player: Who plays them from now on
        npc: Storyteller: make them an NPC instead
    """
    found = await roster.find(table, character)
    if npc == bool(player):
        raise Mistake("Choose either a `player`, or `npc: True`.")
    if npc:
        table.require_storyteller("make an NPC")
    action = Transfer(player=None if npc else owner(table, player))
    await roster.require_room(table, found.but(player=action.player))
    table.act(found, action)
    if player:
        await roster.keep_current(table, player.id, found.id)
    return Reply(content=f"{escape(found.name)} now belongs to {player.mention}." if player else "")
