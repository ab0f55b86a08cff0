"""Answers for `/rules`, drawn from the tables that the rules themselves use."""

from functools import partial

from rules.basics.language import labelled, listed, name_of, say
from rules.core.chronicles.chronicle import Chronicle
from rules.core.edition import Topic
from rules.table.topics import amended, disciplines, house_rules_on, in_full, in_words, table_topics
from rules.v5 import house_rules
from rules.v5.beast.frenzy import TRIGGERS
from rules.v5.blood.feeding import SOURCES
from rules.v5.blood.resonance import DISCIPLINES_OF
from rules.v5.house_rules import HOUSE_RULES, MODES
from rules.v5.sheet import catalogue, lineage, prices
from rules.v5.sheet.potency import BY_GENERATION, POTENCY
from rules.v5.sheet.traits import CLANS, TRAITS
from rules.v5.topics_in_words import TERMS


def topics(chronicle: Chronicle) -> dict[str, Topic]:
    powers = catalogue.powers().values()
    answers = {
        "rouse": _rouse(chronicle),
        **in_words(TERMS),
        "surge": _surge(),
        "potency": _potency(),
        "generation": _generation(),
        "feeding": _feeding(),
        "frenzy": _frenzy(),
        "experience": _experience(),
        "rites": _rites(),
        "bane": _banes(),
        **table_topics(chronicle, MODES, HOUSE_RULES),
        **disciplines(
            (p.discipline, p.level, p.id) for p in powers if p.discipline in TRAITS.standard
        ),
        **{clan: _clan(clan) for clan in CLANS.disciplines},
        **{key: Topic([power.numbers]) for key, power in catalogue.powers().items()},
    }
    return amended(answers, _at_this_table(chronicle))


def _at_this_table(chronicle: Chronicle) -> dict[str, list[str]]:
    """What the mode and the house rules add to the answers that they bear on."""
    mode, on = chronicle.mode, partial(house_rules_on, chronicle, HOUSE_RULES)
    plays = say("This table plays {mode:name}. {meaning}", mode=mode, meaning=in_full(MODES[mode]))
    upkeep, *_ = MODES[mode]
    costs = say("This table plays {mode:name}. {meaning}", mode=mode, meaning=say(upkeep))
    return {
        "on_mending": [costs],
        "blush_of_life": [costs, *on(house_rules.BLUSH_BY_HUMANITY)],
        "on_waking": [plays],
        "on_overflow": [
            plays,
            *on(house_rules.OVERFLOW_KEEPS_EFFECT, house_rules.WILLPOWER_RESISTS_OVERFLOW),
        ],
        "powers": on(house_rules.REROLL_EVERY_CHECK),
        "on_the_living": on(house_rules.GHOULS_FIRST_DOT_IS_FREE),
        "resonance": [
            labelled(name_of(humour), listed(map(name_of, helped)))
            for humour, helped in DISCIPLINES_OF.items()
        ],
    }


def _rouse(chronicle: Chronicle) -> Topic:
    mode = chronicle.mode
    return Topic(
        [
            say("One die. On 1 to 5, Hunger rises by 1. Willpower never rerolls it."),
            say("Nobody can choose to Rouse at Hunger 5."),
            say("Blood Potency rerolls one failed check of a power within its level."),
            say("This table plays {mode:name}. {meaning}", mode=mode, meaning=in_full(MODES[mode])),
            *house_rules_on(chronicle, HOUSE_RULES),
        ]
    )


def _surge() -> Topic:
    lines = [
        say(
            "Add `+ surge` to an Attribute joined with a Skill, a Discipline or a second "
            "Attribute. Once a turn, below Hunger 5."
        ),
        say("The dice always count. The check comes last, after a reroll or Keep."),
    ]
    rows = [(potency, f"+{row.surge_dice}") for potency, row in enumerate(POTENCY)]
    return Topic(lines, [(say("Potency"), say("Dice")), *rows])


def _potency() -> Topic:
    line = say("Bonus: dice added to powers. Reroll: the highest level whose check is rerolled.")
    heading = say("BP"), say("Surge"), say("Mend"), say("Bonus"), say("Reroll"), say("Bane")
    return Topic([line], [heading, *((potency, *row[:5]) for potency, row in enumerate(POTENCY))])


def _generation() -> Topic:
    rows = [(generation, f"{low}-{high}") for generation, (low, high) in BY_GENERATION.items()]
    return Topic(
        [say("Generation bounds Blood Potency, and XP buys none past that.")],
        [(say("Generation"), say("Potency")), ("14-16", 0), *rows],
    )


def _feeding() -> Topic:
    shares = {"full": say("full"), "half": say("half"), "none": say("none")}
    rows = [
        (potency, shares[row.animal_blood], -row.less_per_human, row.lowest_hunger)
        for potency, row in enumerate(POTENCY)
    ]
    return Topic(
        [labelled(name_of(key), source.slakes) for key, source in SOURCES.items()],
        [(say("BP"), say("Animal"), say("Human"), say("Floor")), *rows],
    )


def _frenzy() -> Topic:
    pool = say("Undamaged Willpower + Humanity / 3. Brujah lose their bane's dice against fury.")
    triggers = [
        say("{cause:name}: {kind:name}, difficulty {difficulty}", **trigger._asdict())
        for trigger in TRIGGERS.values()
    ]
    return Topic([pool, *triggers])


def _experience() -> Topic:
    by_dot = prices.PER_NEW_DOT.items()
    return Topic(
        [
            *(say("{what:name}: new rating x {times}", what=what, times=n) for what, n in by_dot),
            say("Discipline: new rating x 5 in clan, 6 for Caitiff, 7 otherwise"),
            *(labelled(name_of(what), xp) for what, xp in prices.FLAT.items()),
        ]
    )


def _rites() -> Topic:
    return Topic(
        [
            say("A ritual rolls Intelligence + Blood Sorcery, at its level + 1."),
            say("A ceremony rolls Resolve + Oblivion, at its level + 1."),
            say("A formula is distilled by a method: Athanor Corporis, Calcinatio or Fixatio."),
            say("Each is learned and used by its name, as a power is, and costs its level x 3 XP."),
        ]
    )


def _banes() -> Topic:
    lines = [
        say("Each clan's topic gives its bane. Bane Severity goes by Blood Potency."),
        say("On a sheet, `bane=variant` takes the clan's variant, and `bane=gangrel` borrows one."),
    ]
    rows = [(potency, row.bane) for potency, row in enumerate(POTENCY)]
    return Topic(lines, [(say("Potency"), say("Bane")), *rows])


def _clan(clan: str) -> Topic:
    own = CLANS.disciplines[clan]
    lines = [say("Any Discipline costs its new rating x 6.")]
    if own:
        lines = [say("Disciplines: {disciplines:names}.", disciplines=own)]
    if clan not in lineage.bane_ids():
        return Topic([*lines, say("There is no bane, unless the sheet borrows one.")])
    lines.append(say("Bane: {bane:meaning}", bane=lineage.described(clan)))
    lines.append(say("Variant: {bane:meaning}", bane=lineage.described(lineage.variant_of(clan))))
    return Topic(lines)
