"""The answers of `/rules` in V20, with their numbers drawn from the tables that the rules use."""

from functools import partial

from bot.help.merits import merit_topics
from bot.help.prose import RulesProse, read_prose
from bot.help.shared import (
    SHARED_PROSE,
    Topic,
    Topics,
    combine,
    difficulty_line,
    discipline_topics,
    gear_topics,
    house_rule_lines,
    hunting_grounds,
    manoeuvre_topics,
    passage_topics,
    power_lines,
    prose_topics,
    settings_topics,
    topic_for_each,
)
from bot.render.words import worded
from rules.model.chronicle import Chronicle
from rules.model.events import fact
from rules.shared.summaries import ETHICS, summary_of
from rules.text.language import name_of, say
from rules.v20 import catalogue, creation, house_rules, learning, xp
from rules.v20.house_rules import HOUSE_RULES
from rules.v20.hunting import GROUNDS
from rules.v20.sheet import GENERATIONS, HEALTH_LEVELS, V20Power
from rules.v20.traits import (
    CLAN_ROWS,
    GEAR,
    MANOEUVRES,
    PATH_VIRTUES,
    V20Clan,
    virtues_by_path,
    weakness_of,
)
from rules.v20.virtues import SUCCESSES_TO_OVERCOME, TRIGGERS

PROSE = read_prose("v20", RulesProse)

_DICE_TOPICS = ("dice", "on_difficulty", "on_botches", "specialty", "split_pool")
_HEALTH_TOPICS = ("health", "on_damage", "on_soak", "bashing", "lethal", "aggravated")
# The Disciplines whose dots count by themselves. Each has a passage of the same name.
_PASSIVE_DISCIPLINES = ("celerity", "potence", "fortitude")
_BACKGROUND_PASSAGES = {"herd": "hunt", "fame": "known_locally", "domain": "known_locally"}
# The rules give every Ability the sort "skill", but in V20 Skills are only a third of them.
_BOOK_TERMS = {"skill": "ability"}
# The house rules that a topic mentions while they are on.
_HOUSE_RULES_BY_TOPIC = {
    "on_mending": [house_rules.BOOK_HEALING, house_rules.AGGRAVATED_REST],
    "incapacitated": [house_rules.BOOK_HEALING],
    "aggravated": [house_rules.AGGRAVATED_REST],
    "blush_of_life": [house_rules.BLUSH_BY_HUMANITY],
    "on_waking": [house_rules.NIGHTLY_BLOOD, house_rules.AGGRAVATED_REST],
    "on_soak": [house_rules.ONES_SPARE_SOAK],
    "celerity": [house_rules.CELERITY_PAST_LIMIT],
}


def topics(chronicle: Chronicle) -> Topics:
    """Return every topic as this chronicle plays it, in the order that autocomplete offers them."""
    merits = merit_topics("v20", None)
    merits["on_boons"] = merits.pop("boon")  # the merit has the rule's name
    del merits["rituals"]  # the answer on rituals mentions this Background
    paths = {path: path for path in virtues_by_path()}
    paths["on_path_of_blood"] = paths.pop("path_of_blood")  # a path of Thaumaturgy has the name
    return combine(
        {"blood_pool": partial(_blood_pool, chronicle)},
        prose_topics(PROSE),
        {
            "generation": generation_chart,
            **passage_topics(PROSE, dict.fromkeys(_DICE_TOPICS, "dice")),
            **dict.fromkeys(_HEALTH_TOPICS, _health),
            "frenzy": _frenzy,
            "rotschreck": _frenzy,
            "experience": _experience,
            **_clan_topics(),
            "privation": _privation,
            "enlightenment": partial(_enlightenment, *virtues_by_path()),
            "blood_magic": _blood_magic,
        },
        prose_topics(SHARED_PROSE),
        _power_topics(),
        merits,
        passage_topics(PROSE, _BACKGROUND_PASSAGES),
        topic_for_each(_path, paths),
        gear_topics(GEAR),
        manoeuvre_topics(MANOEUVRES.values()),
        {"on_creation": _creation},
        {"on_hunts": partial(hunting_grounds, GROUNDS)},
        settings_topics(chronicle),
        topic_for_each(
            lambda rules: Topic(house_rule_lines(chronicle, rules)), _HOUSE_RULES_BY_TOPIC
        ),
    )


def generation_chart() -> Topic:
    """Tabulate each generation's Blood Pool, its limit in a turn and its trait maximum."""
    headings = say("Gen"), say("Pool"), say("/turn"), say("Trait")
    rows = [(say("{number:ordinal}", number=number), *row) for number, row in GENERATIONS.items()]
    return Topic(PROSE.passage("generation"), [headings, *rows])


def _power_topics() -> Topics:
    powers = catalogue.powers()
    return {
        **discipline_topics((power.school, power.level, power.id) for power in powers.values()),
        **topic_for_each(_power, powers),
        **passage_topics(PROSE, {key: key for key in _PASSIVE_DISCIPLINES}),
    }


def _clan_topics() -> Topics:
    """Return a topic for each clan, and lists of the clans, antitribu, offshoots and bloodlines."""
    rows_by_topic: dict[str, list[V20Clan]] = {}
    for row in CLAN_ROWS:
        rows_by_topic.setdefault(row.topic, []).append(row)
        rows_by_topic[row.id] = [row]
    return topic_for_each(lambda rows: Topic([_clan_line(row) for row in rows]), rows_by_topic)


def _clan_line(row: V20Clan) -> str:
    disciplines = ["/".join(map(name_of, choices)) for choices in row.disciplines]
    return say(
        "{clan:name}: {disciplines:and}. {weakness:meaning}",
        clan=row.id,
        disciplines=disciplines or [say("no Disciplines of their own")],
        weakness=weakness_of(row.id).id,
    )


def _blood_pool(chronicle: Chronicle) -> Topic:
    return Topic([*PROSE.passage("blood_pool"), *house_rule_lines(chronicle, HOUSE_RULES)])


def _health() -> Topic:
    rows = [(name_of(level), -dice) for level, dice in HEALTH_LEVELS[:-1]]
    return Topic(PROSE.passage("health"), [(say("Level"), say("Dice")), *rows])


def _frenzy() -> Topic:
    goal = say(
        "Overcoming it takes {count} successes, gathered over turns. "
        "One failed roll means that the vampire gives in.",
        count=SUCCESSES_TO_OVERCOME,
    )
    provocations = [row for row in TRIGGERS.values() if row.kind != "urge"]
    triggers = [difficulty_line(row.cause, row.difficulty) for row in provocations]
    return Topic([*PROSE.passage("resisting"), goal, *triggers])


def _experience() -> Topic:
    lines = [
        say("{what:name}, first dot: {xp} XP", what=_BOOK_TERMS.get(what, what), xp=price)
        for what, price in xp.FIRST_DOT.items()
    ]
    lines += [
        say(
            "{what:name}: {times} XP times the current rating",
            what=_BOOK_TERMS.get(what, what),
            times=times,
        )
        for what, times in xp.PER_PRESENT_DOT.items()
    ]
    ghouls = say(
        "A ghoul pays {new} XP for a new Discipline. Each later dot costs {own} XP times the "
        "current rating in clan, and {other} outside it.",
        new=xp.GHOULS_FIRST_DOT,
        own=xp.GHOULS_IN_CLAN,
        other=xp.GHOULS_OUT_OF_CLAN,
    )
    return Topic([*lines, *PROSE.passage("discipline_price"), ghouls])


def _privation() -> Topic:
    weaknesses = [weakness_of(row.id) for row in CLAN_ROWS]
    mounting = {weakness.clan: weakness.id for weakness in weaknesses if weakness.mounts}
    clans = [
        say("{clan:name}: {weakness:meaning}", clan=clan, weakness=weakness)
        for clan, weakness in mounting.items()
    ]
    return Topic([*PROSE.passage("privation"), *clans])


def _enlightenment(*paths: str) -> Topic:
    lines = PROSE.passage("enlightenment")
    for path in paths:
        own = virtues_by_path()[path]
        virtues = [other if other in own else usual for usual, other in PATH_VIRTUES.items()]
        lines.append(say("{path:name}: {virtues:names}", path=path, virtues=virtues))
    return Topic(lines)


def _path(path: str) -> Topic:
    return Topic([summary_of("v20", path + ETHICS), *_enlightenment(path).lines])


def _creation() -> Topic:
    start = creation.ORIGINS["vampire"]
    traits = say(
        "A vampire has {attributes} dots to add to Attributes, and {abilities} for Abilities.",
        attributes="/".join(map(str, start.attributes)),
        abilities="/".join(map(str, start.abilities)),
    )
    advantages = say(
        "Disciplines get {disciplines} dots, Backgrounds {backgrounds} and Virtues {virtues}. "
        "Then come {freebies} freebies.",
        disciplines=start.disciplines,
        backgrounds=start.backgrounds,
        virtues=creation.VIRTUE_DOTS,
        freebies=start.freebies,
    )
    return Topic([traits, advantages])


def _power(power: V20Power) -> Topic:
    costs = []
    if power.blood:
        costs.append(worded(fact("costs_blood", points=power.blood)))
    if power.willpower:
        costs.append(worded(fact("costs_willpower_points", points=power.willpower)))
    lines = power_lines(power.school, power.level, costs, power.pool.full_text)
    if power.asks:
        lines.append(say("Difficulty: {difficulty:name}", difficulty=power.asks))
    return Topic(lines)


def _blood_magic() -> Topic:
    price = say(
        "A new path costs {xp} XP. Each later dot costs {times} XP times the current rating.",
        xp=learning.NEW_PATH,
        times=learning.PER_PATH_DOT,
    )
    return Topic([*PROSE.passage("blood_magic"), price])
