"""Coteries and packs: founding one, inviting members and rating what they share.

Each member's character holds a copy of the coterie, so the rules can read a shared trait as they
read any other. `_save` keeps the copies alike.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.services import rights, roster, ties
from bot.services.context import Context
from bot.store import characters, prompts, records
from bot.store.ties import Invitation
from rules.model.actions import Feed
from rules.model.base import Model
from rules.model.character import Character
from rules.model.events import Fact, fact
from rules.model.sheet import Coterie, HerdDraw
from rules.shared.coterie import SetCoterie, read_tenets, read_traits
from rules.text import limits
from rules.text.common_refusals import BUTTON_EXPIRED
from rules.text.language import phrase, say
from rules.text.refusals import Mistake
from rules.text.tidying import tidy


class Invited(NamedTuple):
    """An invitation, with the character whom it invites and the coterie that they would join."""

    invitation: Invitation
    character: Character
    coterie: Coterie
    is_repeat: bool = False  # it has just replaced one that was still waiting


class Draft(Model):
    """The answers of a form that was refused."""

    answers: dict[str, str]


def keep_draft(context: Context, answers: dict[str, str]) -> int:
    """Keep a refused form's answers, and return the key that `draft` takes."""
    key = context.command_id
    prompts.save(context.tx, context.chronicle.id, key, context.actor.id, Draft(answers=answers))
    return key


async def draft(context: Context, key: int) -> dict[str, str]:
    """Return the answers that were kept under a key. A key of 0 has none."""
    return (await prompts.get(context.tx, context.chronicle.id, key, Draft)).answers if key else {}


def of(character: Character) -> Coterie:
    """Return a character's coterie, or refuse a button that has outlived their place in it."""
    if character.standing.coterie is None:
        raise Mistake(say("{name} has left. Run `/coterie` again.", name=character.name))
    return character.standing.coterie


async def members_of(context: Context, coterie: Coterie) -> list[Character]:
    """Return the members in the order that they joined, without any who have been deleted."""
    stored = [await characters.get(context.tx, key) for key in coterie.members]
    return [context.caught_up(each.character) for each in stored if each]


async def invited_by(context: Context, coterie: Coterie) -> list[Invited]:
    """Return the invitations that a coterie's members have sent, and that await an answer."""
    return [
        Invited(invitation, await roster.anyone(context, invitation.character), coterie)
        for member in coterie.members
        for invitation in await records.about(context.tx, Invitation, member)
        if invitation.other == member
    ]


async def invitations_to(context: Context, character: Character) -> list[Invited]:
    return [
        Invited(invitation, character, of(await roster.anyone(context, invitation.other)))
        for invitation in await records.about(context.tx, Invitation, character.id)
        if invitation.character == character.id
    ]


async def with_shared_herd(context: Context, character: Character, action: Feed) -> Feed:
    """Return a feeding that says what others have drunk this week from the coterie's Herd.

    On the personal clock it also says which night each of them is in. The week of this drink can
    then pass for them even if the drinker stops playing.
    """
    coterie, night = character.standing.coterie, character.now.night
    if coterie is None:
        return action
    others = [each for each in await members_of(context, coterie) if each.id != character.id]
    draws = [draw for each in others if (draw := each.drawn_from_shared_herd())]
    draws += _drawn_by_leavers(coterie, night)
    drawn = sum(each.taken for each in draws if each.counts_against(character.id, night))
    is_personal = context.chronicle.calendar.nights == "personal"
    nights = tuple((each.id, each.now.night) for each in others) if is_personal else ()
    return action.but(drawn_by_others=drawn, others_nights=nights)


def may_rate(context: Context) -> bool:
    """Say whether the actor may set shared traits, which are guarded as a sheet's ratings are."""
    chronicle = context.chronicle
    is_guarded = chronicle.locked_sheets or chronicle.joining.approval_channel is not None
    return context.is_storyteller or not is_guarded


def require_free_to_join(context: Context, character: Character) -> None:
    rights.require_may_act(context, character, conscious=False)
    if coterie := character.standing.coterie:
        reason = phrase("{name} already belongs to {coterie}. To leave it, use `/coterie`.")
        raise Mistake(say(reason, name=character.name, coterie=coterie.name))


async def found(context: Context, founder: Character, answers: Mapping[str, str]) -> list[Invited]:
    """Start a coterie from a form's answers, and return the invitations that now wait."""
    require_free_to_join(context, founder)
    blank = Coterie(id=context.command_id, name="", members=(founder.id,))
    coterie = _as_answered(context, founder, blank, answers)
    guests = await _guests(context, founder, coterie, answers.get("invite", ""))
    await _save(context, coterie, _joined(founder, coterie), *_differences(blank, coterie))
    return await _invite(context, founder, coterie, guests)


async def edit(context: Context, member: Character, answers: Mapping[str, str]) -> None:
    """Change a coterie's name, traits and notes. Any without an answer stays as it is."""
    rights.require_may_act(context, member, conscious=False)
    coterie = _as_answered(context, member, of(member), answers)
    if changes := _differences(of(member), coterie):
        await _save(context, coterie, *changes)


async def invite(context: Context, member: Character, typed: str) -> list[Invited]:
    """Invite the characters who are named, and return the invitations that now wait."""
    guests = await _guests(context, member, of(member), typed)
    return await _invite(context, member, of(member), guests)


async def answer(context: Context, character: Character, sent_in: int, *, yes: bool) -> Invited:
    """Accept or decline the invitation that one command sent to a character."""
    waiting = await invitations_to(context, character)
    invited = next((each for each in waiting if each.invitation.sent_in == sent_in), None)
    if invited is None:
        raise ties.waits_no_more()
    if yes:
        require_free_to_join(context, character)
        await _admit(context, invited.coterie, character)
    records.delete(context.tx, context.chronicle.id, invited.invitation)
    return invited


async def leave(context: Context, member: Character) -> None:
    """Take a member out, with the invitations that they sent. What was shared stays behind."""
    coterie = of(member)
    for invited in await invited_by(context, coterie):
        if invited.invitation.other == member.id:
            records.delete(context.tx, context.chronicle.id, invited.invitation)
    left = fact("left_coterie", name=member.name, coterie=coterie.name)
    context.act(member, SetCoterie(coterie=None, changes=(left,)), summed_up=True)
    others = tuple(key for key in coterie.members if key != member.id)
    staying = await members_of(context, coterie.but(members=others))
    night = max((each.now.night for each in staying), default=0)
    draws = _drawn_by_leavers(coterie, night)
    if own := member.drawn_from_shared_herd():
        # On the personal clock, the rest of the week passes in the nights of those who stay.
        draws.append(own.but(until=night + own.until - member.now.night))
    await _save(context, coterie.but(members=others, drawn_by_leavers=draws), left)


def may_remove(context: Context, member: Character) -> bool:
    """Say whether the actor may take this member out. Any member may remove the retired."""
    return member.retired or ties.plays(context, member)


async def remove(context: Context, member: Character, key: int) -> None:
    """Withdraw the invitation to a character, or take them out of this member's coterie."""
    for invited in await invited_by(context, of(member)):
        if invited.character.id == key:
            records.delete(context.tx, context.chronicle.id, invited.invitation)
            return
    if key not in of(member).members:
        raise ties.waits_no_more()
    other = await roster.anyone(context, key)
    if not may_remove(context, other):
        raise roster.someone_elses()
    await leave(context, other)


def require_right_to_tenets(context: Context, chronicle: int) -> None:
    """Refuse anyone but a Storyteller of the chronicle that a button was made for."""
    if chronicle != context.chronicle.id:
        raise Mistake(say(BUTTON_EXPIRED))
    rights.require_storyteller(context, say("Only a Storyteller can set the Tenets."))


def set_tenets(context: Context, text: str) -> None:
    """Replace the chronicle's Tenets, for an actor who has passed `require_right_to_tenets`."""
    context.amend(tenets=read_tenets(text))
    lines = [fact("tenet", text=tenet) for tenet in context.chronicle.tenets]
    context.announce("tenets_set", *lines or [fact("no_tenets")])


def _drawn_by_leavers(coterie: Coterie, night: int) -> list[HerdDraw]:
    """Return what was fed from the Herd this week by those who have left, and not come back."""
    return [
        each
        for each in coterie.drawn_by_leavers
        if night < each.until and each.character not in coterie.members
    ]


def _as_answered(
    context: Context, member: Character, coterie: Coterie, answers: Mapping[str, str]
) -> Coterie:
    name = tidy(answers.get("name", coterie.name))
    if not name:
        raise Mistake(say("Give it a name."))
    traits = read_traits(answers["traits"], member) if "traits" in answers else coterie.traits
    if traits != coterie.traits and not may_rate(context):
        raise Mistake(say("Only a Storyteller can set shared traits in this chronicle."))
    return coterie.but(name=name, traits=traits, notes=tidy(answers.get("notes", coterie.notes)))


def _differences(old: Coterie, new: Coterie) -> list[Fact]:
    changes = []
    if old.name and old.name != new.name:
        changes.append(fact("coterie_renamed", old=old.name, new=new.name))
    before, after = dict(old.traits), dict(new.traits)
    for trait in before | after:
        was, now = before.get(trait, 0), after.get(trait, 0)
        if was != now:
            changes.append(fact("rated", trait=trait, before=was, after=now))
    if old.notes != new.notes:
        changes.append(fact("coterie_notes_changed"))
    return changes


async def _guests(
    context: Context, member: Character, coterie: Coterie, typed: str
) -> list[Character]:
    """Return those who are named, less any who belong already, or refuse if there is no room."""
    names = filter(str.strip, typed.split(","))
    named = [await ties.named(context, member, name.strip()) for name in names]
    guests = {each.id: each for each in named if each.id not in coterie.members}
    invited = {each.character.id for each in await invited_by(context, coterie)}
    size = len(await members_of(context, coterie)) + len(invited | guests.keys())
    if size > limits.COTERIE_MEMBERS:
        reason = phrase("There is room for {most} members, counting those who are invited.")
        raise Mistake(say(reason, most=limits.COTERIE_MEMBERS))
    for guest in guests.values():
        if ties.speaks_for(context, guest):
            require_free_to_join(context, guest)
    return list(guests.values())


async def _invite(
    context: Context, member: Character, coterie: Coterie, guests: Sequence[Character]
) -> list[Invited]:
    """Those whom the actor speaks for join at once. A second invitation replaces the first."""
    tx, chronicle = context.tx, context.chronicle.id
    repeats = set()
    for earlier in await invited_by(context, coterie):
        if any(guest.id == earlier.character.id for guest in guests):
            repeats.add(earlier.character.id)
            records.delete(tx, chronicle, earlier.invitation)
    waiting = []
    for guest in guests:
        if ties.speaks_for(context, guest):
            coterie = await _admit(context, coterie, guest)
            continue
        key = await records.next_id(tx, chronicle, Invitation)
        invitation = Invitation(
            id=key, character=guest.id, other=member.id, sent_in=context.command_id
        )
        records.save(tx, chronicle, invitation)
        waiting.append(Invited(invitation, guest, coterie, is_repeat=guest.id in repeats))
    return waiting


async def _admit(context: Context, coterie: Coterie, character: Character) -> Coterie:
    members = [each.id for each in await members_of(context, coterie)]
    coterie = coterie.but(members=(*members, character.id))
    await _save(context, coterie, _joined(character, coterie))
    return coterie


def _joined(character: Character, coterie: Coterie) -> Fact:
    return fact("joined_coterie", name=character.name, coterie=coterie.name)


async def _save(context: Context, coterie: Coterie, *changes: Fact) -> None:
    """Give every member the new copy, and write what changed in each one's ledger."""
    for member in await members_of(context, coterie):
        context.act(member, SetCoterie(coterie=coterie, changes=changes), summed_up=True)
