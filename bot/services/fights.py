"""Playing an attack or a contest out, and the presses that both of their boards have."""

from typing import NamedTuple

from bot.services import group_rolls, rights, roster, wounds
from bot.services.context import Context
from bot.services.settings import require_same_language
from bot.store import prompts
from rules.model.actions import JoinConflict
from rules.model.character import Character
from rules.model.chronicle import Unsettled
from rules.model.offers import Offer
from rules.shared import attacks, fights
from rules.shared.conflicts import Engage
from rules.shared.fights import Exchange, Fight
from rules.shared.group_rolls import Side
from rules.text.common_refusals import EARLIER_NIGHT
from rules.text.language import say
from rules.text.refusals import Mistake

MOST_LISTED = 100  # unsettled boards, past which only those with dice waiting are listed


class Board(NamedTuple):
    """A fight, with everyone in it as they are now."""

    prompt: int
    fight: Fight
    fighters: dict[int, Character]


async def load(context: Context, prompt: int) -> Fight:
    """Return a fight of this channel's, even one that has expired."""
    fight = await prompts.get(context.tx, context.chronicle.id, prompt, Fight)
    if fight.channel != context.channel:
        raise Mistake(say("That button belongs to another channel."))
    return fight


async def board_of(context: Context, prompt: int, fight: Fight) -> Board:
    return Board(
        prompt, fight, {key: await roster.anyone(context, key) for key in fight.characters}
    )


async def require_unexpired(context: Context, prompt: int, fight: Fight) -> None:
    """Refuse a fight in which no more dice can be rolled.

    An attack lasts as long as its conflict, or else its attacker's night.
    """
    require_same_language(context, prompt)
    if fight.is_contest:
        return
    group_rolls.require_open(context, fight.night, fight.conflict)
    attacker = await roster.anyone(context, fight.exchanges[0].attacker)
    if fight.conflict is None and attacker.now.night != fight.night:
        raise Mistake(say(EARLIER_NIGHT))


async def play_on(context: Context, prompt: int, fight: Fight, *, may_roll: bool = True) -> Board:
    """Take every step that waits for nobody, and save the fight."""
    try:
        await require_unexpired(context, prompt, fight)
    except Mistake:
        fight = fight.without_unrolled()
    board = await board_of(context, prompt, fight)
    while step := fights.next_step(context.edition, fight, board.fighters, may_roll=may_roll):
        exchange = fight.exchanges[step.at]
        if step.do == "lapse":
            fight = fight.with_exchange(step.at, exchange.but(ending="lapsed"))
        elif step.do == "roll":
            fight = fight.with_exchange(step.at, await _roll(context, fight, exchange))
        else:
            fight = await _settle(context, board, step.at)
        board = await board_of(context, prompt, fight)
    save(context, prompt, fight)
    _update_list(context, board)
    context.redrawn.add(prompt)
    return board


def save(context: Context, prompt: int, fight: Fight) -> None:
    prompts.save(context.tx, context.chronicle.id, prompt, context.actor.id, fight)


async def note_message(context: Context, prompt: int, message: int) -> None:
    """Remember which message a fight's board is, so that other commands can redraw it."""
    save(context, prompt, (await load(context, prompt)).but(message=message))


def unlist(context: Context, prompt: int) -> None:
    """Take a board off the chronicle's list of unsettled ones."""
    boards = context.chronicle.unsettled
    if any(board.prompt == prompt for board in boards):
        context.amend(unsettled=[board for board in boards if board.prompt != prompt])


async def engage(context: Context, key: int, action: Engage) -> None:
    """Count an attack or a defence in the turn, and give whoever strikes a place in the order.

    In V5 a close-combat blow makes them engaged. A shot only sets a stance that was not chosen,
    since one can shoot in melee. In V20 an attacker rolls initiative.
    """
    character = context.act(await roster.anyone(context, key), action).character
    place, weapon = character.standing.conflict, action.weapon
    if not (weapon and place and place.channel == context.channel):
        return
    if context.edition.stances:
        if not weapon.is_ranged and place.stance != "engaged":
            context.act(character, JoinConflict(stance="engaged"), summed_up=True)
        elif place.stance in ("", "other"):
            context.act(character, JoinConflict(stance="ranged"), summed_up=True)
    elif not (place.rank or action.defends):
        context.act(character, JoinConflict(), summed_up=character.is_npc)


async def playable(context: Context, keys: list[int]) -> list[Character]:
    """Return those whom the actor may play. For a Storyteller, other players' come last."""
    everyone = [await roster.anyone(context, key) for key in keys]
    own = [each for each in everyone if rights.may_play(context, each.player)]
    return sorted(own, key=lambda each: each.player not in (None, context.actor.id))


async def offer_for(
    context: Context, board: Board, choice: str, key: int
) -> tuple[Character, int, Offer]:
    """Return who has this on offer, and in which exchange. A `key` of 0 means the actor's own."""
    among = [each for each in board.fight.characters if key in (0, each)]
    for character in await playable(context, among):
        for at, offer in fights.offers_to(
            context.edition, board.fight, board.fighters, character.id
        ):
            if offer.choice == choice:
                return character, at, offer
    raise Mistake(say("None of your rolls here can use that button now."))


async def follow_up(
    context: Context, board: Board, choice: str, key: int, dice: tuple[int, ...]
) -> Board:
    """Take up an offer under a roll: a reroll, a modifier, a price or a Compulsion."""
    character, at, offer = await offer_for(context, board, choice, key)
    prompt, fight, _ = board
    exchange = fight.exchanges[at]
    side = exchange.pair.side_of(character.id)
    if choice == "compulsion":
        compulsion = fights.compulsion_for(context.edition, exchange, character)
        assert compulsion is not None
        context.act(character, compulsion)
        return await play_on(context, prompt, fight.with_side(at, side.but(is_compelled=True)))

    side = await group_rolls.follow_up(context, side, choice, dice)
    _put_on_board(context, side)
    fight = fight.with_side(at, side)
    if exchange.ending and not offer.is_price:
        fight = await wounds.deepen(context, prompt, fight, at, character.id)
    return await play_on(context, prompt, fight)


async def keep(context: Context, prompt: int) -> Board:
    """Keep the dice of whichever sides are the actor's. A Storyteller keeps everyone's."""
    fight = await load(context, prompt)
    keys = [side.character for side in fight.waiting_sides] or fight.characters
    own = {character.id for character in await playable(context, keys)}
    if not own:
        raise Mistake(say("You have no roll to keep here."))
    for side in fight.waiting_sides:
        if side.character in own:
            await group_rolls.keep(context, side)
    return await play_on(context, prompt, fight)


async def keep_all(context: Context, prompt: int, fight: Fight) -> Board:
    """Keep everyone's dice, whoever the actor is, and play out all that has been answered."""
    board = await play_on(context, prompt, fight)
    while sides := _open_sides(context, board):
        for side in sides:
            await group_rolls.keep(context, side)
        board = await play_on(context, prompt, board.fight)
    return board


async def worsen(context: Context, prompt: int, key: int, cause: str) -> Board:
    """Make a character's latest wound on this board worse, by saying what dealt it."""
    fight = await load(context, prompt)
    return await play_on(context, prompt, await wounds.worsen(context, fight, key, cause))


async def workings(context: Context, prompt: int) -> Board:
    """Return a board for someone who plays in this chronicle, to read how it was worked out."""
    fight = await load(context, prompt)
    if not (context.is_storyteller or await roster.current(context)):
        raise roster.nobody_yet(context)
    return await board_of(context, prompt, fight)


async def _roll(context: Context, fight: Fight, exchange: Exchange) -> Exchange:
    """Roll both sides of an exchange. An attack lapses if its attacker can no longer roll."""
    if not fight.is_contest:
        target = await roster.anyone(context, exchange.target)
        exchange = attacks.answer_automatically(context.edition, target, fight, exchange)
        if await group_rolls.why_unable(context, exchange.pair.challenger):
            return exchange.but(ending="lapsed")
        exchange = await _with_defence_counted(context, fight, exchange, target)
    pair = await group_rolls.roll_both(context, exchange.pair)
    _put_on_board(context, *pair.sides)
    return exchange.but(pair=pair)


async def _with_defence_counted(
    context: Context, fight: Fight, exchange: Exchange, target: Character
) -> Exchange:
    """Count the target's defence in their turn, or take it away if they cannot make it."""
    side = attacks.under_pressure(exchange.pair.opponent, attacks.effort(target, fight))
    if side.roll is None:
        return exchange
    if reason := await group_rolls.why_unable(context, side):
        return attacks.with_answer(exchange, "unable").but(why_unable=reason)
    await engage(context, target.id, Engage(weapon=side.weapon, defends=True))
    return exchange.but(pair=exchange.pair.with_side(side))


async def _settle(context: Context, board: Board, at: int) -> Fight:
    """Let an exchange's dice stand, and land its blows. A contest's wait for the loser's press.

    An owed check comes before any wound, and both blows of a tie are struck before either lands.
    """
    prompt, fight, fighters = board
    pair = fight.exchanges[at].pair
    blows = {
        key: pair.blow_by(context.edition, fighters[key]) for key in pair.margins(context.edition)
    }
    for side in pair.sides:
        if fighters[side.character].debts():
            await group_rolls.keep(context, side)
    await group_rolls.record_losses(context, pair)
    for winner, blow in blows.items():
        is_gone = fighters[pair.side_against(winner).character].retired
        if blow and not (fight.is_contest or is_gone):
            pair = await wounds.strike(context, prompt, pair, winner, blow)
    fight = fight.with_exchange(at, fight.exchanges[at].but(pair=pair, ending="settled"))

    fighters = (await board_of(context, prompt, fight)).fighters
    for side in pair.sides:
        if not fights.may_press_on(context.edition, fight, side, fighters):
            await group_rolls.keep(context, side)
    return fight


def _open_sides(context: Context, board: Board) -> list[Side]:
    _, fight, fighters = board
    return fight.waiting_sides + fights.pressing_on(context.edition, fight, fighters)


def _put_on_board(context: Context, *sides: Side) -> None:
    context.on_boards += [side.result for side in sides if side.result]


def _update_list(context: Context, board: Board) -> None:
    """Keep a board on the chronicle's list for as long as it is unsettled."""
    prompt, fight, fighters = board
    listed = context.chronicle.unsettled
    if not fights.is_unsettled(context.edition, fight, fighters):
        unlist(context, prompt)
    elif all(each.prompt != prompt for each in listed) and (
        fight.waiting_sides or len(listed) < MOST_LISTED
    ):
        unsettled = Unsettled(
            prompt=prompt,
            channel=fight.channel,
            in_conflict=fight.conflict is not None,
            characters=fight.characters,
        )
        context.amend(unsettled=(*listed, unsettled))
