"""A hunt's one message, and what is asked after a feeding."""

from functools import partial

from discord import ButtonStyle

from bot.render.addresses import Address
from bot.render.group_rolls import answer_lines
from bot.render.replies import Button, Controls, Menu, Reply, Screen
from bot.render.rolls import SURGE_CHECK_WAITS, after_a_win, offer_row, reroll_price
from bot.render.style import card, escape, notice
from bot.render.words import text_of, title_of, worded
from bot.services.context import Context
from bot.services.feeding import Fed
from bot.services.hunting import Hunt, HuntBoard, HuntQuestion
from rules.editions import EDITIONS
from rules.model.audience import Whose
from rules.model.hunting import Drink, Toll, wins
from rules.text.language import name_of, phrase, say, say_count

_TROUBLE = {
    "messy": phrase(
        "The Beast joins in. The Storyteller may add a death, a Stain or a Masquerade breach."
    ),
    "bestial": phrase("The hunt finds no blood, and the Beast stirs."),
    "botch": phrase("The hunt finds no blood, and brings trouble."),
}
# Most tolls are named for when they are due. One named for a bane or a flaw has to say when.
_IF_IT_APPLIES = phrase("{source:name}: if that applies to this drink, press its button below.")
_WHEN_TO_PAY = {
    "ventrue_bane": phrase(
        "If this was not your preferred prey, press the **{source:name}** button below."
    ),
    "prey_exclusion": phrase(
        "If this was your excluded prey, press the **{source:name}** button below."
    ),
}


class HuntNow(Address, name="hunt-now"):
    character: int


class HuntGround(Address, name="hunt-ground"):
    prompt: int
    ground: str


class HuntWay(Address, name="hunt-way"):
    prompt: int


class HuntChoice(Address, name="hunt-again"):
    character: int
    roll: int
    choice: str


class HuntFeed(Address, name="hunt-feed"):
    character: int
    roll: int
    amount: int
    confirmed: int = 0  # 1 once the hunter has been asked about a kill


class HuntShow(Address, name="hunt-show"):
    character: int
    roll: int


class PayToll(Address, name="toll"):
    prompt: int
    toll: str


def question_board(question: HuntQuestion) -> Reply:
    prompt, hunter, ways = question
    controls: Controls
    if ways:
        title = say("How does {name} hunt?", name=hunter.name)
        text = say("Put a predator type on the sheet to skip this question.")
        if own := hunter.value_of("predator"):
            reason = phrase(
                "I know no hunting pool for {predator:quoted}. Pick the nearest type, or give "
                "`/hunt` a `pool`."
            )
            text = say(reason, predator=own)
        options = [(way, name_of(way)) for way in ways]
        controls = [Menu(say("Predator type"), HuntWay(prompt), options)]
    else:
        title = say("Where does {name} hunt?", name=hunter.name)
        text = say("The number on each button is that ground's difficulty.")
        label = phrase("{ground:name} vs {difficulty}")  # short, so that all fit on a phone
        buttons = [
            Button(say(label, ground=ground, difficulty=difficulty), HuntGround(prompt, ground))
            for ground, difficulty in EDITIONS[hunter.edition].hunting.grounds_for(hunter).items()
        ]
        controls = [buttons[:3], buttons[3:]]
    return Reply([notice(title, text, tone="blood")], hunter.is_npc, controls, alone=True)


def hunt_board(context: Context, screen: Screen, board: HuntBoard) -> Reply:
    """Draw a hunt. An NPC's board is private, so it hides nothing."""
    hunt, hunter = board
    participant = hunt.share
    won = wins(participant.result)
    ground = hunt.plan.ground
    lines = answer_lines(
        hunter.name, Whose(), participant.result, screen.art, dice=True, first=participant.first
    )
    lines += _outcome_lines(hunt)
    if any(offer.choice == "keep" for offer in participant.offers(hunter)):
        lines.append(
            say(
                "The Blood Surge's Rouse Check is rolled just before you drink. Where a Feed "
                "button shows two numbers, you end at the first if the check passes, or the second "
                "if it fails."
            )
            if hunt.drinks
            else say(SURGE_CHECK_WAITS)
        )
    title = say("Hunt: {ground:name}", ground=ground) if ground else say("Hunt")

    feeds = [_feed_button(hunt, drink) for drink in hunt.drinks]
    offers = [each for each in participant.offers(hunter) if not (feeds and each.choice == "keep")]
    offers = after_a_win(offers) if won else offers
    lines += reroll_price(offers)
    again = offer_row(offers, partial(HuntChoice, hunter.id, participant.roll_id), npc=False)
    return Reply(
        [card(title, lines, "blood" if won else "bad")],
        private=hunter.is_npc,
        controls=[feeds, *again] if feeds else again,
        alone=True,
        shows=[
            *context.action_rolls(),
            *(report.event for report in context.reports if report.event == hunt.found),
        ],
    )


def ask_before_killing(context: Context, reply: Reply, kill: Button, back: Address) -> Reply:
    """Add the question that comes before a kill to a panel or a hunt, in place of its buttons."""
    warning = say(context.edition.hunting.kill_warning)
    reply.embeds.append(notice(say("Are you sure?"), warning, tone="dire"))
    reply.controls = [[Button(say("Cancel"), back), kill._replace(style=ButtonStyle.danger)]]
    return reply


def kill_question(context: Context, screen: Screen, board: HuntBoard, drink: Drink) -> Reply:
    """Draw a hunt that asks whether to take a drink that kills."""
    hunt = board.hunt
    kill, back = _feed_button(hunt, drink, confirmed=True), HuntShow(hunt.id, hunt.share.roll_id)
    return ask_before_killing(context, hunt_board(context, screen, board), kill, back)


def after_a_meal(fed: Fed) -> Reply:
    """Draw a feeding's restrictions and tolls. The reply is empty if there are none."""
    lines = [escape(worded(remark)) for remark in fed.remarks]
    lines += [say(_WHEN_TO_PAY.get(toll.id, _IF_IT_APPLIES), source=toll.id) for toll in fed.tolls]
    if not lines:
        return Reply()
    buttons = _toll_buttons(fed)
    embed = card(say("Feeding restrictions") if fed.tolls else say("Effects of this drink"), lines)
    return Reply([embed], fed.private, [buttons] if buttons else ())


def _toll_buttons(fed: Fed) -> list[Button]:
    return [Button(_toll_label(toll), PayToll(fed.prompt, toll.id)) for toll in fed.tolls]


def _toll_label(toll: Toll) -> str:
    if toll.effect == "stains":
        return say_count(
            "{source:name}: {count} Stain",
            "{source:name}: {count} Stains",
            toll.amount,
            source=toll.id,
        )
    if toll.effect == "willpower":
        return say("{source:name}: {amount} Willpower", source=toll.id, amount=toll.amount)
    return say("{source:name}: lose {amount} blood", source=toll.id, amount=toll.amount)


def _outcome_lines(hunt: Hunt) -> list[str]:
    result, found = hunt.share.result, hunt.found
    trouble = _TROUBLE.get(result.outcome if result else "")
    if found is None or not wins(result):
        return [say(trouble) if trouble else say("The hunt finds no prey.")]
    dice = " ".join(f"🎲 {die}" for die in found.dice)
    rolled = say("(rolled {dice})", dice=dice) if dice else ""
    lines = [say(trouble) if trouble else "", f"**{escape(title_of(found))}** {rolled}".strip()]
    lines += map(escape, text_of(found))
    if not (hunt.drinks or hunt.has_fed):
        lines.append(say("There is no room for more blood."))
    return lines


def _feed_button(hunt: Hunt, drink: Drink, *, confirmed: bool = False) -> Button:
    label = " · ".join(map(worded, (drink.label, *drink.costs)))
    address = HuntFeed(hunt.id, hunt.share.roll_id, drink.feed.amount or 1, int(confirmed))
    if drink.kills:
        return Button(label, address, ButtonStyle.danger)
    return Button(label, address, ButtonStyle.secondary if drink.harms else ButtonStyle.primary)
