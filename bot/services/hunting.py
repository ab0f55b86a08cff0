"""A hunt, from the first question to the one drink."""

from contextlib import suppress
from typing import NamedTuple

from bot.services import coterie, feeding, group_rolls, npcs, rights, roster
from bot.services.context import Context
from bot.services.settings import require_same_language
from bot.store import ledger, prompts, records
from bot.store.ledger import Entry
from bot.store.records import Record
from rules.model.actions import Feed
from rules.model.character import Character
from rules.model.events import Note
from rules.model.hunting import Drink, Plan, wins
from rules.shared.group_rolls import Participant
from rules.text.common_refusals import EARLIER_NIGHT
from rules.text.language import phrase, say, say_count
from rules.text.refusals import Forbidden, Mistake, Refusal


class Hunt(Record):
    """A character's latest hunt. It is stored under their id, so that no win can be saved up."""

    SORT = "hunt"
    plan: Plan
    share: Participant
    night: int
    number: int  # of their hunts that night
    place: int | None = None  # whose readers saw it
    found: Note | None = None
    drinks: tuple[Drink, ...] = ()
    drank_in: int = 0  # the ledger's entry

    @property
    def has_fed(self) -> bool:
        return bool(self.drank_in)


class Meals(Record):
    """The feedings with no hunt of a character's latest night, kept under their id."""

    SORT = "meals"
    night: int
    entries: tuple[int, ...]  # in the ledger


class HuntBoard(NamedTuple):
    hunt: Hunt
    hunter: Character


class HuntQuestion(NamedTuple):
    """What the bot must know before it can roll. With no `ways`, it is the ground."""

    prompt: int
    hunter: Character
    ways: list[str]


async def begin(
    context: Context, hunter: Character, plan: Plan, prompt: int
) -> HuntBoard | HuntQuestion:
    """Roll a hunt, or return the question that must be answered first.

    An NPC hunts in secret, since the price of each drink would reveal part of the sheet.
    """
    hunting = context.edition.hunting
    rights.require_may_act(context, hunter)
    if not hunter.is_vampire:
        raise Mistake(say("{name} is no vampire, and has no need to hunt.", name=hunter.name))
    hunter = context.advance_to_this_scene(hunter)
    number = await _next_number(context, hunter)
    ways = hunting.ways(hunter, plan)
    roll = None if ways else hunting.roll(hunter, plan)
    if roll is None or not roll.difficulty:
        prompts.save(context.tx, context.chronicle.id, prompt, context.actor.id, plan)
        return HuntQuestion(prompt, hunter, ways)
    roll = roll.but(secret=hunter.is_npc, subject="hunt")
    share = await group_rolls.roll(context, Participant(character=hunter.id, roll=roll))
    hunt = Hunt(
        id=hunter.id,
        character=hunter.id,
        plan=plan,
        share=share,
        night=hunter.now.night,
        number=number,
        place=context.place,
    )
    return await _save(context, hunt)


async def answer(context: Context, prompt: int, **answers: str) -> HuntBoard | HuntQuestion:
    plan = await prompts.get(context.tx, context.chronicle.id, prompt, Plan)
    require_same_language(context, prompt)
    hunter = await roster.by_id(context, plan.character)
    result = await begin(context, hunter, plan.but(**answers), prompt)
    if isinstance(result, HuntBoard):
        prompts.delete(context.tx, context.chronicle.id, prompt)
    return result


async def follow_up(
    context: Context, key: int, roll: int, choice: str, dice: tuple[int, ...]
) -> HuntBoard:
    hunt, _ = await load(context, key, roll)
    return await _save(
        context, hunt.but(share=await group_rolls.follow_up(context, hunt.share, choice, dice))
    )


def drink_of(board: HuntBoard, amount: int) -> Drink:
    """Return the hunt's drink of this amount, or refuse if it can no longer be taken."""
    hunt, hunter = board
    if hunt.has_fed:
        raise Mistake(say("{name} has fed from that hunt already.", name=hunter.name))
    if hunt.night != hunter.now.night:
        raise Mistake(say(EARLIER_NIGHT))
    drink = next((drink for drink in hunt.drinks if drink.feed.amount == amount), None)
    if drink is None:
        raise Mistake(say("That drink is no longer on offer."))
    return drink


async def feed(context: Context, hunt: Hunt, drink: Drink) -> tuple[HuntBoard, feeding.Fed]:
    """Drink from a hunt's prey. This keeps the roll, so any Surge's check comes first."""
    await group_rolls.keep(context, hunt.share)
    hunter = await roster.anyone(context, hunt.id)
    fed = feeding.feed(context, hunter, drink.feed.but(secret=hunter.is_npc))
    return await _save(context, hunt.but(drank_in=fed.entry)), fed


async def feed_named(context: Context, name: str | None, action: Feed) -> feeding.Fed:
    """Feed a character, or each member of a group whose drink leaves nothing to ask about."""
    members = await roster.one_or_group(context, name)

    async def feed(member: Character) -> feeding.Fed:
        if len(members) > 1 and context.edition.hunting.meal(member, action).tolls:
            reason = say(
                "{name} has feeding restrictions, so feed them separately from the group.",
                name=member.name,
            )
            raise Mistake(reason)
        return await feed_outright(context, member, action)

    meals = await npcs.for_each(context, members, feed)
    remarks = [remark for meal in meals for remark in meal.remarks]
    return meals[0]._replace(
        remarks=[each for at, each in enumerate(remarks) if each not in remarks[:at]]
    )


async def feed_outright(context: Context, character: Character, action: Feed) -> feeding.Fed:
    """Feed without a hunt's button. It uses up a hunt won tonight, or else counts as a hunt."""
    rights.require_may_act(context, character, conscious=False)
    character = context.advance_to_this_scene(character)
    action = await coterie.with_shared_herd(context, character, action)
    hunt = await records.get(context.tx, context.chronicle.id, Hunt, character.id)
    if hunt and hunt.drinks and hunt.night == character.now.night:
        fed = feeding.feed(context, character, action)
        await _save(context, hunt.but(drank_in=fed.entry))
        return fed
    if context.is_storyteller or context.chronicle.joining.hunts_a_night is None:
        return feeding.feed(context, character, action)
    await _next_number(context, character)
    fed = feeding.feed(context, character, action)
    entries = (*await _meals_tonight(context, character), fed.entry)
    meals = Meals(
        id=character.id, character=character.id, night=character.now.night, entries=entries
    )
    records.save(context.tx, context.chronicle.id, meals)
    return fed


async def reopen(context: Context, undone: Entry) -> HuntBoard | None:
    """Offer a hunt's drinks again if the undone entry was its drink, and return its board."""
    hunt = await records.get(context.tx, context.chronicle.id, Hunt, undone.character or 0)
    if hunt is None or hunt.drank_in != undone.id:
        return None
    return await _save(context, hunt.but(drank_in=0))


async def _meals_tonight(context: Context, character: Character) -> list[int]:
    """Return the entries of tonight's feedings with no hunt, less any that were undone."""
    meals = await records.get(context.tx, context.chronicle.id, Meals, character.id)
    entries = meals.entries if meals and meals.night == character.now.night else ()
    return [entry for entry in entries if not await ledger.is_undone(context.tx, entry)]


async def _next_number(context: Context, hunter: Character) -> int:
    """Return the number of tonight's next hunt, or refuse it. An NPC has no limit.

    A failed hunt counts toward the chronicle's limit, and so does a feeding with no hunt.
    """
    last = await records.get(context.tx, context.chronicle.id, Hunt, hunter.id)
    made = last.number if last and last.night == hunter.now.night else 0
    most = context.chronicle.joining.hunts_a_night
    if most and not hunter.is_npc and made + len(await _meals_tonight(context, hunter)) >= most:
        reason = say_count(
            "This chronicle allows {count} hunt a night, and {name} has none left.",
            "This chronicle allows {count} hunts a night, and {name} has none left.",
            most,
            name=hunter.name,
        )
        counts = say("Feeding without a hunt also counts.")
        raise Forbidden(reason, counts, title=say("No more hunts tonight"))
    return made + 1


async def load(context: Context, key: int, roll: int) -> HuntBoard:
    """Return the hunt that a button names, if the user may play its hunter."""
    hunter = await roster.by_id(context, key)
    hunt = await records.get(context.tx, context.chronicle.id, Hunt, key)
    if hunt is None or hunt.share.roll_id != roll:
        reason = phrase("That hunt is over, because {name} has hunted since.")
        raise Mistake(say(reason, name=hunter.name))
    return HuntBoard(hunt, hunter)


async def _save(context: Context, hunt: Hunt) -> HuntBoard:
    """Save a hunt and return its board. The prey is rolled once, when the roll first wins."""
    hunting = context.edition.hunting
    drinks = []
    if wins(hunt.share.result) and not hunt.has_fed:
        found = hunt.found or _catch(context, await roster.anyone(context, hunt.id), hunt.plan)
        hunt = hunt.but(found=found)
        drinks = hunting.drinks(await roster.anyone(context, hunt.id), hunt.plan, found)
    hunt = hunt.but(drinks=drinks)
    records.save(context.tx, context.chronicle.id, hunt)
    return HuntBoard(hunt, await roster.anyone(context, hunt.id))


def _catch(context: Context, hunter: Character, plan: Plan) -> Note:
    hunting = context.edition.hunting
    found = hunting.catch(hunter, plan, context.dice)
    context.report_sheetless(found, secret=hunter.is_npc, name=hunter.name)
    if test := hunting.temptation(hunter):
        with suppress(Refusal):  # the dice have fallen, so the hunt stands without it
            context.act(hunter, test.but(secret=hunter.is_npc))
    return found
