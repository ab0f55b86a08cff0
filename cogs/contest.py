"""An opposed roll that waits for the other side."""

from collections.abc import Iterable
from typing import get_args

from bot import roster, suggest
from bot.contests import contest_board
from bot.controls import control, filled_in
from bot.options import PoolText, Rating, Word
from bot.replies import Blank, Form, Reply
from bot.slash import slash
from bot.store import characters, ledger, prompts
from bot.store.characters import Seat
from bot.table import Table
from bot.views.style import notice
from cogs.roll import follow_up
from rules.basics import limits
from rules.basics.language import quoted
from rules.basics.names import names_of
from rules.basics.refusals import Mistake, Refusal
from rules.basics.text import straighten
from rules.basics.tidying import tidy
from rules.core.actions import FollowUp, Harm, Roll
from rules.core.character import Character
from rules.core.resolve import rehearse
from rules.table.contest import Contest, Side, margins

_ROLLED_BACK = (
    "The books have gone back to before that result, as they do when a backup is restored. Start "
    "the contest again."
)


async def _opponents(table: Table) -> dict[str, Seat]:
    """This scene first. A player knows only of the NPCs who have been seen in it."""
    chronicle, knows_all = table.chronicle.id, table.is_storyteller
    here = await characters.ids_seen_in(table.tx, chronicle, table.channel)
    seats = [seat for seat in await characters.seats(table.tx, chronicle) if not seat.retired]
    elsewhere = [seat for seat in seats if seat.id not in here and (seat.player or knows_all)]
    return roster.labelled([seat for seat in seats if seat.id in here] + elsewhere)


async def _suggest_opponents(table: Table, typed: str) -> Iterable[str]:
    if not (table.is_storyteller or await roster.current(table)):
        return []
    return names_of(*await _opponents(table)).suggest(typed)


@slash("contest", against=_suggest_opponents, pool=suggest.pool)
async def contest(
    table: Table,
    against: Word,
    pool: PoolText,
    weapon: Rating = 0,
    damage: Harm | None = None,
    character: Word | None = None,
) -> Reply:
    """Roll against another character, once they have answered.

    Args:
        against: Your opponent
        pool: Like str + brawl. Add + surge or + wp if you like
        weapon: Your weapon's damage rating
        damage: The kind of damage that you deal, if not the usual
    """
    challenger = await roster.find(table, character)
    known = await _opponents(table)
    way_out = "An NPC can be named once it has acted in this scene."
    opponent = known[names_of(*known).find(against, "character", way_out)].id
    if opponent == challenger.id:
        raise Mistake("A contest needs two characters. Choose someone else.")
    state = Contest(
        sides=(_declared(table, challenger, pool, weapon, damage), Side(character=opponent))
    )
    if challenger.is_npc:  # with a private first answer, nobody can open the command and read it
        table.announce("Declared", f"{challenger.name} will roll {tidy(pool)}.", private=True)
        table.logged.clear()
    return await _saved(table, table.interaction.id, state)


@control("contest-answer")
async def open_answer(table: Table, prompt: int) -> Form:
    state = await _waiting(table, prompt)
    opponent = await roster.by_id(table, state.sides[1].character)
    blanks = [
        Blank(
            "pool", "Your pool", hint="Like dex + athletics", most=limits.POOL_LENGTH, required=True
        ),
        Blank("weapon", "Weapon rating", hint="Empty to only defend, 0 for bare hands", most=2),
        Blank(
            "damage",
            "Kind of damage",
            hint="If not the usual",
            most=1,
            choices=[(harm, harm) for harm in table.edition.harms],
        ),
    ]
    return Form(
        f"Contest: {opponent.name}",
        f"contest-roll:{prompt}",
        [b._replace(text=state.draft.get(b.key, "")) for b in blanks],
    )


@control("contest-cancel")
async def cancel(table: Table, prompt: int) -> Reply:
    await _own(table, await _waiting(table, prompt))
    prompts.delete(table.tx, table.chronicle.id, prompt)
    return Reply([notice("Contest called off", "Nothing was rolled or spent.")], replaces=True)


@control("contest-roll")
async def roll_both(table: Table, prompt: int) -> Reply:
    state, answers = await _waiting(table, prompt), filled_in(table)
    opponent = await roster.by_id(table, state.sides[1].character)
    try:
        state = state.with_side(_answered(table, opponent, answers))
    except Mistake as mistake:
        prompts.save(table.tx, table.chronicle.id, prompt, table.user, state.but(draft=answers))
        raise Mistake(f"{mistake.reason} Press Answer again: what you typed is kept.") from None

    # Neither side rolls unless both can.
    challenger = await roster.anyone(table, state.sides[0].character)
    opponent = _ready(table, opponent, state.sides[1])
    try:
        challenger = _ready(table, challenger, state.sides[0])
    except Refusal:
        table.attempt = None  # the reason is the challenger's own business
        raise Mistake(
            f"{challenger.name} cannot make their roll just now. Try later, or cancel."
        ) from None
    for character, side in zip((challenger, opponent), state.sides, strict=True):
        assert side.action is not None
        other = opponent if character is challenger else challenger
        table.act(character, side.action.but(note=f"Contest against {other.name}"))
        side = side.but(roll_id=table.interaction.id, first=table.checks_before_roll(character))
        state = state.with_side(side.but(result=table.gather_roll()))
    return await _saved(table, prompt, state)


@control("contest-again")
async def answer_again(table: Table, prompt: int, key: int, choice: str) -> Reply:
    state = await _load(table, prompt)
    if not state.has_rolled:
        raise Mistake(_ROLLED_BACK)
    side = state.side_of(key)
    table.act(await roster.by_id(table, key), follow_up(table, side.roll_id, choice))
    return await _saved(
        table, prompt, state.with_side(side.but(result=table.gather_roll() or side.result))
    )


@control("contest-settle")
async def settle(table: Table, prompt: int) -> Reply:
    """Keeps the dice of whichever sides are the presser's. A Storyteller's press keeps both."""
    state = await _load(table, prompt)
    for character in await _own(table, state):
        side = state.side_of(character.id)
        if side.may_reroll(character):
            table.act(character, FollowUp(roll=side.roll_id, choice="keep"))
    return await _saved(table, prompt, state)


@control("contest-hit")
async def apply_damage(table: Table, prompt: int, key: int) -> Reply:
    state, loser = await _load(table, prompt), await roster.by_id(table, key)
    side = state.side_of(key)
    if side.took_damage and await ledger.is_undone(table.tx, side.damage_entry):
        raise Mistake("That damage was applied, and then undone. `/damage` deals another amount.")
    if side.took_damage:
        raise Mistake("That damage has been applied already.")
    (winner,) = (other for other in state.sides if other is not side)
    both = [(each, await roster.anyone(table, each.character)) for each in state.sides]
    margin = margins(*state.sides, table.edition.tie).get(winner.character)
    if margin is None or winner.blow is None or any(each.may_reroll(who) for each, who in both):
        raise Mistake(_ROLLED_BACK)
    table.act(loser, winner.blow.but(margin=margin))
    side = side.but(took_damage=True, damage_entry=table.entries[-1].id)
    return await _saved(table, prompt, state.with_side(side))


def _declared(
    table: Table, character: Character, pool: str, weapon: int, kind: Harm | None
) -> Side:
    action = Roll(pool=pool)
    blow = table.edition.blow(character, action, weapon, kind)
    blow = blow.but(attacker=character.name, by_npc=character.is_npc)
    return Side(character=character.id, action=action, blow=blow)


def _answered(table: Table, opponent: Character, answers: dict[str, str]) -> Side:
    weapon = straighten(answers.get("weapon", "")).strip().removeprefix("+")
    if weapon and not (weapon.isdecimal() and int(weapon) <= 10):
        raise Mistake(f"A weapon's rating runs from 0 to 10, and {quoted(weapon)} is not one.")
    kind = next((harm for harm in get_args(Harm) if harm == answers.get("damage")), None)
    side = _declared(table, opponent, answers["pool"], int(weapon or 0), kind)
    return side if weapon or kind else side.but(blow=None)


def _ready(table: Table, character: Character, side: Side) -> Character:
    assert side.action is not None
    character = table.settle(character, side.action)
    rehearse(side.action, character, table.scene())
    return character


async def _load(table: Table, prompt: int) -> Contest:
    return await prompts.get(table.tx, table.chronicle.id, prompt, Contest)


async def _waiting(table: Table, prompt: int) -> Contest:
    state = await _load(table, prompt)
    if state.has_rolled:
        raise Mistake("Both sides have rolled already.")
    return state


async def _own(table: Table, state: Contest) -> list[Character]:
    both = [await roster.anyone(table, side.character) for side in state.sides]
    if own := [character for character in both if table.may_play(character.player)]:
        return own
    raise Mistake("That is for the two in this contest, or a Storyteller.")


async def _saved(table: Table, prompt: int, state: Contest) -> Reply:
    prompts.save(table.tx, table.chronicle.id, prompt, table.user, state)
    both = [await roster.anyone(table, side.character) for side in state.sides]
    return contest_board(table, prompt, state, both)
