"""One roll for everyone, gathered in one message."""

from discord import ButtonStyle

from bot import roster, suggest
from bot.controls import control, filled_in
from bot.embeds.boards import answer_lines
from bot.embeds.style import card, escape
from bot.options import Difficulty, Note, PoolText
from bot.replies import MOST_PICKED, Blank, Button, Form, Reply, dice_options, pager
from bot.slash import slash
from bot.store import characters, prompts
from bot.table import Table
from rules.actions import FollowUp, Roll
from rules.character import Character
from rules.events import Rolled
from rules.model import Model
from rules.pool import Pool
from rules.refusals import Mistake, Refusal

ANSWERS_PER_PAGE = 20
MOST_WITH_DICE = 8


class Answer(Model):
    roll: int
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
    result = table.gather_roll() or board.answers[character.id].result
    offers = {offer.choice: offer.label for offer in character.offers(roll)}
    board = board.but(
        answers=board.answers | {character.id: Answer(roll=roll, result=result, offers=offers)}
    )
    prompts.save(table.tx, table.chronicle.id, prompt, table.user, board)
    return await _board(
        table, prompt, board, list(board.answers).index(character.id) // ANSWERS_PER_PAGE
    )


async def _board(table: Table, prompt: int, board: Asked, page: int) -> Reply:
    pool, start = board.pool, page * ANSWERS_PER_PAGE
    seats = {seat.id: seat for seat in await characters.seats(table.tx, table.chronicle.id)}
    shown = [(seats[key], a) for key, a in board.answers.items() if key in seats][
        start : start + ANSWERS_PER_PAGE
    ]
    versus = (
        "Hidden difficulty"
        if board.hidden
        else f"Difficulty {pool.difficulty}" * bool(pool.difficulty)
    )
    lines = [" · ".join(filter(None, (f"**{escape(pool.text)}**", versus, escape(pool.note))))]
    for seat, answer in shown:
        sight = table.sight(npc=seat.player is None, private=False)
        lines += answer_lines(seat.name, answer.result, sight, dice=len(shown) <= MOST_WITH_DICE)

    buttons = [Button("Roll", f"ask:{prompt}", ButtonStyle.primary)]
    buttons += [Button(f"Roll + {extra}", f"ask:{prompt}:{extra}") for extra in board.extras]
    offers = {choice: label for a in board.answers.values() for choice, label in a.offers.items()}
    again = [Button(label, f"ask-again:{prompt}:{choice}") for choice, label in offers.items()]
    pages = pager(f"ask-page:{prompt}", page, len(board.answers) > start + ANSWERS_PER_PAGE)
    controls = [row for row in (buttons, again[:3], again[3:], *pages) if row]
    embed = card("The Storyteller calls for a roll", lines, "blood")
    return Reply([embed], controls=controls, replaces=bool(table.interaction.message))
