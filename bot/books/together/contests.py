"""An opposed roll that waits for the other side."""

from typing import NamedTuple, get_args

from bot.books import rights, roster
from bot.books.books import Books
from bot.store.tables import characters, ledger, prompts
from bot.store.tables.characters import Seat
from rules.basics.language import phrase, say
from rules.basics.names import names_of
from rules.basics.refusals import Mistake, Refusal
from rules.basics.text import straighten
from rules.basics.tidying import tidy
from rules.core.actions import FollowUp, Harm, Roll, TrackName
from rules.core.character import Character
from rules.core.events import Audience
from rules.core.gear import Gear
from rules.resolve import rehearse
from rules.table.contest import Contest, Side, margins

_ROLLED_BACK = phrase(
    "The books have gone back to before that result, as they do when a backup is restored. Start "
    "the contest again."
)


class Standing(NamedTuple):
    """A contest as it now is."""

    prompt: int
    state: Contest
    both: list[Character]


async def opponents(books: Books) -> dict[str, Seat]:
    """This scene first. A player knows only of the NPCs who have been seen in it."""
    chronicle, knows_all = books.chronicle, books.is_storyteller
    here = await characters.ids_seen_in(books.tx, chronicle, books.channel)
    seats = [seat for seat in await characters.seats(books.tx, chronicle.id) if not seat.retired]
    elsewhere = [seat for seat in seats if seat.id not in here and (seat.player or knows_all)]
    return roster.labelled([seat for seat in seats if seat.id in here] + elsewhere)


async def challenge(
    books: Books, challenger: Character, against: str, pool: str, weapon: int, damage: Harm | None
) -> Standing:
    known = await opponents(books)
    unknown = phrase("There is no character called {typed:quoted}.")
    way_out = phrase("An NPC can be named once it has acted in this scene.")
    opponent = known[names_of(*known).find(against, unknown, way_out)].id
    if opponent == challenger.id:
        raise Mistake(say("A contest needs two characters. Choose someone else."))
    state = Contest(
        sides=(_declared(books, challenger, pool, weapon, damage), Side(character=opponent))
    )
    if challenger.is_npc:  # with a private first answer, nobody can open the command and read it
        books.announce(
            "contest_declared",
            audience=Audience.STORYTELLERS,
            name=challenger.name,
            pool=tidy(pool),
        )
    return await _saved(books, books.occasion, state)


async def cancel(books: Books, prompt: int) -> None:
    await _own(books, await waiting(books, prompt))
    prompts.delete(books.tx, books.chronicle.id, prompt)


async def roll_both(books: Books, prompt: int, answers: dict[str, str]) -> Standing:
    state = await waiting(books, prompt)
    opponent = await roster.by_id(books, state.sides[1].character)
    try:
        state = state.with_side(_answered(books, opponent, answers))
    except Mistake as mistake:
        prompts.save(books.tx, books.chronicle.id, prompt, books.actor.id, state.but(draft=answers))
        raise Mistake(mistake.reason, say("Press Answer again: what you typed is kept.")) from None

    # Neither side rolls unless both can.
    challenger = await roster.anyone(books, state.sides[0].character)
    opponent = _ready(books, opponent, state.sides[1])
    try:
        challenger = _ready(books, challenger, state.sides[0])
    except Refusal:
        books.attempt = None  # the reason is the challenger's own business
        raise Mistake(
            say(
                "{name} cannot make their roll just now. Try later, or cancel.",
                name=challenger.name,
            )
        ) from None
    for character, side in zip((challenger, opponent), state.sides, strict=True):
        assert side.action is not None
        other = opponent if character is challenger else challenger
        books.act(character, side.action.but(against=other.name))
        side = side.but(roll_id=books.occasion, first=books.checks_before_roll(character))
        state = state.with_side(side.but(result=next(iter(books.action_rolls(character)), None)))
    return await _saved(books, prompt, state)


async def follow_up(
    books: Books, prompt: int, key: int, choice: str, dice: tuple[int, ...]
) -> Standing:
    state = await _load(books, prompt)
    if not state.has_rolled:
        raise Mistake(say(_ROLLED_BACK))
    side, character = state.side_of(key), await roster.by_id(books, key)
    books.act(character, FollowUp(roll=side.roll_id, choice=choice, dice=dice))
    if rolls := books.action_rolls(character):
        state = state.with_side(side.but(result=rolls[0]))
    return await _saved(books, prompt, state)


async def keep(books: Books, prompt: int) -> Standing:
    """Keeps the dice of whichever sides are the actor's. A Storyteller keeps both."""
    state = await _load(books, prompt)
    for character in await _own(books, state):
        side = state.side_of(character.id)
        if side.may_reroll(character):
            books.act(character, FollowUp(roll=side.roll_id, choice="keep"))
    return await _saved(books, prompt, state)


async def apply_damage(books: Books, prompt: int, key: int) -> Standing:
    state, loser = await _load(books, prompt), await roster.by_id(books, key)
    side = state.side_of(key)
    if side.took_damage and await ledger.is_undone(books.tx, side.damage_entry):
        raise Mistake(
            say("That damage was applied, and then undone. `/damage` deals another amount.")
        )
    if side.took_damage:
        raise Mistake(say("That damage has been applied already."))
    (winner,) = (other for other in state.sides if other is not side)
    both = [(each, await roster.anyone(books, each.character)) for each in state.sides]
    margin = margins(*state.sides, books.edition.tie).get(winner.character)
    if margin is None or winner.weapon is None or any(each.may_reroll(who) for each, who in both):
        raise Mistake(say(_ROLLED_BACK))
    attacker = await roster.anyone(books, winner.character)
    blow = books.edition.blow(attacker, winner.weapon, winner.result)
    blow = blow.but(attacker=attacker.name, by_npc=attacker.is_npc)
    books.act(loser, blow.but(margin=margin, track=winner.track))
    side = side.but(took_damage=True, damage_entry=books.entries[-1].id)
    return await _saved(books, prompt, state.with_side(side))


def _declared(
    books: Books, character: Character, pool: str, weapon: int, kind: Harm | None
) -> Side:
    action = Roll(pool=pool)
    asked = books.edition.read_roll(action, character)
    if books.edition.tie and asked.difficulty:
        raise Mistake(
            say("A contest needs a pool and no difficulty: the other side's roll sets that.")
        )
    gear = Gear(id="weapon", rating=weapon, damage=kind, pool=asked)
    books.edition.blow(character, gear, None)
    realms = {character.TRAITS.group_of(trait).realm for trait in asked.traits}
    track: TrackName = "willpower" if realms - {""} == {"social"} else "health"
    return Side(character=character.id, action=action, weapon=gear, track=track)


def _answered(books: Books, opponent: Character, answers: dict[str, str]) -> Side:
    weapon = straighten(answers.get("weapon", "")).strip().removeprefix("+")
    if weapon and not (weapon.isdecimal() and int(weapon) <= 10):
        raise Mistake(
            say(
                "A weapon's rating runs from 0 to 10, and {weapon:quoted} is not one.",
                weapon=weapon,
            )
        )
    kind = next((harm for harm in get_args(Harm) if harm == answers.get("damage")), None)
    side = _declared(books, opponent, answers["pool"], int(weapon or 0), kind)
    return side if weapon or kind else side.but(weapon=None)


def _ready(books: Books, character: Character, side: Side) -> Character:
    assert side.action is not None
    character = books.settle(character, side.action)
    rehearse(side.action, character, books.scene())
    return character


async def _load(books: Books, prompt: int) -> Contest:
    return await prompts.get(books.tx, books.chronicle.id, prompt, Contest)


async def waiting(books: Books, prompt: int) -> Contest:
    state = await _load(books, prompt)
    if state.has_rolled:
        raise Mistake(say("Both sides have rolled already."))
    return state


async def _own(books: Books, state: Contest) -> list[Character]:
    both = [await roster.anyone(books, side.character) for side in state.sides]
    if own := [character for character in both if rights.may_play(books, character.player)]:
        return own
    raise Mistake(say("That is for the two in this contest, or a Storyteller."))


async def _saved(books: Books, prompt: int, state: Contest) -> Standing:
    prompts.save(books.tx, books.chronicle.id, prompt, books.actor.id, state)
    both = [await roster.anyone(books, side.character) for side in state.sides]
    return Standing(prompt, state, both)
