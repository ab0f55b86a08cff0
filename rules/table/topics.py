"""The answers of `/rules` that every edition gives in the same way."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from rules.basics.language import labelled, name_of, phrase, say
from rules.core.chronicles.chronicle import Chronicle
from rules.core.edition import Answer, Topic
from rules.core.events import fact

T = TypeVar("T")


def each_of(word: Callable[[T], Topic], subjects: Mapping[str, T]) -> dict[str, Answer]:
    return {key: partial(word, subject) for key, subject in subjects.items()}


def in_full(sentences: Sequence[str]) -> str:
    return " ".join(map(say, sentences))


def house_rules_on(chronicle: Chronicle, house_rules: Mapping[str, str], *only: str) -> list[str]:
    return [
        say("House rule: {rule:name}. {meaning}", rule=rule, meaning=say(meaning))
        for rule, meaning in house_rules.items()
        if rule in chronicle.house_rules and (rule in only or not only)
    ]


def in_words(terms: Mapping[str, Sequence[str]]) -> dict[str, Answer]:
    return each_of(lambda lines: Topic([say(line) for line in lines]), terms)


def amended(answers: dict[str, Answer], more: Mapping[str, Answer]) -> dict[str, Answer]:
    """With more of them. An id that has an answer already gets the further lines under it."""
    both = {key: partial(_joined, answers[key], more[key]) for key in more if key in answers}
    return {**answers, **more, **both}


def _joined(first: Answer, further: Answer) -> Topic:
    topic = first()
    return topic._replace(lines=[*topic.lines, *further().lines])


def hunting_grounds(difficulties: Mapping[str, int]) -> Topic:
    line = phrase("{cause:name}: difficulty {difficulty}")
    return Topic([say(line, cause=key, difficulty=n) for key, n in difficulties.items()])


def disciplines(powers: Iterable[tuple[str, int, str]]) -> dict[str, Answer]:
    """A topic for each Discipline, from each power's Discipline, level and id."""
    levels: dict[str, dict[int, list[str]]] = {}
    for discipline, level, power in sorted(powers):
        levels.setdefault(discipline, {}).setdefault(level, []).append(power)
    return each_of(_discipline, levels)


def _discipline(levels: Mapping[int, list[str]]) -> Topic:
    line = phrase("Level {level}: {powers:all}")
    return Topic([say(line, level=n, powers=map(name_of, ids)) for n, ids in levels.items()])


def table_topics(
    chronicle: Chronicle, modes: Mapping[str, Sequence[str]], house_rules: Mapping[str, str]
) -> dict[str, Answer]:
    def way(mode: str) -> str:
        meaning = in_full(modes[mode])
        if mode == chronicle.mode:
            return say("{mode:name} (this table): {meaning}", mode=mode, meaning=meaning)
        return labelled(name_of(mode), meaning)

    def switch(rule: str) -> str:
        line = phrase("{rule:name}: off. {meaning}")
        if rule in chronicle.house_rules:
            line = phrase("{rule:name}: on. {meaning}")
        return say(line, rule=rule, meaning=say(house_rules[rule]))

    def switches(*rules: str) -> Topic:
        return Topic([switch(rule) for rule in rules])

    return {
        "modes": lambda: Topic([way(mode) for mode in modes]),
        **each_of(
            lambda meaning: Topic([fact(meaning)]),
            {"locked_sheets": "locked_sheets_when_on", "plain_text": "plain_text_when_on"},
        ),
        "house_rules": partial(switches, *house_rules),
        **{rule: partial(switches, rule) for rule in house_rules},
    }
