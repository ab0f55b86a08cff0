"""The answers of `/rules` that every edition gives in the same way."""

from collections.abc import Iterable, Mapping, Sequence

from rules.basics.language import name_of, phrase, say
from rules.core.chronicles.chronicle import Chronicle
from rules.core.edition import Topic
from rules.table.topics_in_words import TERMS


def in_full(sentences: Sequence[str]) -> str:
    return " ".join(map(say, sentences))


def house_rules_on(chronicle: Chronicle, house_rules: Mapping[str, str], *only: str) -> list[str]:
    return [
        say("House rule: {rule:name}. {meaning}", rule=rule, meaning=say(meaning))
        for rule, meaning in house_rules.items()
        if rule in chronicle.house_rules and (rule in only or not only)
    ]


def in_words(terms: Mapping[str, Sequence[str]]) -> dict[str, Topic]:
    return {key: Topic([say(line) for line in lines]) for key, lines in terms.items()}


def amended(topics: dict[str, Topic], more: Mapping[str, Sequence[str]]) -> dict[str, Topic]:
    """With further lines under some of them, such as what this table does differently."""
    longer = {key: topics[key]._replace(lines=[*topics[key].lines, *more[key]]) for key in more}
    return topics | longer


def disciplines(powers: Iterable[tuple[str, int, str]]) -> dict[str, Topic]:
    """A topic for each Discipline, from each power's Discipline, level and id."""
    levels: dict[str, dict[int, list[str]]] = {}
    for discipline, level, power in sorted(powers):
        levels.setdefault(discipline, {}).setdefault(level, []).append(name_of(power))
    line = phrase("Level {level}: {powers:all}")
    return {
        discipline: Topic([say(line, level=n, powers=names) for n, names in each.items()])
        for discipline, each in levels.items()
    }


def table_topics(
    chronicle: Chronicle, modes: Mapping[str, Sequence[str]], house_rules: Mapping[str, str]
) -> dict[str, Topic]:
    ways, switches = [], {}
    for mode, sentences in modes.items():
        line = phrase("{mode:name}: {meaning}")
        if mode == chronicle.mode:
            line = phrase("{mode:name} (this table): {meaning}")
        ways.append(say(line, mode=mode, meaning=in_full(sentences)))
    for rule, meaning in house_rules.items():
        line = phrase("{rule:name}: off. {meaning}")
        if rule in chronicle.house_rules:
            line = phrase("{rule:name}: on. {meaning}")
        switches[rule] = say(line, rule=rule, meaning=say(meaning))
    return {
        "modes": Topic(ways),
        "house_rules": Topic(list(switches.values())),
        **in_words(TERMS),
        **{rule: Topic([line]) for rule, line in switches.items()},
    }
