"""Which character a user means, and whether they may."""

from collections import Counter
from collections.abc import Sequence

from bot.replies import SURGE_OWED, Reply, offer_controls
from bot.store import characters
from bot.store.characters import Seat
from bot.table import Table
from rules.basics import limits
from rules.basics.names import names_of
from rules.basics.refusals import Mistake
from rules.basics.text import fold
from rules.core.actions import Action, Create, Import
from rules.core.character import Character
from rules.editions import EDITIONS, edition_of_numbers
from rules.sheet.upkeep import good_name


async def play(table: Table, action: Action, name: str | None) -> Reply:
    """The whole of most commands: find the character, and act."""
    table.edition.rule_for(action)  # the wrong edition matters more than a missing character
    return perform(table, await find(table, name), action)


def perform(table: Table, character: Character, action: Action) -> Reply:
    character = table.act(character, action, may_retry=True)
    return with_offers(Reply(private=action.secret), character, table.interaction.id)


def with_offers(reply: Reply, character: Character, roll: int) -> Reply:
    reply.controls = offer_controls(
        character.offers(roll), f"roll:{character.id}:{roll}", npc=character.is_npc
    )
    reply.content = SURGE_OWED if reply.controls and character.debts(lambda _: True) else ""
    return reply


async def find(table: Table, name: str | None, *, retired: bool | None = False) -> Character:
    """`retired` says which are meant; None is either."""
    if name:
        return await by_id(table, pick(await playable(table, retired=retired), name).id)
    character = await current(table)
    if character is None:
        raise nobody_yet(table)
    return character


async def find_or_stand_in(table: Table, name: str | None, pool: str = "") -> Character:
    """Plain numbers need no sheet."""
    if name:
        return await find(table, name)
    if table.here and (character := await current(table)):
        return character
    return stand_in(table, pool)


def stand_in(table: Table, pool: str = "") -> Character:
    edition = EDITIONS[table.here.edition if table.here else edition_of_numbers(pool)]
    character: Character = edition.character(id=table.user, player=table.user, kind="mortal")
    return character


async def current(table: Table, besides: int = 0) -> Character | None:
    """The one last chosen in this channel, else in this chronicle, else the user's newest."""
    chronicle = table.chronicle.id
    choices = await characters.choices(table.tx, chronicle, table.user)
    own = await characters.seats_of(table.tx, chronicle, table.user)
    for key in (
        choices.get(table.channel),
        *choices.values(),
        *(seat.id for seat in reversed(own)),
    ):
        held = await characters.get(table.tx, key) if key and key != besides else None
        if held and not held.character.retired and table.may_play(held.character.player):
            return held.character
    return None


async def newest(table: Table, player: int, besides: int) -> Character | None:
    """Whom a player's commands are about for want of a choice. None if they have chosen."""
    chronicle = table.chronicle.id
    seats = await characters.seats_of(table.tx, chronicle, player)
    own = [seat.id for seat in seats if not seat.retired and seat.id != besides]
    chosen = await characters.choices(table.tx, chronicle, player)
    if not own or not set(own).isdisjoint(chosen.values()):
        return None
    return await anyone(table, own[-1])


def keep_playing(table: Table, character: Character) -> None:
    """So that a newer character does not take this one's place. A real choice outranks it."""
    assert character.player is not None
    characters.choose(table.tx, table.chronicle.id, character.player, 0, character.id, 0)


def nobody_yet(table: Table) -> Mistake:
    advice = "Make one with `/character create`, or bring one in with `/character import`."
    if table.chronicle.locked_sheets and not table.is_storyteller:
        advice = "Sheets are locked here, so ask a Storyteller to make you one."
    if table.runs(table.chronicle):
        advice += " As a Storyteller you can also name anyone's with the `character` option."
    return Mistake(
        f"You have no character in {table.chronicle.name} yet. {advice}", "No character yet"
    )


async def playable(table: Table, *, retired: bool | None = False) -> Sequence[Seat]:
    """A player's own characters, or everyone's for a Storyteller."""
    if table.is_storyteller:
        seats = await characters.seats(table.tx, table.chronicle.id)
    else:
        seats = await characters.seats_of(table.tx, table.chronicle.id, table.user)
    return [seat for seat in seats if retired in (None, seat.retired)]


def labelled(seats: Sequence[Seat]) -> dict[str, Seat]:
    """By name. Where a player has unknowingly taken an NPC's, each says which it is."""
    taken = Counter(fold(seat.name) for seat in seats)
    labels = {}
    for seat in seats:
        if taken[fold(seat.name)] == 1:
            labels[seat.name] = seat
        else:
            labels[f"{seat.name} ({'player' if seat.player else 'NPC'})"] = seat
    return labels


def pick(seats: Sequence[Seat], typed: str) -> Seat:
    by_name = labelled(seats)
    way_out = "`/character list` shows those that you can play."
    return by_name[names_of(*by_name).find(typed, "character for you", way_out)]


async def anyone(table: Table, key: int) -> Character:
    """A character of this chronicle, whoever plays it."""
    held = await characters.get(table.tx, key)
    if held is None or held.chronicle not in (None, table.here and table.here.id):
        raise Mistake("That character is not in this channel's chronicle. Run the command again.")
    return held.character


async def by_id(table: Table, key: int) -> Character:
    character = await anyone(table, key)
    if not (
        character.player == table.user
        if character.is_stand_in
        else table.may_play(character.player)
    ):
        raise Mistake("That belongs to someone else. Only they or a Storyteller can use it.")
    return character


async def create(table: Table, name: str, player: int | None, action: Create | Import) -> Character:
    if player != table.user:
        table.require_storyteller("make an NPC, or a character for someone else")
    blank = table.edition.character(
        id=table.interaction.id,
        name=good_name(name),
        player=player,
        first_night=table.chronicle.night,
    )
    everyone = await characters.seats(table.tx, table.chronicle.id)
    if len(everyone) >= limits.CHARACTERS_PER_CHRONICLE:
        raise Mistake(
            f"A chronicle holds {limits.CHARACTERS_PER_CHRONICLE} characters. Start another."
        )
    await require_room(table, blank)
    return table.act(blank, action, may_retry=True)


async def require_room(table: Table, character: Character) -> None:
    """For a character as it is about to be: its name must be free, and its player have room."""
    seats = await characters.seats(table.tx, table.chronicle.id)
    others = [seat for seat in seats if seat.id != character.id]
    had_the_name = any((seat.id, seat.name) == (character.id, character.name) for seat in seats)
    for seat in (seat for seat in others if fold(seat.name) == fold(character.name)):
        if character.is_npc != (seat.player is None) and had_the_name:
            continue
        if not (seat.player or character.is_npc or (await anyone(table, seat.id)).has_played):
            continue  # refusing would tell of an NPC that the table has not seen
        raise Mistake(
            f"The name {character.name} is taken in this chronicle, perhaps by a retired "
            "character. Choose another, or see `/character list`."
        )
    playing = sum(seat.player == character.player and not seat.retired for seat in others)
    if character.player and not character.retired and playing >= limits.CHARACTERS_PER_PLAYER:
        most = limits.CHARACTERS_PER_PLAYER
        raise Mistake(
            f"A player can have {most} characters in play. `/character retire` one first."
        )
