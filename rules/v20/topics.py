"""Answers for `/rules`, drawn from the tables that the rules themselves use."""

from rules.basics.text import ordinal
from rules.core.chronicle import Chronicle, HouseRule
from rules.core.edition import Topic
from rules.v20 import prices, virtues
from rules.v20.character import HEALTH_LEVELS
from rules.v20.generation import GENERATIONS

MODES = {
    "Casual": (
        "V20 blood works the same in both modes.",
        "Players may `/undo` what rolled no dice.",
    ),
    "Strict": ("V20 blood works the same in both modes.", "Only a Storyteller may `/undo`."),
}

HOUSE_RULES = {
    HouseRule.BLUSH_BY_HUMANITY: "the Blush costs 8 - Humanity in blood",
    HouseRule.CELERITY_PAST_LIMIT: "extra actions stay outside the turn's tally",
    HouseRule.BOOK_HEALING: "blood mends several levels a turn, even while Incapacitated",
    HouseRule.NIGHTLY_BLOOD: "waking costs a point, outside the tally",
}

CHART = Topic(
    (
        "The Blood Pool, the most spent in a turn, and the highest rating.",
        "Player characters are 8th to 13th generation. An NPC may use any row.",
        "The 14th and 15th rows repeat the 13th+ baseline, and leave out thin-blood Flaws.",
    ),
    [("Gen", "Pool", "/turn", "Trait"), *((ordinal(g), *r) for g, r in GENERATIONS.items())],
)


def topics(chronicle: Chronicle) -> dict[str, Topic]:
    house = [
        f"House rule: {r} ({HOUSE_RULES[r]})." for r in HOUSE_RULES if r in chronicle.house_rules
    ]
    return {
        "Blood Pool": Topic(
            (
                "Every spend draws on one pool and one tally a turn, both set by generation.",
                "A boost is a point a dot for the scene, up to one above the trait maximum.",
                "A mend is a point for a bashing or lethal level, and takes the turn.",
                "An extra Celerity action is a point. So is the Blush of Life.",
                "Nobody spends while Incapacitated, unconscious or in torpor.",
                *house,
            )
        ),
        "Generation": CHART,
        "Dice": Topic(
            (
                "Each die that reaches the difficulty is a success, and each 1 cancels one.",
                "A 1 with no die reaching the difficulty is a botch.",
                "A specialty at 4 dots counts each 10 twice. `+ wp` adds a sure success.",
            )
        ),
        "Health": Topic(
            (
                "Stamina + Fortitude soaks bashing and lethal. Fortitude alone soaks aggravated.",
                "Vampires halve what bashing is left, rounding down.",
            ),
            [("Level", "Dice"), *((level, -dice) for level, dice in HEALTH_LEVELS[:-1])],
        ),
        "Frenzy": Topic(
            (
                "Roll Self-Control, or Courage against Rötschreck.",
                f"Gather {virtues.TO_OVERCOME} successes over turns. One failed roll gives in.",
                *(f"{name}: difficulty {t.difficulty}" for name, t in virtues.TRIGGERS.items()),
            )
        ),
        "Experience": Topic(
            (
                *(f"New {what}: {xp}" for what, xp in prices.FIRST_DOT.items()),
                *(f"{what.title()}: rating x {n}" for what, n in prices.PER_PRESENT_DOT.items()),
                "Discipline: rating x 5 in clan, 6 for Caitiff, 7 otherwise",
            )
        ),
    }
