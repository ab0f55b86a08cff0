"""Starting a chronicle, and saying where it is played and who runs it."""

from collections.abc import Iterable

import discord
from discord import ButtonStyle
from discord.app_commands import AppCommandChannel, Group

from bot.controls import control
from bot.options import Name
from bot.replies import Button, Reply, aside
from bot.slash import slash
from bot.store import characters, chronicles, erasure
from bot.table import Table, chronicle_at
from bot.views.style import notice
from rules.basics import limits
from rules.basics.language import listed
from rules.basics.names import Names
from rules.basics.refusals import Mistake
from rules.basics.text import bullets, counted, fold, require_at_most
from rules.basics.tidying import tidy
from rules.core.chronicle import Chronicle, EditionName
from rules.sheet.upkeep import good_name

# The option as Discord resolved it. In the cache, a channel that the bot cannot view is a blank.
Place = AppCommandChannel

group = Group(name="chronicle", description="Start and run a chronicle")


async def _names(table: Table, typed: str) -> Iterable[str]:
    if not table.interaction.permissions.manage_channels:
        return []
    return Names(c.name for c in await chronicles.in_server(table.tx, table.server)).suggest(typed)


@slash("create", group)
async def create(table: Table, name: Name, edition: EditionName) -> None:
    """Start a chronicle in this channel, with you as its Storyteller.

    Args:
        name: What it is called
        edition: The rules that it plays by. This cannot be changed later
    """
    others = await chronicles.in_server(table.tx, table.server)
    _, holder = await _claim(table, None)
    if len(others) >= limits.CHRONICLES_PER_SERVER:
        raise Mistake(f"A server holds {len(others)} chronicles. `/chronicle delete` one first.")
    table.here = Chronicle(
        id=table.interaction.id,
        server=table.server,
        name=_free_name(name, others),
        edition=edition,
        storytellers=frozenset({table.user}),
    )
    table.amend()
    chronicles.link(table.tx, table.channel, table.here.id)
    table.announce(
        "A chronicle begins",
        f"{table.here.name} plays {table.edition.title} in Casual mode, here and in any threads.",
        _displaced(table, holder),
        "Players: make a character with `/character create`, or see `/help`.",
        tone="blood",
    )


@slash("link", group, name=_names)
async def link(table: Table, name: Name = "", channel: Place | None = None) -> Reply:
    """Play a chronicle in one more channel, forum or category.

    Args:
        name: Which chronicle, if the server has several
        channel: Where, if not here
    """
    known = {c.name: c for c in await chronicles.in_server(table.tx, table.server)}
    place, holder = await _claim(table, channel)
    if not known:
        raise Mistake("This server has no chronicle yet. Start one with `/chronicle create`.")
    if name:
        table.here = known[Names(known).find(name, "chronicle in this server")]
    elif len(known) == 1:
        (table.here,) = known.values()
    elif not (channel and table.here):
        raise Mistake(f"Give the chronicle's `name`: {listed(known, 'or')}.")
    chronicles.link(table.tx, place, table.chronicle.id)
    table.announce(
        "Linked", f"{table.chronicle.name} has a new place to play.", _displaced(table, holder)
    )
    return Reply(content=f"<#{place}>")


@slash("unlink", group)
async def unlink(table: Table, channel: Place | None = None) -> Reply:
    """Stop playing a chronicle in a channel. Nothing else is lost.

    Args:
        channel: Where, if not here
    """
    place = channel.id if channel and table.server else table.channel
    linked = await chronicles.linked_to(table.tx, place)
    if linked is None:
        if not channel:
            table.require_storyteller("unlink a channel")
        raise Mistake(
            "That channel has no link of its own. If it follows its parent or its category, name "
            "that as the `channel`."
        )
    table.here = linked
    table.require_storyteller("unlink a channel")
    chronicles.unlink(table.tx, place)
    table.announce("Unlinked", f"{linked.name} is kept. `/chronicle link` brings it back.")
    return Reply(content=f"<#{place}>")


async def _claim(table: Table, channel: Place | None) -> tuple[int, Chronicle | None]:
    """The place to link, if the user may, and the chronicle that is played there now."""
    rights = channel.permissions if channel else table.interaction.permissions
    if not rights.manage_channels:
        raise Mistake("That needs the Manage Channels permission there. Ask a server admin.")
    holder = await chronicle_at(table.tx, channel) if channel else table.here
    if holder and not table.runs(holder):
        raise Mistake("A chronicle is played there already, and only its Storyteller can move it.")
    return (channel.id if channel else table.channel), holder


def _displaced(table: Table, holder: Chronicle | None) -> str:
    if holder is None or holder.id == table.chronicle.id:
        return ""
    return f"It takes the place of {holder.name}, which `/chronicle link` can bring back."


def _free_name(typed: str, others: Iterable[Chronicle]) -> str:
    name = good_name(tidy(typed))
    if any(fold(other.name) == fold(name) for other in others):
        raise Mistake(
            f"{name} is a chronicle here already. `/chronicle link` it, or pick another name."
        )
    return name


@slash("info", group)
async def info(table: Table) -> Reply:
    """This chronicle's edition, mode, clock, channels and Storytellers."""
    chronicle = table.chronicle
    seats = await characters.seats(table.tx, chronicle.id)
    playing = sum(seat.player is not None and not seat.retired for seat in seats)
    lines = [
        f"{table.edition.title} · {chronicle.mode} · {counted(playing, 'character')}",
        f"Session {chronicle.session}, night {chronicle.night}",
        *bullets(table.edition.modes[chronicle.mode]),
        "Sheets are locked." * chronicle.locked_sheets,
        *(f"House rule: {rule}" for rule in sorted(chronicle.house_rules)),
    ]
    tellers = [f"<@{user}>" for user in chronicle.storytellers]
    tellers += [f"<@&{role}>" for role in chronicle.storyteller_roles]
    channels = [f"<#{channel}>" for channel in await chronicles.channels_of(table.tx, chronicle.id)]
    content = [
        f"Storytellers: {listed(tellers, most=limits.STORYTELLERS) or 'none'}",
        f"Played in {listed(channels, most=30)}",
        f"Logged in <#{chronicle.log_channel}>" * bool(chronicle.log_channel),
    ]
    return Reply(
        [notice(chronicle.name, *lines, tone="blood")],
        private=True,
        content="\n".join(content).strip(),
    )


@slash("rename", group)
async def rename(table: Table, name: Name) -> None:
    """Give this chronicle a new name.

    Args:
        name: The new name
    """
    table.require_storyteller("rename the chronicle")
    old, every = table.chronicle, await chronicles.in_server(table.tx, table.server)
    table.amend(name=_free_name(name, (other for other in every if other.id != old.id)))
    table.announce("Chronicle renamed", f"{old.name} is now {table.chronicle.name}.")


@slash("storyteller", group)
async def storyteller(
    table: Table,
    user: discord.Member | discord.User | None = None,
    role: discord.Role | None = None,
    remove: bool = False,
) -> Reply:
    """Appoint or remove a Storyteller, by user or by role.

    Args:
        user: A person
        role: Everyone with this role
        remove: Take it away instead
    """
    chronicle = table.chronicle
    if not table.interaction.permissions.manage_guild:
        table.require_storyteller("appoint others, unless they have Manage Server")
    if not (user or role):
        raise Mistake("Choose a `user` or a `role`. `/chronicle info` lists the Storytellers.")
    if (role and role.is_default()) or (user and user.bot):
        raise Mistake("A Storyteller sees every secret. Choose a person, or a narrower role.")
    change = frozenset.difference if remove else frozenset.union
    users = change(chronicle.storytellers, [user.id] if user else [])
    roles = change(chronicle.storyteller_roles, [role.id] if role else [])
    if not (users or roles):
        raise Mistake("That would leave no Storyteller. Appoint another first.")
    require_at_most([*users, *roles], limits.STORYTELLERS, "Storytellers")
    table.amend(storytellers=users, storyteller_roles=roles)
    # A person is named only by a mention, so that `/privacy delete` leaves nothing of them here.
    by_role = f"Everyone with the role {tidy(role.name)}." if role else ""
    table.announce("Storyteller removed" if remove else "Storyteller appointed", by_role)
    return Reply(content=user.mention if user else "")


@slash("delete", group)
async def delete(table: Table) -> Reply:
    """Delete this chronicle, its characters and its ledger. It asks first."""
    table.require_storyteller("delete the chronicle")
    seats = await characters.seats(table.tx, table.chronicle.id)
    reply = aside(
        "Delete this chronicle?",
        f"{table.chronicle.name} would go for good, with {counted(len(seats), 'character')} and "
        "the whole ledger. `/chronicle export` saves a copy first.",
        tone="dire",
    )
    address = f"delete-chronicle:{table.chronicle.id}"
    reply.controls = [[Button("Delete for good", address, ButtonStyle.danger)]]
    return reply


@control("delete-chronicle")
async def really_delete(table: Table, key: int) -> Reply:
    table.require_storyteller("delete the chronicle")
    chronicle = table.chronicle
    if chronicle.id != key:
        raise Mistake("This channel plays another chronicle now. Run `/chronicle delete` again.")
    erasure.erase_chronicle(table.tx, key)
    table.here = None
    return Reply([notice("Chronicle deleted", f"{chronicle.name} is gone.", tone="dire")])
