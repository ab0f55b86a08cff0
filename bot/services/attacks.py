"""Declaring an attack, and the presses that answer it."""

from typing import NamedTuple

from bot.services import fights, group_rolls, npcs, rights, roster
from bot.services.contests import declare_in_private
from bot.services.context import Context
from bot.services.fights import Board
from rules.model.actions import Held, Hold, Roll
from rules.model.character import Character
from rules.model.events import Event, Fact, fact
from rules.model.pool import Pool
from rules.shared import attacks
from rules.shared.clock import fights_in
from rules.shared.conflicts import Engage, has_an_attack_left
from rules.shared.fights import MOST_EXCHANGES, Exchange, Fight
from rules.shared.group_rolls import Side, opposed_pool
from rules.text.language import say
from rules.text.names import names_of
from rules.text.refusals import Mistake, Refusal


class Declaration(NamedTuple):
    """What `/attack` was given, besides who attacks whom."""

    weapon: str
    pool: str
    surge: str
    manoeuvres: str


async def declare(context: Context, who: str | None, target: str, how: Declaration) -> Board:
    """Begin an attack by one character or a group, and play it as far as it can go."""
    members = await roster.one_or_group(context, who)
    targets, is_a_group = await _targets(context, target)
    if len(members) == 1:
        attacker = members[0].but(turn=members[0].turn_at(context.now))
        sides = attacks.split(context.edition, attacker, _arm(context, attacker, how), len(targets))
        exchanges = attacks.exchanges(sides, targets)
        await group_rolls.require_able(context, sides[0])
    else:
        sides, skipped = await _arm_group(context, members, targets, how)
        exchanges = attacks.exchanges(sides, targets[: len(sides)] if is_a_group else targets)
        npcs.report_skipped(context, skipped)

    first = await roster.anyone(context, sides[0].character)
    if how.pool and first.is_npc:
        declare_in_private(context, first, sides[0])
    for key, weapon in {side.character: side.weapon for side in sides}.items():
        await fights.engage(context, key, Engage(weapon=weapon))
    fight = Fight(
        exchanges=[await _commit(context, exchange) for exchange in exchanges],
        channel=context.channel,
        night=(await roster.anyone(context, first.id)).now.night,
        conflict=context.chronicle.conflict_in(context.channel),
    )
    return await fights.play_on(context, context.command_id, fight)


def up_to_initiative(context: Context) -> list[Event]:
    """Return what this command reported up to an attacker's initiative, if it rolled one."""
    events = [report.event for report in context.reports]
    rolled = [at for at, event in enumerate(events, 1) if event.headline.id == "initiative"]
    return events[: max(rolled, default=0)]


async def unanswered(context: Context, prompt: int) -> tuple[Fight, Character, Exchange]:
    """Return an attack, the target whom the actor answers for, and the first attack on them."""
    fight = await fights.load(context, prompt)
    await fights.require_unexpired(context, prompt, fight)
    waiting = [each for each in fight.exchanges if each.awaits_answer and not fight.is_contest]
    own = await fights.playable(context, [each.target for each in waiting])
    if not own:
        raise Mistake(say("This attack is not waiting for you to answer."))
    return fight, own[0], next(each for each in waiting if each.target == own[0].id)


async def defend(context: Context, prompt: int, answer: str) -> Board:
    """Give the same answer to everyone who attacks the actor's target."""
    fight, target, _ = await unanswered(context, prompt)
    side = None
    if answer == "dodge":
        side = attacks.dodging(target)
    elif answer == "fight_back":
        weapon = attacks.in_hand(context.edition, target, fight.conflict)
        side = attacks.fighting_back(attacks.arm_side(context.edition, target, weapon))
    await _require_able_to_defend(context, fight, target, side)
    for at, exchange in enumerate(fight.exchanges):
        if exchange.awaits_answer and exchange.target == target.id:
            fight = fight.with_exchange(at, attacks.with_answer(exchange, answer, side))
    return await fights.play_on(context, prompt, fight)


async def defend_otherwise(context: Context, prompt: int, typed: dict[str, str]) -> Board:
    """Answer one attacker with a typed defence. It may cost something, so it is not repeated."""
    fight, target, exchange = await unanswered(context, prompt)
    try:
        side = _typed_defence(context, target, typed)
    except Mistake as mistake:
        fights.save(context, prompt, fight.but(draft=typed | {"character": str(target.id)}))
        raise Mistake(mistake.reason, say("What you typed is kept under Other defence.")) from None
    at = fight.exchanges.index(exchange)
    exchange = attacks.with_answer(exchange, "other", side)
    for cover in attacks.covers_against(context.edition, exchange):
        if cover.id == typed.get("cover"):
            exchange = attacks.behind_cover(exchange, cover)
    await _require_able_to_defend(context, fight, target, exchange.pair.opponent)
    return await fights.play_on(context, prompt, fight.with_exchange(at, exchange).but(draft={}))


def _arm(context: Context, attacker: Character, how: Declaration) -> Side:
    """Return an attacker's side, with the weapon that was named or else the one in hand."""
    edition, conflict = context.edition, context.chronicle.conflict_in(context.channel)
    if how.weapon:
        weapon = attacks.weapon_called(attacker, how.weapon)
    else:
        weapon = attacks.in_hand(edition, attacker, conflict, how.pool)
    attacks.require_carried(attacker, weapon, context.scene())
    side = attacks.arm_side(edition, attacker, weapon, how.pool, how.surge)
    if how.pool:
        side = _with_typed_pool(context, attacker, side, weapon.pool)
    return attacks.with_manoeuvres(edition, attacker, side, how.manoeuvres)


async def _arm_group(
    context: Context, members: list[Character], targets: list[int], how: Declaration
) -> tuple[list[Side], dict[str, Fact]]:
    """Return a side for each member of a group who can attack, and why each other one cannot."""
    in_conflict = context.scene().in_conflict
    is_here = in_conflict and any(fights_in(each, context.channel) for each in members)
    sides: list[Side] = []
    skipped, refusals = {}, []
    for each in members:
        if each.id in targets:
            continue
        if each.is_down:
            skipped[each.name] = fact("skipped_down")
        elif is_here and not fights_in(each, context.channel):
            skipped[each.name] = fact("skipped_absent")
        elif in_conflict and not has_an_attack_left(each):
            skipped[each.name] = fact("skipped_acted")
        elif len(sides) == MOST_EXCHANGES:
            skipped[each.name] = fact("skipped_no_room")
        else:
            try:
                side = _arm(context, each.but(turn=each.turn_at(context.now)), how)
                await group_rolls.require_able(context, side)
                sides.append(side)
            except Refusal as refusal:
                context.attempt = None
                skipped[each.name] = fact("line", text=refusal.reason)
                refusals.append(refusal)
    if refusals and not sides:
        raise refusals[0]
    if not sides:
        raise Mistake(say("Everyone in that group has acted this turn, or is down."))
    return sides, skipped


async def _targets(context: Context, typed: str) -> tuple[list[int], bool]:
    """Return whom a `target` option names, and whether a Storyteller named a group among them."""
    known = await group_rolls.opponents(context)
    names = [typed] if names_of(*known).exact(typed) else typed.split(",")
    if len(names) > MOST_EXCHANGES:
        raise Mistake(say("An attack has {most} targets at most.", most=MOST_EXCHANGES))
    targets, has_a_group = [], False
    for name in [name.strip() for name in names if name.strip()] or [typed]:
        group = [] if names_of(*known).exact(name) else await roster.group(context, name)
        members = [await roster.anyone(context, summary.id) for summary in group]
        if standing := [each.id for each in members if not each.is_down]:
            targets += standing
            has_a_group = True
        else:
            targets.append(group_rolls.opponent_called(known, name))
    for target in targets:
        await group_rolls.require_in_play(context, target)
    return targets[:MOST_EXCHANGES], has_a_group


async def _commit(context: Context, exchange: Exchange) -> Exchange:
    """Give a declared attack its place in the turn, however late it is answered.

    Nobody is asked to let a blow land on a helpless character that the actor plays.
    """
    side = exchange.pair.challenger
    assert side.roll is not None
    attacker = await roster.anyone(context, side.character)
    turn = attacker.now.turn
    if Hold in context.edition.rules:
        turn = context.act(attacker, Hold(roll=side.roll)).character.now.turn
        number = turn.count("shares_taken")
        plan = turn.plan if number > attacker.now.turn.count("shares_taken") else ()
        held = Held(number=number, plan=plan, began=turn.began, used=turn.used)
        exchange = exchange.but(
            pair=exchange.pair.with_side(side.but(roll=side.roll.but(held=held)))
        )
    if context.scene().in_conflict:
        exchange = exchange.but(action=turn.in_public.actions_taken, actions=turn.in_public.actions)
    victim = await roster.anyone(context, exchange.target)
    if victim.is_down and rights.may_play(context, victim.player):
        return attacks.with_answer(exchange, "helpless")
    return exchange


def _typed_defence(context: Context, target: Character, typed: dict[str, str]) -> Side:
    pool = typed.get("pool", "").strip()
    if named := typed.get("weapon"):
        weapon = attacks.weapon_called(target, named)
        attacks.require_carried(target, weapon, context.scene())
        side = attacks.fighting_back(attacks.arm_side(context.edition, target, weapon, pool))
        return _with_typed_pool(context, target, side, weapon.pool) if pool else side
    if not pool or pool.startswith(("+", "-")):
        pool = f"{attacks.DODGE.text} {pool}"
    side = Side(character=target.id, roll=Roll(pool=pool, role="dodge"))
    return _with_typed_pool(context, target, side, attacks.DODGE)


def _with_typed_pool(context: Context, character: Character, side: Side, usual: Pool) -> Side:
    """Return a side with the pool that was typed for it, unless that is the usual one.

    Macros are written out, so that none hides a modifier. Surges and other spends are left out.
    """
    assert side.roll is not None
    asked = opposed_pool(context.edition, character, side.roll)
    typed = Pool(
        terms=asked.terms,
        modifier=asked.modifier,
        difficulty=asked.difficulty,
        specialty=asked.specialty,
        automatic=asked.automatic,
        no_botch=asked.no_botch,
    )
    return side if typed == usual else side.but(typed_pool=typed)


async def _require_able_to_defend(
    context: Context, fight: Fight, target: Character, side: Side | None
) -> None:
    if side and not target.is_down:
        side = attacks.under_pressure(side, attacks.effort(target, fight))
        await group_rolls.require_able(context, side)
