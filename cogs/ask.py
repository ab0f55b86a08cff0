"""One roll for everyone, gathered in one message."""

from discord import ButtonStyle, Embed

from bot import roster, suggest
from bot.controls import control, filled_in
from bot.options import Difficulty, Note, PoolText
from bot.replies import MOST_PICKED, Blank, Button, Form, Reply, dice_options, pager
from bot.slash import slash
from bot.store import characters, prompts
from bot.store.characters import Seat
from bot.table import Table
from bot.views.boards import answer_lines
from bot.views.fitting import first_that_fits, fits
from bot.views.style import card, escape
from rules.basics.model import Model
from rules.basics.refusals import Mistake, Refusal
from rules.core.actions import FollowUp, Roll
from rules.core.character import Character
from rules.core.events import Rolled, RouseCheck
from rules.core.pool import Pool

ANSWERS_PER_PAGE = 20
MOST_WITH_DICE = 8


class Answer(Model):
    roll: int
    first: tuple[RouseCheck, ...] = ()  # the checks that came before the roll
    result: Rolled
    offers: dict[str, str]  # each choice that was left, with its label


class Asked(Model):
    pool: Pool
    hidden: bool
    extras: tuple[str, ...]  # what a player may add: a Surge, or Willpower
    answers: dict[int, Answer]  # by character
    night: int = 0
    conflict: int | None = None  # that it was asked in


@slash("ask", pool=suggest.pool)
async def ask(
    table: Table,
    pool: PoolText,
    difficulty: Difficulty | None = None,
    secret: bool = False,
    note: Note = "",
) -> Reply:
    """Storyteller: call for a roll. Each player presses one button.

    Args:
        pool: Like wits + awareness
        difficulty: Successes needed (V5), or the number to reach (V20)
        secret: Hide the difficulty
        note: What the roll is for
    """
    table.require_storyteller("call for a roll")
    anyone = table.edition.character(name="Anyone")
    asked = table.edition.vet(Roll(pool=pool, difficulty=difficulty, note=note), anyone)
    if asked.hunger is not None or asked.surge or asked.willpower:
        raise Mistake("Hunger, Surges and Willpower are each player's own. Give only the pool.")
    extras = tuple(word for word in anyone.POOL_WORDS if _allows(table, asked, word, anyone))
    board = Asked(
        pool=asked,
        hidden=secret,
        extras=extras,
        answers={},
        night=table.chronicle.night,
        conflict=table.chronicle.conflict_in(table.channel),
    )
    prompts.save(table.tx, table.chronicle.id, table.interaction.id, table.user, board)
    if secret:  # with a private first answer, nobody else can open the command and read it
        table.announce(
            "Difficulty hidden", f"It is {asked.difficulty or 'the usual'}.", private=True
        )
    return await _board(table, table.interaction.id, board, 0)


@control("ask")
async def answer(table: Table, prompt: int, extra: str = "") -> Reply:
    board = await prompts.get(table.tx, table.chronicle.id, prompt, Asked)
    if board.conflict not in (None, table.chronicle.conflict_in(table.channel)):
        raise Mistake("That call was made in a conflict that is over, so it has expired.")
    if board.conflict is None and board.night != table.chronicle.night:
        raise Mistake("That call was made on an earlier night, so it has expired.")
    character = await roster.find(table, None)
    if character.id in board.answers:
        raise Mistake(f"{character.name} has rolled. `/character use` switches to someone else.")
    action = _roll(board.pool, extra).but(hidden_difficulty=board.hidden)
    return await _post(table, prompt, board, table.act(character, action), table.interaction.id)


@control("ask-again")
async def answer_again(table: Table, prompt: int, choice: str) -> Reply | Form:
    board = await prompts.get(table.tx, table.chronicle.id, prompt, Asked)
    character = await roster.find(table, None)
    if character.id not in board.answers:
        raise Mistake(f"{character.name} has not rolled yet. Press Roll first.")
    roll, picks = board.answers[character.id].roll, filled_in(table).get("dice", "").split()
    dice = next((offer.dice for offer in character.offers(roll) if offer.choice == choice), ())
    if dice and not picks:  # everyone shares the board, so each picks from their own form
        most, options = min(MOST_PICKED, len(dice)), dice_options(dice)
        blank = Blank("dice", "Up to three dice", most=most, required=True, choices=options)
        return Form(f"Reroll: {character.name}", f"ask-again:{prompt}:{choice}", [blank])
    action = FollowUp(roll=roll, choice=choice, dice=tuple(map(int, picks)))
    return await _post(table, prompt, board, table.act(character, action), roll)


@control("ask-page")
async def turn_page(table: Table, prompt: int, page: int) -> Reply:
    return await _board(
        table, prompt, await prompts.get(table.tx, table.chronicle.id, prompt, Asked), page
    )


def _roll(pool: Pool, extra: str) -> Roll:
    text = f"{pool.text} + {extra}" if extra else pool.text
    return Roll(pool=text, difficulty=pool.difficulty, note=pool.note)


def _allows(table: Table, pool: Pool, extra: str, anyone: Character) -> bool:
    try:
        table.edition.vet(_roll(pool, extra), anyone)
    except Refusal:
        return False
    return True


async def _post(table: Table, prompt: int, board: Asked, character: Character, roll: int) -> Reply:
    earlier = board.answers.get(character.id)
    first = earlier.first if earlier else table.checks_before_roll(character)
    result = table.gather_roll() or board.answers[character.id].result
    offers = {offer.choice: offer.label for offer in character.offers(roll)}
    answer = Answer(roll=roll, first=first, result=result, offers=offers)
    board = board.but(answers=board.answers | {character.id: answer})
    prompts.save(table.tx, table.chronicle.id, prompt, table.user, board)
    return await _board(table, prompt, board, 0, showing=character.id)


def _drawn(table: Table, board: Asked, seats: list[Seat], *, dice: bool) -> Embed:
    pool, versus = board.pool, ""
    if board.hidden:
        versus = "Hidden difficulty"
    elif pool.difficulty:
        versus = f"Difficulty {pool.difficulty}"
    lines = [" · ".join(filter(None, (f"**{escape(pool.text)}**", versus, escape(pool.note))))]
    for seat in seats:
        answer, sight = board.answers[seat.id], table.sight(npc=seat.player is None, private=False)
        lines += answer_lines(seat.name, answer.result, sight, dice=dice, first=answer.first)
    return card("The Storyteller calls for a roll", lines, "blood")


def _pages(table: Table, board: Asked, seats: list[Seat]) -> list[list[Seat]]:
    pages = [seats[at : at + ANSWERS_PER_PAGE] for at in range(0, len(seats), ANSWERS_PER_PAGE)]
    return [part for page in pages for part in _halved(table, board, page)] or [[]]


def _halved(table: Table, board: Asked, page: list[Seat]) -> list[list[Seat]]:
    if len(page) == 1 or fits(_drawn(table, board, page, dice=False), table.plain_text):
        return [page]
    middle = len(page) // 2
    return _halved(table, board, page[:middle]) + _halved(table, board, page[middle:])


async def _board(table: Table, prompt: int, board: Asked, page: int, showing: int = 0) -> Reply:
    """That page, or the one with the answer of the character that it is `showing`."""
    seats = {seat.id: seat for seat in await characters.seats(table.tx, table.chronicle.id)}
    every = _pages(table, board, [seats[key] for key in board.answers if key in seats])
    holding = (number for number, each in enumerate(every) if seats.get(showing) in each)
    page = next(holding, min(page, len(every) - 1))
    ways = (True, False) if len(every[page]) <= MOST_WITH_DICE else (False,)
    drawings = (_drawn(table, board, every[page], dice=dice) for dice in ways)
    embed = first_that_fits(drawings, table.plain_text)

    buttons = [Button("Roll", f"ask:{prompt}", ButtonStyle.primary)]
    buttons += [Button(f"Roll + {extra}", f"ask:{prompt}:{extra}") for extra in board.extras]
    offers = {choice: label for a in board.answers.values() for choice, label in a.offers.items()}
    again = [Button(label, f"ask-again:{prompt}:{choice}") for choice, label in offers.items()]
    pages = pager(f"ask-page:{prompt}", page, page + 1 < len(every))
    controls = [row for row in (buttons, again[:3], again[3:], *pages) if row]
    return Reply([embed], controls=controls, replaces=bool(table.interaction.message))
