"""A Storyteller's call for one roll from everyone."""

from bot.books import rights, roster
from bot.books.books import Books
from bot.store.tables import prompts
from rules.basics.language import say
from rules.basics.model import Model
from rules.basics.refusals import Mistake, Refusal
from rules.core.actions import FollowUp, Roll
from rules.core.character import Character
from rules.core.events import Audience, Rolled, RouseCheck, fact
from rules.core.offers import Offer
from rules.core.pool import Pool


class Answer(Model):
    roll: int
    first: tuple[RouseCheck, ...] = ()  # the checks that came before the roll
    result: Rolled
    offers: tuple[Offer, ...]  # those that were left


class Call(Model):
    pool: Pool
    hidden: bool
    extras: tuple[str, ...]  # what a player may add: a Surge, or Willpower
    answers: dict[int, Answer]  # by character
    night: int = 0
    conflict: int | None = None  # that it was asked in


def make(books: Books, roll: Roll, *, hidden: bool) -> Call:
    """It is kept under the id of this occasion."""
    rights.require_storyteller(books, say("Only a Storyteller can call for a roll."))
    anyone = books.edition.character(name="Anyone")
    asked = books.edition.read_roll(roll, anyone)
    if asked.hunger is not None or asked.surge or asked.willpower:
        raise Mistake(
            say("Hunger, Surges and Willpower are each player's own. Give only the pool.")
        )
    call = Call(
        pool=asked,
        hidden=hidden,
        extras=tuple(word for word in anyone.POOL_WORDS if _allows(books, asked, word, anyone)),
        answers={},
        night=books.chronicle.night,
        conflict=books.chronicle.conflict_in(books.channel),
    )
    prompts.save(books.tx, books.chronicle.id, books.occasion, books.actor.id, call)
    if hidden:  # with a private first answer, nobody else can open the command and read it
        told = fact("it_is_the_usual")
        if asked.difficulty:
            told = fact("difficulty_is", difficulty=asked.difficulty)
        books.announce("difficulty_hidden", told, audience=Audience.OWNER)
    return call


async def load(books: Books, prompt: int) -> Call:
    return await prompts.get(books.tx, books.chronicle.id, prompt, Call)


async def answer(books: Books, prompt: int, extra: str) -> tuple[Call, Character]:
    call = await load(books, prompt)
    if call.conflict not in (None, books.chronicle.conflict_in(books.channel)):
        raise Mistake(say("That call was made in a conflict that is over, so it has expired."))
    if call.conflict is None and call.night != books.chronicle.night:
        raise Mistake(say("That call was made on an earlier night, so it has expired."))
    character = await roster.find(books, None)
    if character.id in call.answers:
        raise Mistake(
            say(
                "{name} has rolled. `/character use` switches to someone else.", name=character.name
            )
        )
    character = books.act(character, _roll(call.pool, extra).but(hidden_difficulty=call.hidden))
    return _record(books, prompt, call, character, books.occasion), character


async def answerer(books: Books, call: Call) -> Character:
    """The actor's character, who must have answered."""
    character = await roster.find(books, None)
    if character.id not in call.answers:
        raise Mistake(say("{name} has not rolled yet. Press Roll first.", name=character.name))
    return character


def follow_up(
    books: Books, prompt: int, call: Call, character: Character, action: FollowUp
) -> Call:
    return _record(books, prompt, call, books.act(character, action), action.roll)


def _roll(pool: Pool, extra: str) -> Roll:
    text = f"{pool.text} + {extra}" if extra else pool.text
    return Roll(pool=text, difficulty=pool.difficulty, note=pool.note)


def _allows(books: Books, pool: Pool, extra: str, anyone: Character) -> bool:
    try:
        books.edition.read_roll(_roll(pool, extra), anyone)
    except Refusal:
        return False
    return True


def _record(books: Books, prompt: int, call: Call, character: Character, roll: int) -> Call:
    earlier, rolls = call.answers.get(character.id), books.action_rolls(character)
    answer = Answer(
        roll=roll,
        first=earlier.first if earlier else books.checks_before_roll(character),
        result=rolls[0] if rolls else call.answers[character.id].result,
        offers=tuple(character.offers(roll)),
    )
    call = call.but(answers=call.answers | {character.id: answer})
    prompts.save(books.tx, books.chronicle.id, prompt, books.actor.id, call)
    return call
