"""The Vaulderie, a V20 rite in which a pack shares its blood. It is rolled once all agree."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.services import bonds, coterie, rights, roster, ties
from bot.services.context import Context, Report
from bot.store import prompts, records
from bot.store.ties import Bond, Cup
from rules.model.base import Model
from rules.model.character import Character
from rules.model.events import Note
from rules.shared.approval import needs_approval
from rules.shared.bonds import NEARLY_EMPTY, ShareCup, Sharer, can_be_freed, next_vinculum
from rules.text import limits
from rules.text.language import phrase, say
from rules.text.refusals import Mistake


class Rite(NamedTuple):
    id: int
    pack: Sequence[Character]
    awaited: Sequence[Character]
    frees: frozenset[int]  # those who called it to break their Blood Bonds


class Drinker(Model):
    character: int
    result: Note | None


class SharedCup(Model):
    """A Vaulderie that is over, kept so that its button can show each drinker their result."""

    drinkers: tuple[Drinker, ...]


async def call(context: Context, own: Character, typed: str, *, frees: bool) -> Rite:
    """Call a Vaulderie, or agree to the one that already waits for the same pack.

    A new one takes the place of any other that one of them was called to.
    """
    bonds.require_v20(context)
    names = [name.strip() for name in typed.split(",") if name.strip()]
    if not 0 < len(names) < limits.COTERIE_MEMBERS:
        reason = phrase("Name 1 to {most} other vampires, with commas between them.")
        raise Mistake(say(reason, most=limits.COTERIE_MEMBERS - 1))
    others = [await ties.named(context, own, name) for name in names]
    return await _call(context, own, others, frees=frees)


async def call_own_pack(context: Context, own: Character) -> Rite:
    """Call a Vaulderie for every vampire of a character's pack who is able to drink."""
    bonds.require_v20(context)
    others = [
        each
        for each in await coterie.members_of(context, coterie.of(own))
        if each.id != own.id and each.is_vampire and not (each.retired or each.is_seen_down)
        if not needs_approval(context.chronicle, each)
    ]
    if not others:
        raise Mistake(say("No other vampire of the pack is able to drink."))
    return await _call(context, own, others, frees=None)


async def _call(
    context: Context, own: Character, others: Sequence[Character], *, frees: bool | None
) -> Rite:
    """With None for `frees`, a character keeps what they last asked of this rite."""
    pack = {own.id: own}
    for other in others:
        await bonds.require_room(context, own, other)
        pack[other.id] = other
    members = list(pack.values())
    if frees and not can_be_freed(own):
        reason = phrase("To break a Bond, {name} must come to the rite with {most} blood at most.")
        raise Mistake(say(reason, name=own.name, most=NEARLY_EMPTY))
    if not any([await _bond_to_roll(context, own, other) for other in members[1:]]):
        raise Mistake(say("They have shared a Vaulderie tonight. Only one a night counts."))
    rite = await called_to(context, own.id)
    if rite is None or {each.id for each in rite.pack} != pack.keys():
        rite = Rite(context.command_id, members, members, frozenset())
    if frees is not None:
        rite = rite._replace(frees=rite.frees | {own.id} if frees else rite.frees - {own.id})
    return await _agree(context, rite)


async def called_to(context: Context, character: int) -> Rite | None:
    """Return the rite that a character is called to, unless a member has left it or is gone."""
    own = await records.get(context.tx, context.chronicle.id, Cup, character)
    if own is None:
        return None
    pack, awaited, frees = [], [], set()
    for key in own.pack:
        cup = await records.get(context.tx, context.chronicle.id, Cup, key)
        if cup is None or cup.rite != own.rite:
            return None
        pack.append(await roster.anyone(context, key))
        if not cup.agreed:
            awaited.append(pack[-1])
        if cup.frees:
            frees.add(key)
    return Rite(own.rite, pack, awaited, frozenset(frees))


async def waiting(context: Context) -> list[Rite]:
    """Return every rite in the chronicle that waits for someone, for a Storyteller."""
    cups = await records.every(context.tx, context.chronicle.id, Cup)
    rites = [
        await called_to(context, cup.character) for cup in cups if cup.character == cup.pack[0]
    ]
    return [rite for rite in rites if rite]


async def answer(context: Context, character: int, key: int, *, yes: bool) -> Rite:
    await roster.by_id(context, character)
    rite = await called_to(context, character)
    if rite is None or rite.id != key:
        raise ties.waits_no_more()
    if yes:
        return await _agree(context, rite)
    for cup in _cups(rite):
        records.delete(context.tx, context.chronicle.id, cup)
    return rite


async def find(context: Context, caller: int, key: int) -> Rite:
    """Return a rite that waits or has been shared, if the actor plays one of its pack."""
    rite = await called_to(context, caller)
    if rite is None or rite.id != key:
        shared = await prompts.get(context.tx, context.chronicle.id, key, SharedCup)
        pack = [await roster.anyone(context, each.character) for each in shared.drinkers]
        rite = Rite(key, pack, (), frozenset())
    if not any(ties.plays(context, each) for each in rite.pack):
        raise roster.someone_elses()
    return rite


async def results(context: Context, rite: Rite) -> list[Report]:
    """Return what a shared Vaulderie did to each of its pack whom the actor plays."""
    shared = await prompts.get(context.tx, context.chronicle.id, rite.id, SharedCup)
    return [
        Report(drinker.result, member.whose(member.player), member.name, member.id)
        for member, drinker in zip(rite.pack, shared.drinkers, strict=True)
        if drinker.result and ties.plays(context, member)
    ]


async def _agree(context: Context, rite: Rite) -> Rite:
    """Agree for every member whom the actor may play, and hold the rite if nobody is left."""
    for member in rite.pack:
        if member.retired:
            raise Mistake(say("{name} has left play. Call the Vaulderie again.", name=member.name))
    for member in rite.awaited:
        if ties.plays(context, member) and not member.is_vampire:
            raise Mistake(say("{name} is no vampire, and has no blood to add.", name=member.name))
        if ties.plays(context, member):
            rights.require_may_act(context, member)
    rite = rite._replace(awaited=[each for each in rite.awaited if not ties.plays(context, each)])
    store = records.save if rite.awaited else records.delete
    for cup in _cups(rite):
        store(context.tx, context.chronicle.id, cup)
    if not rite.awaited:
        drinkers = [
            Drinker(character=member.id, result=await _drink(context, member, rite))
            for member in rite.pack
        ]
        shared = SharedCup(drinkers=tuple(drinkers))
        prompts.save(context.tx, context.chronicle.id, rite.id, context.actor.id, shared)
    return rite


def _cups(rite: Rite) -> list[Cup]:
    pack, awaited = tuple(each.id for each in rite.pack), {each.id for each in rite.awaited}
    return [
        Cup(
            id=key,
            character=key,
            rite=rite.id,
            pack=pack,
            agreed=key not in awaited,
            frees=key in rite.frees,
        )
        for key in pack
    ]


async def _bond_to_roll(context: Context, member: Character, other: Character) -> Bond | None:
    """Return the Bond between two members, or None if they have shared a cup tonight.

    Ruling: a Vinculum is rolled once a night.
    """
    bond = await bonds.between(context, member, other)
    is_shared = bond.shared_on == bonds.night_of(context, member)
    return None if member.id == other.id or is_shared else bond


async def _drink(context: Context, member: Character, rite: Rite) -> Note | None:
    """Roll a member's Vinculum to each of the others, and break their Bonds if they asked.

    Someone who has fed since they called the rite is not freed. Returns the result, or None if
    each Vinculum has been rolled tonight already.
    """
    others, sharers = [], []
    for other in rite.pack:
        if bond := await _bond_to_roll(context, member, other):
            others.append(other)
            sharers.append(Sharer(other.name, bond.vinculum))
    if not others:
        return None
    frees = member.id in rite.frees and can_be_freed(member)
    result = context.act(member, ShareCup(sharers=tuple(sharers), frees=frees))
    for other, die in zip(others, result.last_note.dice, strict=True):
        bond = await bonds.between(context, member, other)
        rating = next_vinculum(member, bond.vinculum, die)
        # Those who share a cup have met.
        tonight = bonds.night_of(context, member)
        bonds.save(context, bond.but(vinculum=rating, shared_on=tonight, revealed=True))
    if frees:
        await bonds.free(context, member)
    return result.last_note
