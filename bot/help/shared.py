"""What an answer of `/rules` is, and the answers that both editions build in the same way."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from bot.help.prose import RulesProse, read_prose
from bot.render.words import worded
from rules.editions import EDITIONS
from rules.model.chronicle import Chronicle
from rules.model.events import fact
from rules.model.gear import Armoury, Gear, Manoeuvre
from rules.text.language import labelled, name_of, phrase, say, say_count

SHARED_PROSE = read_prose("shared", RulesProse)

T = TypeVar("T")


class Topic(NamedTuple):
    """An answer of `/rules`: its translated lines, and any table, with the headings first."""

    lines: Sequence[str]
    table: Sequence[Sequence[object]] = ()


# The function that writes each topic, by id. There are hundreds, so only the one that is asked
# for is written.
Topics = dict[str, Callable[[], Topic]]


def combine(*groups: Topics) -> Topics:
    """Merge groups of topics. Where several have one id, the later lines go under the earlier."""
    combined: Topics = {}
    for group in groups:
        for key, write in group.items():
            if key in combined:
                combined[key] = partial(_join, combined[key], write)
            else:
                combined[key] = write
    return combined


def topic_for_each(write: Callable[[T], Topic], subjects: Mapping[str, T]) -> Topics:
    """Return a topic for each id, which is written by calling `write` with its subject."""
    return {key: partial(write, subject) for key, subject in subjects.items()}


def prose_topics(prose: RulesProse) -> Topics:
    """Return a topic for each of a file's answers."""
    return topic_for_each(lambda key: Topic(prose.answer(key)), {key: key for key in prose.answers})


def passage_topics(prose: RulesProse, passages: Mapping[str, str]) -> Topics:
    """Return a topic for each id, which shows the passage that is named beside it."""
    return topic_for_each(lambda name: Topic(prose.passage(name)), passages)


def discipline_topics(powers: Iterable[tuple[str, int, str]]) -> Topics:
    """Return a topic for each Discipline, given each power's Discipline, level and id."""
    disciplines: dict[str, dict[int, list[str]]] = {}
    for discipline, level, power in sorted(powers):
        disciplines.setdefault(discipline, {}).setdefault(level, []).append(power)
    return topic_for_each(_discipline, disciplines)


def gear_topics(armoury: Armoury) -> Topics:
    """Return a topic for each weapon and each kind of armour, and one that lists them."""
    return {
        "gear": partial(topic_list, armoury.rows),
        **{key: partial(_gear, armoury, key) for key in armoury.rows},
    }


def manoeuvre_topics(manoeuvres: Collection[Manoeuvre]) -> Topics:
    """Return a topic that lists the ways to attack, and one that lists the kinds of cover."""
    rows_by_topic = {
        "on_manoeuvres": [row for row in manoeuvres if row.sort != "cover"],
        "on_cover": [row for row in manoeuvres if row.sort == "cover"],
    }
    return topic_for_each(lambda rows: Topic([_manoeuvre_line(row) for row in rows]), rows_by_topic)


def power_lines(school: str, level: int, costs: Sequence[str], pool: str) -> list[str]:
    """Say where a power belongs, what it costs and what it rolls."""
    return [
        say("{school:name}, level {level}", school=school, level=level),
        say("It costs {costs:and}.", costs=costs) if costs else say("It costs nothing to use."),
        say("It rolls {pool}.", pool=pool) if pool else "",
    ]


def settings_topics(chronicle: Chronicle) -> Topics:
    """Return the topics on the modes, the switches and the house rules, as they are set here."""
    house_rules = EDITIONS[chronicle.edition].house_rules
    return {
        "modes": partial(_modes, chronicle),
        "locked_sheets": lambda: Topic([worded(fact("locked_sheets_when_on"))]),
        "plain_text": lambda: Topic([worded(fact("plain_text_when_on"))]),
        "house_rules": partial(_house_rule_states, chronicle, *house_rules),
        **{rule: partial(_house_rule_states, chronicle, rule) for rule in house_rules},
    }


def house_rule_lines(chronicle: Chronicle, rules: Iterable[str]) -> list[str]:
    """Return a line for each of these house rules that the chronicle has switched on."""
    switched_on = chronicle.house_rules.intersection(rules)
    return [
        say("House rule: {rule:name}. {meaning}", rule=rule, meaning=say(meaning))
        for rule, meaning in EDITIONS[chronicle.edition].house_rules.items()
        if rule in switched_on
    ]


def topic_list(keys: Iterable[str]) -> Topic:
    """Name some topics, so that the reader can look one up."""
    return Topic(
        [say("Look up any of these with `/rules`: {names:all}.", names=map(name_of, keys))]
    )


def hunting_grounds(difficulties: Mapping[str, int]) -> Topic:
    """List each hunting ground with its difficulty."""
    return Topic([difficulty_line(ground, number) for ground, number in difficulties.items()])


def difficulty_line(cause: str, difficulty: int) -> str:
    return say("{cause:name}: difficulty {difficulty}", cause=cause, difficulty=difficulty)


def paragraph(sentences: Iterable[str]) -> str:
    """Translate sentences, and join them into one line."""
    return " ".join(map(say, sentences))


def _join(write_first: Callable[[], Topic], write_more: Callable[[], Topic]) -> Topic:
    first, more = write_first(), write_more()
    return Topic([*first.lines, *more.lines], first.table or more.table)


def _manoeuvre_line(row: Manoeuvre) -> str:
    changes = {
        phrase("dice {amount}"): row.dice,
        phrase("difficulty {amount}"): row.difficulty,
        phrase("damage dice {amount}"): row.damage_dice,
        phrase("successes {amount}"): row.successes,
    }
    amounts = {change: f"{number:+}" for change, number in changes.items() if number}
    parts = [say(change, amount=amount) for change, amount in amounts.items()]
    return labelled(name_of(row.id), ", ".join(parts))


def _gear(armoury: Armoury, key: str) -> Topic:
    gear, row = armoury[key], armoury.rows[key]
    if gear.sort == "weapon":
        return Topic([_weapon_line(gear, is_flat=row.flat)])
    lines = [worded(fact("gear_protects", gear=key, rating=gear.rating))]
    if row.against_bullets is not None:
        lines.append(say("Against bullets it gives armour {rating}.", rating=row.against_bullets))
    if dice := row.dexterity_dice - row.penalty:
        rolls = say("{pools:or} rolls", pools=[name_of("dexterity")])
        amount = f"{dice:+}"
        change = say_count("{amount} die.", "{amount} dice.", abs(dice), amount=amount)
        lines.append(labelled(rolls, change))
    return Topic(lines)


def _weapon_line(weapon: Gear, *, is_flat: bool) -> str:
    key, rating, pool = weapon.id, weapon.rating, weapon.pool
    if weapon.harm is None:
        return worded(fact("gear_deals_blunt", gear=key, rating=rating, pool=pool))
    line = worded(fact("gear_deals", gear=key, rating=rating, pool=pool, harm=weapon.harm))
    return " ".join([line, say("The margin adds nothing to that.")]) if is_flat else line


def _discipline(powers_by_level: Mapping[int, list[str]]) -> Topic:
    return Topic(
        [
            say("Level {level}: {powers:all}", level=level, powers=map(name_of, powers))
            for level, powers in powers_by_level.items()
        ]
    )


def _modes(chronicle: Chronicle) -> Topic:
    lines = []
    for mode, sentences in EDITIONS[chronicle.edition].modes.items():
        meaning = paragraph(sentences)
        if mode == chronicle.mode:
            lines.append(say("{mode:name} (this table): {meaning}", mode=mode, meaning=meaning))
        else:
            lines.append(labelled(name_of(mode), meaning))
    return Topic(lines)


def _house_rule_states(chronicle: Chronicle, *rules: str) -> Topic:
    lines = []
    for rule in rules:
        meaning = say(EDITIONS[chronicle.edition].house_rules[rule])
        if rule in chronicle.house_rules:
            lines.append(say("{rule:name}: on. {meaning}", rule=rule, meaning=meaning))
        else:
            lines.append(say("{rule:name}: off. {meaning}", rule=rule, meaning=meaning))
    return Topic(lines)
