"""A Storyteller's call for one roll from everyone."""

from bot.services import group_rolls, rights, roster
from bot.services.context import Context
from bot.store import prompts
from rules.model.actions import Roll
from rules.model.base import Model
from rules.model.character import Character
from rules.model.events import Audience, fact
from rules.model.offers import Offer
from rules.model.pool import Pool
from rules.shared.group_rolls import Participant
from rules.text.language import say
from rules.text.refusals import Mistake, Refusal


class CalledRoll(Participant):
    left: tuple[Offer, ...] = ()  # of its offers, so that the board need not load everyone


class Call(Model):
    """The roll that was called for, and each character's answer so far."""

    pool: Pool
    hidden: bool
    extras: tuple[str, ...]  # what a player may add: a Surge, or Willpower
    answers: dict[int, CalledRoll]  # by character
    night: int = 0
    conflict: int | None = None  # that it was asked in


def make(context: Context, roll: Roll, *, hidden: bool) -> Call:
    """Start a call for a roll, and store it under this command's id."""
    rights.require_storyteller(context, say("Only a Storyteller can call for a roll."))
    anyone = context.edition.character(name="Anyone")
    asked = context.edition.read_roll(roll, anyone)
    if asked.hunger is not None or asked.surge or asked.willpower:
        raise Mistake(
            say(
                "Give only the pool. Hunger comes from each sheet, and each player chooses "
                "whether to Surge or spend Willpower."
            )
        )
    call = Call(
        pool=asked,
        hidden=hidden,
        extras=tuple(word for word in anyone.POOL_WORDS if _allows(context, asked, word, anyone)),
        answers={},
        night=context.chronicle.night,
        conflict=context.chronicle.conflict_in(context.channel),
    )
    prompts.save(context.tx, context.chronicle.id, context.command_id, context.actor.id, call)
    if hidden:  # with a private first answer, nobody else can open the command and read it
        remark = fact("it_is_the_usual")
        if asked.difficulty:
            remark = fact("difficulty_is", difficulty=asked.difficulty)
        context.announce("difficulty_hidden", remark, audience=Audience.OWNER)
    return call


async def load(context: Context, prompt: int) -> Call:
    return await prompts.get(context.tx, context.chronicle.id, prompt, Call)


async def answer(context: Context, prompt: int, extra: str) -> tuple[Call, Character]:
    """Make the called roll for the actor's character, who may answer only once."""
    call = await load(context, prompt)
    group_rolls.require_open(context, call.night, call.conflict)
    character = await roster.find(context, None)
    if character.id in call.answers:
        raise Mistake(
            say(
                "{name} has already rolled. To roll for another character, switch with "
                "`/character use`.",
                name=character.name,
            )
        )
    roll = _roll(call.pool, extra).but(hidden_difficulty=call.hidden)
    rolled = await group_rolls.roll(context, CalledRoll(character=character.id, roll=roll))
    return await _record(context, prompt, call, rolled), character


async def answerer(context: Context, call: Call) -> Character:
    """Return the actor's character, or refuse if they have not rolled yet."""
    character = await roster.find(context, None)
    if character.id not in call.answers:
        raise Mistake(say("{name} has not rolled yet. Press Roll first.", name=character.name))
    return character


async def follow_up(
    context: Context,
    prompt: int,
    call: Call,
    answer: CalledRoll,
    choice: str,
    dice: tuple[int, ...],
) -> Call:
    return await _record(
        context, prompt, call, await group_rolls.follow_up(context, answer, choice, dice)
    )


def _roll(pool: Pool, extra: str) -> Roll:
    text = f"{pool.text} + {extra}" if extra else pool.text
    return Roll(pool=text, difficulty=pool.difficulty, note=pool.note)


def _allows(context: Context, pool: Pool, extra: str, anyone: Character) -> bool:
    try:
        context.edition.read_roll(_roll(pool, extra), anyone)
    except Refusal:
        return False
    return True


async def _record(context: Context, prompt: int, call: Call, answer: CalledRoll) -> Call:
    offers = answer.offers(await roster.anyone(context, answer.character))
    call = call.but(answers=call.answers | {answer.character: answer.but(left=offers)})
    prompts.save(context.tx, context.chronicle.id, prompt, context.actor.id, call)
    return call
