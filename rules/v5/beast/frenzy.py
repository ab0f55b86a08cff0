"""Resisting the Beast. These tests take no Hunger dice and no Willpower reroll."""

from rules.core.actions import Frenzy
from rules.core.chronicle import HouseRule
from rules.core.events import Rolled
from rules.core.play import Play
from rules.core.pool import Part
from rules.table.beast import Trigger, read_trigger
from rules.v5.dice.hand import CRITICAL, Hand
from rules.v5.sheet.character import V5Character

OVERFLOW_DIFFICULTY = 4
USUAL_DIFFICULTY = 3

TRIGGERS = {
    "Friend killed": Trigger("fury", 2),
    "Physical provocation": Trigger("fury", 2),
    "Insulted by an inferior": Trigger("fury", 2),
    "Public humiliation": Trigger("fury", 2),
    "Lover or Touchstone hurt": Trigger("fury", 3),
    "Lover or Touchstone killed": Trigger("fury", 4),
    "Smell or sight of blood at Hunger 4+": Trigger("hunger", 2),
    "Taste of blood at Hunger 4+": Trigger("hunger", 3),
    "Failed check at Hunger 5": Trigger("hunger", 4),
    "Bonfire": Trigger("terror", 2),
    "Being burned": Trigger("terror", 2),
    "Burning building": Trigger("terror", 3),
    "Filtered sunlight": Trigger("terror", 3),
    "Direct sunlight": Trigger("terror", 4),
}


def resist(play: Play[V5Character], action: Frenzy) -> None:
    character = play.character
    kind, difficulty, cause = read_trigger(action, character, TRIGGERS, USUAL_DIFFICULTY)
    parts = _will_and_humanity(character)
    if kind == "fury" and character.clan == "Brujah":
        parts.append(("Brujah bane", -character.blood.bane))
    if kind == "terror" and character.compulsion == "Delusion":
        parts.append(("Delusion", -2))
    _test(play, kind, parts, difficulty, cause)


def resist_overflow(play: Play[V5Character]) -> None:
    character = play.character
    if character.frenzy:  # there is nothing left to resist
        return
    house_rules = play.house_rule(HouseRule.WILLPOWER_RESISTS_OVERFLOW)
    parts = [(trait, character.rating(trait)) for trait in ("Composure", "Resolve")]
    if house_rules:
        parts = _will_and_humanity(character)
    _test(play, "hunger", parts, OVERFLOW_DIFFICULTY, "Hunger would pass 5", house_rules)


def _will_and_humanity(character: V5Character) -> list[Part]:
    return [
        ("Willpower", character.willpower.undamaged),
        ("⅓ Humanity", character.humanity // 3),
    ]


def _test(
    play: Play[V5Character],
    kind: str,
    parts: list[Part],
    difficulty: int,
    cause: str,
    house_rules: tuple[str, ...] = (),
) -> None:
    dice = play.roll(max(1, sum(dice for _, dice in parts)))
    hand = Hand.of(dice)
    outcome = hand.against(difficulty)
    if not outcome.wins:
        play.change(frenzy=kind)
        text = "The Beast has control until the scene ends."
    else:
        text = "No turn is lost." if outcome is CRITICAL else "Holding it down takes a turn."
    test = Rolled(
        title=f"{kind.capitalize()} frenzy" + (" resisted" if outcome.wins else "!"),
        tone=outcome.tone if outcome.wins else "dire",
        subject=cause,
        parts=tuple(parts),
        dice=dice,
        successes=hand.successes,
        difficulty=difficulty,
        margin=hand.successes - difficulty,
        text=(text,),
        shifts=play.shifts(),
        house_rules=house_rules,
        deeds={"frenzies": int(not outcome.wins)},
    )
    play.tell(test)
