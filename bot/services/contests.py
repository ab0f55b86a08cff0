"""Making a challenge, answering it, and applying its damage."""

from bot.services import fights, group_rolls, rights, roster, wounds
from bot.services.context import Context
from bot.services.fights import Board
from bot.store import prompts
from rules.model.character import Character
from rules.model.events import Audience
from rules.shared.contests import declared_side
from rules.shared.fights import Exchange, Fight
from rules.shared.group_rolls import Pair, Side
from rules.text.language import phrase, say
from rules.text.refusals import Mistake
from rules.text.tidying import tidy
from rules.text.typed import straighten


async def challenge(context: Context, challenger: Character, side: Side, against: str) -> Board:
    """Begin a contest, which waits for the opponent's answer."""
    rights.require_may_act(context, challenger)
    opponent = group_rolls.opponent_called(await group_rolls.opponents(context), against)
    await group_rolls.require_in_play(context, opponent)
    if opponent == challenger.id:
        raise Mistake(say("A contest needs two characters. Choose someone else."))
    if challenger.is_npc:
        declare_in_private(context, challenger, side)
    fight = Fight(
        exchanges=[Exchange(pair=Pair(challenger=side, opponent=Side(character=opponent)))],
        is_contest=True,
        channel=context.channel,
        night=context.chronicle.night,
        conflict=None,
    )
    return await fights.play_on(context, context.command_id, fight)


def declare_in_private(context: Context, npc: Character, side: Side) -> None:
    """Announce an NPC's pool to the Storytellers.

    That makes the first answer private, so nobody can open the command and read the pool.
    """
    assert side.roll is not None
    pool = tidy(side.roll.pool)
    context.announce("pool_declared", audience=Audience.STORYTELLERS, name=npc.name, pool=pool)


async def unanswered(context: Context, prompt: int) -> Fight:
    """Return a contest, or refuse if it has been rolled."""
    fight = await fights.load(context, prompt)
    if not fight.is_contest or fight.exchanges[0].pair.has_rolled:
        raise Mistake(say("Both sides have rolled already."))
    return fight


async def cancel(context: Context, prompt: int) -> None:
    fight = await unanswered(context, prompt)
    if not await fights.playable(context, fight.characters):
        raise Mistake(say("Only the two sides of this contest, or a Storyteller, can do that."))
    prompts.delete(context.tx, context.chronicle.id, prompt)


async def answer(context: Context, prompt: int, typed: dict[str, str]) -> Board:
    """Answer a challenge with a pool. Neither side rolls unless both can."""
    fight = await unanswered(context, prompt)
    await fights.require_unexpired(context, prompt, fight)
    (exchange,) = fight.exchanges
    opponent = await roster.by_id(context, exchange.target)
    try:
        pair = exchange.pair.with_side(_typed_side(context, exchange.pair, opponent, typed))
    except Mistake as mistake:
        fights.save(context, prompt, fight.but(draft=typed))
        raise Mistake(mistake.reason, say("Press Answer again: what you typed is kept.")) from None
    await group_rolls.require_able(context, pair.opponent)
    if await group_rolls.why_unable(context, pair.challenger):
        name = (await roster.anyone(context, exchange.attacker)).name
        raise Mistake(
            say("{name} cannot make their roll just now. Try later, or cancel.", name=name)
        )
    fight = fight.but(
        exchanges=[exchange.but(pair=pair, answer="other")],
        conflict=context.chronicle.conflict_in(context.channel),
        draft={},
    )
    return await fights.play_on(context, prompt, fight)


async def apply_damage(context: Context, prompt: int, key: int) -> Board:
    """Land the winner's blow, on the press of the loser's player or a Storyteller."""
    fight, loser = await fights.load(context, prompt), await roster.by_id(context, key)
    exchange = fight.exchanges[0]
    pair = exchange.pair
    if pair.side_of(loser.id).hit:
        raise Mistake(say("That damage has been applied already."))
    winner = await roster.anyone(context, pair.side_against(key).character)
    blow = pair.blow_by(context.edition, winner)
    if blow is None or exchange.ending != "settled":
        raise Mistake(
            say(
                "That result is no longer on record, perhaps because a backup was restored. Start "
                "the contest again."
            )
        )
    pair = await wounds.strike(context, prompt, pair, winner.id, blow)
    return await fights.play_on(context, prompt, fight.with_exchange(0, exchange.but(pair=pair)))


def _typed_side(context: Context, pair: Pair, opponent: Character, typed: dict[str, str]) -> Side:
    """Return the side that a form gives. If it wounds, it wounds the challenge's track."""
    weapon = straighten(typed.get("weapon", "")).strip().removeprefix("+")
    if weapon and not (weapon.isdecimal() and int(weapon) <= 10):
        reason = phrase("A weapon's rating runs from 0 to 10, and {weapon:quoted} is not one.")
        raise Mistake(say(reason, weapon=weapon))
    damage = next((harm for harm in context.edition.harms if harm == typed.get("damage")), None)
    track = pair.challenger.track if weapon or damage else None
    rating = int(weapon) if weapon else None
    return declared_side(context.edition, opponent, typed["pool"], rating, damage, track)
