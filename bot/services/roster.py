"""Finding the character that the actor means, and checking that they may play them."""

from collections import Counter
from collections.abc import AsyncIterator, Sequence

from bot.services import rights
from bot.services.context import Context
from bot.store import characters, statistics
from bot.store.characters import PlayerCharacter, Summary
from rules.model.character import Character
from rules.text import limits
from rules.text.language import phrase, say, say_count
from rules.text.names import names_of
from rules.text.refusals import Mistake
from rules.text.typed import fold


async def find(context: Context, name: str | None, *, retired: bool | None = False) -> Character:
    """Return the named character, or the actor's current one, or refuse.

    `retired` says whether to look among the retired or those in play. None looks among both.
    """
    if name:
        return await by_id(context, pick(await playable(context, retired=retired), name).id)
    character = await current(context)
    if character is None:
        raise nobody_yet(context)
    return character


async def find_if_any(context: Context, name: str | None) -> Character | None:
    """Return the named or current character, or None, for a command that needs no sheet."""
    if name:
        return await find(context, name)
    return await current(context) if context.here else None


async def in_play(context: Context, near: int = 0) -> AsyncIterator[Character]:
    """Yield everyone in play, or only those whose scene or conflict is in the channel `near`."""
    async for stored in characters.each_in(context.tx, context.chronicle, near):
        yield context.caught_up(stored)


async def current(context: Context, besides: int = 0) -> Character | None:
    """Return the character last chosen in this channel, else anywhere, else the actor's newest."""
    chronicle = context.chronicle.id
    choices = await characters.choices(context.tx, chronicle, context.actor.id)
    chosen = await _first_playable(
        context, (choices.get(context.channel), *choices.values()), besides
    )
    if chosen:
        return chosen
    own = await characters.summaries_of(context.tx, chronicle, context.actor.id)
    return await _first_playable(context, [summary.id for summary in reversed(own)], besides)


async def newest(context: Context, player: int, besides: int) -> Character | None:
    """Return a player's newest character in play, or None if they have chosen one to play."""
    chronicle = context.chronicle.id
    summaries = await characters.summaries_of(context.tx, chronicle, player)
    own = [summary.id for summary in summaries if not summary.retired and summary.id != besides]
    chosen = await characters.choices(context.tx, chronicle, player)
    if not own or not set(own).isdisjoint(chosen.values()):
        return None
    return await anyone(context, own[-1])


def choose(context: Context, character: Character) -> None:
    """Make this the character that the actor plays in this channel from now on."""
    characters.choose(
        context.tx,
        context.chronicle.id,
        context.actor.id,
        context.channel,
        character.id,
        context.command_id,
    )


def pin_as_current(context: Context, character: Character) -> None:
    """Stop a newer character from taking this one's place. A real choice outranks this."""
    assert character.player is not None
    characters.choose(context.tx, context.chronicle.id, character.player, 0, character.id, 0)


def nobody_yet(context: Context) -> Mistake:
    sentences = [say("You have no character in {chronicle} yet.", chronicle=context.chronicle.name)]
    if rights.is_locked_out(context):
        sentences.append(say("Sheets are locked here, so ask a Storyteller to make you one."))
    else:
        sentences.append(
            say("Make one with `/character build`, or bring one in with `/character import`.")
        )
    if context.is_storyteller:
        sentences.append(
            say("As a Storyteller, you can also act as any character with the `character` option.")
        )
    return Mistake(*sentences, title=say("No character yet"))


async def playable(context: Context, *, retired: bool | None = False) -> Sequence[Summary]:
    """Return a player's own characters, or everyone's for a Storyteller."""
    if context.is_storyteller:
        summaries = await characters.summaries(context.tx, context.chronicle.id)
    else:
        summaries = await characters.summaries_of(
            context.tx, context.chronicle.id, context.actor.id
        )
    if retired is not False:
        summaries = _without_the_replaced(summaries)
    return [summary for summary in summaries if retired in (None, summary.retired)]


async def last_names(context: Context, users: set[int]) -> dict[int, str]:
    """Return the name that each of these users last played under, if they ever did."""
    return await statistics.last_names(context.tx.read, context.chronicle.id, users)


async def of_players(context: Context) -> list[PlayerCharacter]:
    """Return every player's character in play, for a Storyteller."""
    rights.require_storyteller(context, say("Only a Storyteller can see who plays whom."))
    return await characters.of_players(context.tx, context.chronicle.id)


def labelled(summaries: Sequence[Summary]) -> dict[str, Summary]:
    """Return characters by name. If a player's and an NPC have one name, each says which it is."""
    taken = Counter(fold(summary.name) for summary in summaries)
    labels = {}
    for summary in summaries:
        if taken[fold(summary.name)] == 1:
            labels[summary.name] = summary
        else:
            label = phrase("{name} (player)") if summary.player else phrase("{name} (NPC)")
            labels[say(label, name=summary.name)] = summary
    return labels


def pick(summaries: Sequence[Summary], typed: str) -> Summary:
    by_name = labelled(summaries)
    unknown = phrase("I found no character called {typed:quoted}.")
    way_out = phrase("`/character list` shows those that you can play.")
    return by_name[names_of(*by_name).find(typed, unknown, way_out)]


async def group(context: Context, name: str, *, retired: bool | None = False) -> list[Summary]:
    """Return the NPCs that are called this and a number, like `Thug 2`."""
    wanted = fold(name)
    return [
        summary
        for summary in await playable(context, retired=retired)
        if summary.player is None and wanted and fold(group_of(summary.name)) == wanted
    ]


async def one_or_group(
    context: Context, name: str | None, *, retired: bool | None = False
) -> list[Character]:
    """Return the one character or the group of NPCs that a name means.

    A whole name wins over a group's, and a group's over the beginning of a name.
    """
    members = await group(context, name, retired=retired) if name else []
    if not members or any(
        fold(summary.name) == fold(name or "") for summary in await playable(context)
    ):
        return [await find(context, name, retired=retired)]
    return [await by_id(context, summary.id) for summary in members]


def group_of(name: str) -> str:
    """Return a name without its final number, or an empty string if it has none."""
    stem, _, number = name.rpartition(" ")
    return stem if number.isdecimal() else ""


async def anyone(context: Context, key: int) -> Character:
    """Return a character of this chronicle by id, whoever plays them."""
    held = await characters.get(context.tx, key)
    if held is None or context.here is None or held.chronicle != context.here.id:
        raise Mistake(
            say("That character is not in this channel's chronicle. Run the command again.")
        )
    return context.caught_up(held.character)


async def by_id(context: Context, key: int) -> Character:
    """Return a character by id, or refuse if the actor may not play them."""
    character = await anyone(context, key)
    if not rights.may_play(context, character.player):
        raise someone_elses()
    return character


def someone_elses() -> Mistake:
    return Mistake(say("That belongs to someone else. Only they or a Storyteller can use it."))


async def require_room(context: Context, *arrivals: Character) -> None:
    """Refuse a character, given as they will be, whose name is taken or whose player is full."""
    names = {fold(each.name) for each in arrivals}
    summaries = await characters.summaries(context.tx, context.chronicle.id)
    namesakes = [summary for summary in summaries if fold(summary.name) in names]
    groups = Counter(
        fold(group_of(summary.name)) for summary in await playable(context) if not summary.player
    )
    for character in filter(_holds_name, arrivals):
        await _require_free_name(context, character, namesakes, groups)
        await _require_within_limits(context, character)


async def _require_free_name(
    context: Context, character: Character, summaries: Sequence[Summary], groups: Counter[str]
) -> None:
    """Refuse a name that one of these characters has, or for an NPC, that a group has."""
    name = fold(character.name)
    had_the_name = any((each.id, each.name) == (character.id, character.name) for each in summaries)
    for summary in summaries:
        if summary.id == character.id or fold(summary.name) != name or not _holds_name(summary):
            continue
        if character.is_npc != (summary.player is None) and had_the_name:
            continue
        namesake = await anyone(context, summary.id)
        has_met = any(map(context.actor_reads, namesake.now.seen_in))
        if namesake.is_npc and not character.is_npc and not has_met:
            continue  # refusing would tell of an NPC that the table has not seen
        raise Mistake(
            say(
                "The name {name} is taken in this chronicle, perhaps by a retired character. "
                "Choose another, or see `/character list`.",
                name=character.name,
            )
        )
    if character.is_npc and not had_the_name and name and groups[name] > 1:
        reason = phrase("{name} is the name of a group. Choose another, or give it a number.")
        raise Mistake(say(reason, name=character.name))


async def _first_playable(
    context: Context, keys: Sequence[int | None], besides: int
) -> Character | None:
    for key in keys:
        held = await characters.get(context.tx, key) if key and key != besides else None
        if held and not held.character.retired and rights.may_play(context, held.character.player):
            return context.caught_up(held.character)
    return None


def _without_the_replaced(summaries: Sequence[Summary]) -> list[Summary]:
    """Leave one NPC of each name: the one in play, or else the newest that had it."""
    npcs = sorted(
        (summary for summary in summaries if summary.player is None), key=lambda s: not s.retired
    )
    bearers = {fold(summary.name): summary for summary in npcs}
    return [
        summary
        for summary in summaries
        if _holds_name(summary) or bearers[fold(summary.name)] is summary
    ]


def _holds_name(summary: Summary | Character) -> bool:
    """Say whether a character's name is reserved. A retired NPC's is free."""
    return summary.player is not None or not summary.retired


async def _require_within_limits(context: Context, character: Character) -> None:
    """Refuse a character whose player has too many in play.

    The chronicle's own limit spares a character who is in play already.
    """
    if character.player is None or character.retired:
        return
    summaries = await characters.summaries_of(context.tx, context.chronicle.id, character.player)
    playing = {summary.id for summary in summaries if not summary.retired}
    if len(playing - {character.id}) >= limits.CHARACTERS_PER_PLAYER:
        raise Mistake(
            say(
                "A player can have {most} characters in play. Use `/character retire` to make "
                "room.",
                most=limits.CHARACTERS_PER_PLAYER,
            )
        )
    most = context.chronicle.joining.characters_each
    if most is not None and character.id not in playing and len(playing) >= most:
        raise Mistake(
            say_count(
                "This chronicle allows each player {count} character in play.",
                "This chronicle allows each player {count} characters in play.",
                most,
            ),
            say("Use `/character retire` to make room."),
        )
