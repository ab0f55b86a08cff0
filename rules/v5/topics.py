"""Answers for `/rules`, drawn from the tables that the rules themselves use."""

from rules.core.chronicle import Chronicle, HouseRule
from rules.core.edition import Topic
from rules.v5.beast import frenzy
from rules.v5.blood import feeding
from rules.v5.powers import catalogue
from rules.v5.sheet import prices
from rules.v5.sheet.potency import BY_GENERATION, POTENCY

MODES = {
    "Casual": (
        "Blush, Superficial mending and waking are free.",
        "Powers, Surges, `/rouse` and Aggravated mends are rolled.",
        "Hunger stops at 5 and the power still works, with no frenzy test.",
    ),
    "Strict": (
        "Blush, Superficial mending and waking each cost a Rouse Check.",
        "Checks that would take Hunger past 5 lose their effect, and test Hunger frenzy.",
        "A failed waking check at Hunger 5 is torpor.",
    ),
}

HOUSE_RULES = {
    HouseRule.OVERFLOW_KEEPS_EFFECT: "in Strict the spend works and Hunger goes to 5; the frenzy "
    "test is still made",
    HouseRule.WILLPOWER_RESISTS_OVERFLOW: "the overflow test rolls Willpower + Humanity / 3",
    HouseRule.REROLL_EVERY_CHECK: "Blood Potency rerolls each failed check of a power",
    HouseRule.BLUSH_BY_HUMANITY: "the Blush is rerolled at Humanity 8, and free at 9 or 10",
}


def topics(chronicle: Chronicle) -> dict[str, Topic]:
    house = [
        f"House rule: {r} ({HOUSE_RULES[r]})." for r in HOUSE_RULES if r in chronicle.house_rules
    ]
    rows = list(enumerate(POTENCY))
    general = {
        "Rouse": Topic(
            (
                "One die. On 1 to 5, Hunger rises by 1. Willpower never rerolls it.",
                "Nobody can choose to Rouse at Hunger 5.",
                "Blood Potency rerolls one failed check of a power within its level.",
                f"This table plays {chronicle.mode}. {' '.join(MODES[chronicle.mode])}",
                *house,
            )
        ),
        "Surge": Topic(
            (
                "Add `+ surge` to an Attribute joined with a Skill, a Discipline or a second "
                "Attribute. Once a turn, below Hunger 5.",
                "The dice always count. The check comes last, after a reroll or Keep.",
            ),
            [("Potency", "Dice"), *((potency, f"+{row.surge_dice}") for potency, row in rows)],
        ),
        "Blood Potency": Topic(
            ("Bonus: dice added to powers. Reroll: the highest level whose check is rerolled.",),
            [
                ("BP", "Surge", "Mend", "Bonus", "Reroll", "Bane"),
                *((p, *row[:5]) for p, row in rows),
            ],
        ),
        "Generation": Topic(
            ("Generation bounds Blood Potency, and XP buys none past that.",),
            [
                ("Generation", "Potency"),
                ("14-16", 0),
                *((number, f"{low}-{high}") for number, (low, high) in BY_GENERATION.items()),
            ],
        ),
        "Feeding": Topic(
            [f"{name}: {source.slakes}" for name, source in feeding.SOURCES.items()],
            [("BP", "Animal", "Human", "Floor")]
            + [(p, r.animal_blood, -r.less_per_human, r.lowest_hunger) for p, r in rows],
        ),
        "Frenzy": Topic(
            (
                "Undamaged Willpower + Humanity / 3. Brujah lose their bane's dice against fury.",
                *(
                    f"{name}: {t.kind}, difficulty {t.difficulty}"
                    for name, t in frenzy.TRIGGERS.items()
                ),
            )
        ),
        "Experience": Topic(
            (
                *(
                    f"{what.title()}: new rating x {each}"
                    for what, each in prices.PER_NEW_DOT.items()
                ),
                "Discipline: new rating x 5 in clan, 6 for Caitiff, 7 otherwise",
                *(f"{what.title()}: {xp}" for what, xp in prices.FLAT.items()),
            )
        ),
    }
    return general | {name: Topic((power.numbers,)) for name, power in catalogue.powers().items()}
