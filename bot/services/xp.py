"""Experience for many at once, within the chronicle's caps."""

from collections.abc import Collection, Mapping, Sequence

from bot.services import rights
from bot.services.context import Context
from bot.services.recap import SessionTotals, at_most
from bot.store import characters, statistics
from bot.store.statistics import Scope
from rules.model.character import Character
from rules.model.chronicle import XpCaps
from rules.model.events import Audience, Fact, fact
from rules.model.sheet import MOST_XP
from rules.shared.xp import AwardXp, SessionXp
from rules.text.language import say

HIGHEST_CAP = 100_000
MOST_NAMED = 30
MOST_NAMED_AT_A_CAP = 100


async def players_among(context: Context, keys: Collection[int]) -> list[Character]:
    """Return those of these characters who can earn XP, oldest first."""
    found = await characters.players_among(context.tx, context.chronicle.id, keys)
    return [context.caught_up(each) for each in found]


def require_right_to_award(context: Context) -> None:
    rights.require_storyteller(context, say("Only a Storyteller can award XP."))


async def players(context: Context) -> list[int]:
    """Return the ids of the users who have a character that could be awarded XP."""
    require_right_to_award(context)
    summaries = await characters.summaries(context.tx, context.chronicle.id)
    return sorted(
        {summary.player for summary in summaries if summary.player and not summary.retired}
    )


def set_caps(context: Context, session: int | None, lifetime: int | None) -> None:
    """Set the caps on XP. One that is not given stays as it was."""
    rights.require_storyteller(context, say("Only a Storyteller can cap XP."))
    old = context.chronicle.xp_caps
    caps = XpCaps(
        session=old.session if session is None else session,
        lifetime=old.lifetime if lifetime is None else lifetime,
    )
    context.amend(xp_caps=caps)
    context.announce("xp_caps_set", *cap_facts(caps) or [fact("no_xp_caps")])


def cap_facts(caps: XpCaps) -> list[Fact]:
    """Return a line for each cap that is set."""
    lines = [fact("session_cap_is", xp=caps.session)] if caps.session else []
    if caps.lifetime:
        lines.append(fact("lifetime_cap_is", xp=caps.lifetime))
    return lines


async def room_for_claim(
    context: Context, character: Character, amount: int, session: int, *, after_waiting: bool
) -> int:
    """Return how much of a claim made in that session fits within the caps.

    With `after_waiting`, the character's claims that still wait count as awarded.
    """
    caps = context.chronicle.xp_caps
    earned, in_session = character.state.xp_earned, 0
    if caps.session:
        scope = Scope(context.chronicle.id, [character.id], session)
        in_session = (await statistics.xp_awarded(context.tx.read, scope)).get(character.id, 0)
    if after_waiting:
        claims = [each for each in character.standing.xp_requests if each.is_claim]
        earned += sum(each.xp for each in claims)
        in_session += sum(each.xp for each in claims if each.session == session)
    return min(
        _room(caps.session, in_session, amount),
        _room(caps.lifetime, earned, amount),
        _room(MOST_XP, earned, amount),
    )


async def award_to_one(context: Context, character: Character, amount: int, reason: str) -> None:
    require_right_to_award(context)
    scope = Scope(context.chronicle.id, [character.id], context.chronicle.session)
    so_far = await statistics.xp_awarded(context.tx.read, scope)
    (award,), capped = _within_caps(context, [character], amount, so_far)
    if award:
        context.act(character, AwardXp(amount=award, reason=reason))
    if capped:
        audience = Audience.STORYTELLERS if character.is_npc else Audience.TABLE
        context.announce("xp_capped", *capped, audience=audience)


async def award_to_all(context: Context, amount: int, reason: str) -> None:
    """Award XP to every player's character who played this session."""
    require_right_to_award(context)
    action = AwardXp(amount=amount, reason=reason)
    totals = await SessionTotals.read(context)
    earners = await players_among(context, totals.played)
    _award(context, earners, action, totals.xp_awarded, fact("nobody_has_played"))
    await _name_the_skipped(context, totals)


async def award_for_session(
    context: Context, earners: Sequence[Character], amount: int, totals: SessionTotals
) -> None:
    session = context.chronicle.session
    action = SessionXp(amount=amount, session=session)
    why = fact("for_session", session=session)
    _award(context, earners, action, totals.xp_awarded, fact("nobody_has_played"), why)
    await _name_the_skipped(context, totals)


async def award_to_players(
    context: Context, players: Collection[int], gone: Collection[int], amount: int, reason: str
) -> None:
    """Award XP to these players' approved characters in play, and name those of the `gone`."""
    require_right_to_award(context)
    totals = await SessionTotals.read(context)
    summaries = await characters.summaries(context.tx, context.chronicle.id)
    everyone = await players_among(context, {summary.id for summary in summaries})
    approved = [each for each in everyone if each.standing.approval == "approved"]
    earners = [each for each in approved if each.player in players]
    action = AwardXp(amount=amount, reason=reason)
    _award(context, earners, action, totals.xp_awarded, fact("nobody_to_award"))
    if absent := [each.name for each in approved if each.player in gone]:
        line = fact("xp_not_for_the_absent", names=at_most(MOST_NAMED, absent))
        context.announce("not_awarded", line, audience=Audience.STORYTELLERS)


async def _name_the_skipped(context: Context, totals: SessionTotals) -> None:
    """Name those who were active this session, but did nothing that counts as playing."""
    idle = await players_among(context, totals.active - totals.played)
    if names := [each.name for each in idle if each.standing.approval == "approved"]:
        audience = Audience.TABLE if totals.played else Audience.STORYTELLERS  # as the award is
        line = fact("xp_skipped", names=at_most(MOST_NAMED, names))
        context.announce("not_awarded", line, audience=audience)


def _award(
    context: Context,
    earners: Sequence[Character],
    action: AwardXp,
    so_far: Mapping[int, int],
    if_nobody: Fact,
    *why: Fact,
) -> None:
    if not earners:
        context.announce("no_xp_awarded", if_nobody, audience=Audience.OWNER)
        return
    amount = action.amount
    in_full = []
    awards, capped = _within_caps(context, earners, amount, so_far)
    for character, award in zip(earners, awards, strict=True):
        if award:
            context.act(character, action.but(amount=award), summed_up=True)
        if award == amount:
            in_full.append(character.name)
    if action.reason:
        why += (fact("line", text=action.reason),)
    if in_full:
        names = at_most(MOST_NAMED, in_full)
        context.announce("xp_for_each", *why, fact("xp_earners", names=names), xp=amount)
    if capped:
        context.announce("xp_capped", *capped)


def _within_caps(
    context: Context, earners: Sequence[Character], amount: int, so_far: Mapping[int, int]
) -> tuple[list[int], list[Fact]]:
    """Return how much XP each may have, and a line for each cap that cut anyone's."""
    caps = context.chronicle.xp_caps
    awards, by_session, for_life, by_sheet = [], [], [], []
    for each in earners:
        this_session = _room(caps.session, so_far.get(each.id, 0), amount)
        ever = _room(caps.lifetime, each.state.xp_earned, amount)
        fits = _room(MOST_XP, each.state.xp_earned, amount)
        award = fits if each.is_npc else min(this_session, ever, fits)
        awards.append(award)
        if award < amount and award == fits:
            by_sheet.append(fact("got_only", name=each.name, xp=award))
        elif award < amount and award == ever:
            for_life.append(fact("got_only", name=each.name, xp=award))
        elif award < amount:
            by_session.append(fact("got_only", name=each.name, xp=award))
    lines = []
    if by_session:
        names = at_most(MOST_NAMED_AT_A_CAP, by_session)
        lines.append(fact("hit_session_cap", xp=caps.session, names=names))
    if for_life:
        names = at_most(MOST_NAMED_AT_A_CAP, for_life)
        lines.append(fact("hit_lifetime_cap", xp=caps.lifetime, names=names))
    if by_sheet:
        names = at_most(MOST_NAMED_AT_A_CAP, by_sheet)
        lines.append(fact("hit_most_xp", xp=MOST_XP, names=names))
    return awards, lines


def _room(cap: int, had: int, amount: int) -> int:
    return min(amount, max(0, cap - had)) if cap else amount
