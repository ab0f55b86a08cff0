"""How a character comes to a player: made, imported, restored or handed over."""

from typing import NamedTuple

from bot.services import rights, roster
from bot.services.context import Context
from bot.store import characters
from rules.model.actions import JoinConflict
from rules.model.character import Character
from rules.model.sheet import Kind
from rules.shared.approval import Approve, needs_approval
from rules.shared.characters import Transfer, check_name
from rules.shared.editing import Create
from rules.shared.imports import Import
from rules.text import limits
from rules.text.common_refusals import STORYTELLER_MAKES_FOR_OTHERS
from rules.text.language import phrase, say
from rules.text.refusals import Mistake


class Arrival(NamedTuple):
    """A new character, and whom the actor plays now."""

    character: Character
    is_played: bool  # the actor's commands are about the new one from now on
    former: Character | None  # whom they were about until now


async def blanks(
    context: Context, names: list[str], player: int | None, first_id: int = 0
) -> list[Character]:
    """Return an empty sheet for each name, or refuse if there is no room for them all."""
    chronicle, most = context.chronicle, limits.CHARACTERS_PER_CHRONICLE
    if len(await characters.summaries(context.tx, chronicle.id)) + len(names) > most:
        raise Mistake(
            say(
                "A chronicle holds {most} characters. A Storyteller can make room with "
                "`/character delete`.",
                most=most,
            )
        )
    await _require_within_quota(context)
    made, key = [], first_id or context.command_id
    for name in names:
        while await characters.get(context.tx, key):  # a group takes the ids after its command's
            key += 1
        blank = context.edition.character(id=key, name=check_name(name), player=player)
        made.append(blank.but(first_night=chronicle.night, night=chronicle.night))
        key += 1
    await roster.require_room(context, *made)
    return made


def join_any_conflict(context: Context, npcs: list[Character]) -> list[Character]:
    """Put new NPCs in this channel's conflict, if it has one. Only their names are announced."""
    if not context.scene().in_conflict:
        return npcs
    action = JoinConflict(stance="other" if context.edition.stances else None)
    joined = [context.act(each, action, summed_up=True).character for each in npcs]
    context.announce("npcs_joined", names=tuple(each.name for each in joined))
    return joined


async def to_restore(context: Context, name: str | None) -> Character:
    """Return the retired character that is meant, if there is room for them."""
    summaries = await roster.playable(context, retired=True)
    if not name and not summaries:
        raise Mistake(say("You have no retired character to restore."))
    if not name and len(summaries) > 1:
        raise Mistake(
            say("Name the `character`: {names:or}.", names=[summary.name for summary in summaries])
        )
    found = await roster.find(context, name or summaries[0].name, retired=None)
    if found.retired:
        await roster.require_room(context, found.but(retired=False))
    return found


async def transfer(context: Context, character: Character, player: int | None) -> None:
    """Give a character to a player, or make them an NPC if `player` is None."""
    if player is None:
        rights.require_storyteller(context, say("Only a Storyteller can make an NPC."))
    await roster.require_room(context, character.but(player=player))
    if player is None and needs_approval(context.chronicle, character):
        character = context.act(character, Approve(), summed_up=True).character
    context.act(character, Transfer(player=player))
    if player and (playing := await roster.newest(context, player, character.id)):
        roster.pin_as_current(context, playing)


def creation(
    name: str, kind: Kind | None, clan: str, generation: int | None, text: str, player: int | None
) -> Create:
    """Return the action that makes a character from a command's options."""
    given = {"clan": clan, "generation": str(generation or "")}
    values = {setting: value for setting, value in given.items() if value}
    return Create(name=name, kind=kind, values=values, text=text, player=player)


async def make(context: Context, action: Create) -> Arrival:
    arrival = await add_character(context, action.name, action.player, action)
    if not arrival.character.is_npc:
        return arrival
    (joined,) = join_any_conflict(context, [arrival.character])
    return arrival._replace(character=joined)


async def add_character(
    context: Context, name: str, player: int | None, action: Create | Import
) -> Arrival:
    if player != context.actor.id:
        rights.require_storyteller(context, say(STORYTELLER_MAKES_FOR_OTHERS))
    chronicle = context.chronicle
    (blank,) = await blanks(context, [name], player)
    if chronicle.joining.approval_channel and not context.is_storyteller:
        blank = blank.but(approval="draft")
    former = await roster.current(context)
    chosen = await characters.choices(context.tx, chronicle.id, context.actor.id)
    is_played = player == context.actor.id and not (former and former.id in chosen.values())
    older = await roster.newest(context, player, blank.id) if player else None
    character = context.act(blank, action, may_retry=True).character
    if older and older.is_vampire and not character.is_vampire:  # a servant takes nobody's place
        roster.pin_as_current(context, older)
        is_played = False
    return Arrival(character, is_played, former)


async def _require_within_quota(context: Context) -> None:
    """Refuse a player who has made so many that they could crowd others out of the chronicle."""
    if context.is_storyteller:
        return
    most = limits.CHARACTERS_MADE_BY_A_PLAYER
    if len(await characters.made_by(context.tx, context.chronicle.id, context.actor.id)) >= most:
        reason = phrase(
            "A player can make {most} characters in a chronicle, retired ones included. A "
            "Storyteller can make room with `/character delete`."
        )
        raise Mistake(say(reason, most=most))
