"""The answers of `/rules` that every edition gives in the same way."""

from collections.abc import Mapping, Sequence

from rules.basics.language import phrase, say
from rules.core.chronicle import Chronicle
from rules.core.edition import Topic


def in_full(sentences: Sequence[str]) -> str:
    return " ".join(map(say, sentences))


def house_rules_on(chronicle: Chronicle, house_rules: Mapping[str, str]) -> list[str]:
    return [
        say("House rule: {rule:name}. {meaning}", rule=rule, meaning=say(meaning))
        for rule, meaning in house_rules.items()
        if rule in chronicle.house_rules
    ]


def table_topics(
    chronicle: Chronicle, modes: Mapping[str, Sequence[str]], house_rules: Mapping[str, str]
) -> dict[str, Topic]:
    ways, switches = [], []
    for mode, sentences in modes.items():
        line = phrase("{mode:name}: {meaning}")
        if mode == chronicle.mode:
            line = phrase("{mode:name} (this table): {meaning}")
        ways.append(say(line, mode=mode, meaning=in_full(sentences)))
    for rule, meaning in house_rules.items():
        line = phrase("{rule:name}: off. {meaning}")
        if rule in chronicle.house_rules:
            line = phrase("{rule:name}: on. {meaning}")
        switches.append(say(line, rule=rule, meaning=say(meaning)))
    return {"modes": Topic(ways), "house_rules": Topic(switches)}
