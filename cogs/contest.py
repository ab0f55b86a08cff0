"""An opposed roll that waits for the other side."""

from collections.abc import Iterable, Sequence
from typing import get_args

from discord import ButtonStyle

from bot import roster, suggest
from bot.controls import control, filled_in
from bot.embeds.boards import answer_lines
from bot.embeds.style import card, escape, notice
from bot.options import PoolText, Rating, Word
from bot.replies import Blank, Button, Form, Menu, Reply, offer_controls
from bot.slash import slash
from bot.store import characters, prompts
from bot.table import Table
from cogs.roll import follow_up
from rules import limits
from rules.actions import FollowUp, Harm, Roll
from rules.character import Character
from rules.contest import Side, margins
from rules.macros import describe
from rules.model import Model
from rules.names import Names
from rules.refusals import Mistake, Refusal
from rules.resolve import rehearse
from rules.text import listed, quoted, straighten


class Contest(Model):
    sides: tuple[Side, Side]  # the challenger first

    @property
    def has_rolled(self) -> bool:
        return bool(self.sides[0].roll_id)

    def side_of(self, character: int) -> Side:
        return next(side for side in self.sides if side.character == character)

    def with_side(self, new: Side) -> "Contest":
        return self.but(sides=[new if s.character == new.character else s for s in self.sides])


async def _opponents(table: Table) -> dict[str, int]:
    """A player knows only of the NPCs who have acted in this scene."""
    chronicle = table.chronicle.id
    here = {each.id async for each in characters.each_in(table.tx, chronicle, table.channel)}
    seats = [seat for seat in await characters.seats(table.tx, chronicle) if not seat.retired]
    known = (s for s in seats if s.player or s.id in here or table.is_storyteller)
    return {seat.name: seat.id for seat in sorted(known, key=lambda seat: seat.id not in here)}


async def _suggest_opponents(table: Table, typed: str) -> Iterable[str]:
    if not (table.is_storyteller or await roster.current(table)):
        return []
    return Names(await _opponents(table)).suggest(typed)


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
    challenger, known = await roster.find(table, character), await _opponents(table)
    seats = await characters.seats(table.tx, table.chronicle.id)
    # The Storyteller may have named an NPC aloud, so a full name always works.
    named = {seat.name: seat.id for seat in seats if not seat.retired}
    opponent = named[Names(named).exact(against) or Names(known).find(against, "character")]
    if opponent == challenger.id:
        raise Mistake("A contest needs two characters. Choose someone else.")
    state = Contest(
        sides=(_declared(table, challenger, pool, weapon, damage), Side(character=opponent))
    )
    return await _saved(table, table.interaction.id, state)


@control("contest-answer")
async def open_answer(table: Table, prompt: int) -> Form:
    opponent = await roster.by_id(table, (await _waiting(table, prompt)).sides[1].character)
    blanks = [
        Blank(
            "pool", "Your pool", hint="Like dex + athletics", most=limits.POOL_LENGTH, required=True
        ),
        Blank("weapon", "Weapon rating", hint="Empty to only defend, 0 for bare hands", most=2),
        Blank("damage", "Kind of damage", hint="If not the usual", choices=table.edition.harms),
    ]
    return Form(f"Contest: {opponent.name}", f"contest-roll:{prompt}", blanks)


@control("contest-cancel")
async def cancel(table: Table, prompt: int) -> Reply:
    await _own(table, await _waiting(table, prompt))
    prompts.delete(table.tx, table.chronicle.id, prompt)
    return Reply([notice("Contest called off", "Nothing was rolled or spent.")], replaces=True)


@control("contest-roll")
async def roll_both(table: Table, prompt: int) -> Reply:
    state, answers = await _waiting(table, prompt), filled_in(table)
    opponent = await roster.by_id(table, state.sides[1].character)
    weapon = straighten(answers.get("weapon", "")).strip().removeprefix("+")
    if weapon and not (weapon.isdecimal() and int(weapon) <= 10):
        raise Mistake(f"A weapon's rating runs from 0 to 10, and {quoted(weapon)} is not one.")
    kind = next((harm for harm in get_args(Harm) if harm == answers.get("damage")), None)
    answer = _declared(table, opponent, answers["pool"], int(weapon or 0), kind)
    state = state.with_side(answer if weapon or kind else answer.but(blow=None))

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
        table.act(character, side.action)
        state = state.with_side(side.but(roll_id=table.interaction.id, result=table.gather_roll()))
    return await _saved(table, prompt, state)


@control("contest-again")
async def answer_again(table: Table, prompt: int, key: int, choice: str) -> Reply:
    state = await _load(table, prompt)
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
        roll = state.side_of(character.id).roll_id
        if _may_reroll(character, roll):
            table.act(character, FollowUp(roll=roll, choice="keep"))
    return await _saved(table, prompt, state)


@control("contest-hit")
async def apply_damage(table: Table, prompt: int, key: int) -> Reply:
    state, loser = await _load(table, prompt), await roster.by_id(table, key)
    side = state.side_of(key)
    if side.took_damage:
        raise Mistake("That damage has been applied already.")
    (winner,) = (other for other in state.sides if other is not side)
    assert winner.blow is not None
    margin = margins(*state.sides, table.edition.tie)[winner.character]
    table.act(loser, winner.blow.but(margin=margin))
    return await _saved(table, prompt, state.with_side(side.but(took_damage=True)))


def _declared(
    table: Table, character: Character, pool: str, weapon: int, kind: Harm | None
) -> Side:
    action = Roll(pool=pool)
    blow = table.edition.blow(character, action, weapon, kind)
    return Side(character=character.id, action=action, blow=blow)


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


def _may_reroll(character: Character, roll: int) -> bool:
    return any(offer.dice for offer in character.offers(roll))


async def _saved(table: Table, prompt: int, state: Contest) -> Reply:
    prompts.save(table.tx, table.chronicle.id, prompt, table.user, state)
    both = [await roster.anyone(table, side.character) for side in state.sides]
    lines, controls = (_results if state.has_rolled else _challenge)(table, prompt, state, both)
    embed = card(
        "Contest", [f"**{escape(' against '.join(c.name for c in both))}**", *lines], "blood"
    )
    return Reply([embed], controls=controls, replaces=bool(table.interaction.message))


Rows = list[Sequence[Button] | Menu]


def _challenge(
    table: Table, prompt: int, state: Contest, both: list[Character]
) -> tuple[list[str], Rows]:
    side = state.sides[0]
    assert side.action is not None and side.blow is not None
    pool = table.edition.vet(side.action, both[0])
    weapon = f", weapon +{side.blow.weapon}" * bool(side.blow.weapon)
    declared = "has declared" if both[0].is_npc else f"will roll {describe(pool)}{weapon}"
    lines = [f"{both[0].name} {declared}.", f"Both roll when {both[1].name} answers."]
    answer = Button("Answer", f"contest-answer:{prompt}", ButtonStyle.primary)
    return list(map(escape, lines)), [[answer, Button("Cancel", f"contest-cancel:{prompt}")]]


def _results(
    table: Table, prompt: int, state: Contest, both: list[Character]
) -> tuple[list[str], Rows]:
    lines: list[str] = []
    rows: Rows = []
    undecided = []
    for character, side in zip(both, state.sides, strict=True):
        sight = table.sight(npc=character.is_npc, private=False)
        lines += answer_lines(character.name, side.result, sight, dice=True)
        address = f"contest-again:{prompt}:{character.id}"
        rows += offer_controls(
            character, side.roll_id, address, f"{character.name[:20]}: ", keep=False
        )
        undecided += [character.name] * _may_reroll(character, side.roll_id)
    if undecided:
        lines.append(escape(f"Waiting for {listed(undecided)} to reroll or keep."))
        return lines, [*rows, [Button("Keep", f"contest-settle:{prompt}", ButtonStyle.primary)]]

    won, hits = margins(*state.sides, table.edition.tie), []
    for at, (character, side) in enumerate(zip(both, state.sides, strict=True)):
        loser, losing_side = both[1 - at], state.sides[1 - at]
        if character.id in won:
            verb = "hits with" if len(won) > 1 else "wins by"
            lines.append(f"**{escape(character.name)} {verb} a margin of {won[character.id]}.**")
        if character.id in won and side.blow and not losing_side.took_damage:
            label = f"Apply damage to {loser.name}"
            hits.append(Button(label, f"contest-hit:{prompt}:{loser.id}", ButtonStyle.danger))
    return lines + ["**Neither wins.**"] * (not won), [*rows, *[hits] * bool(hits)]
