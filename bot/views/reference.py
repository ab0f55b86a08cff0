"""Odds and rules, to look up."""

from collections.abc import Iterable

from discord import Embed

from bot.books import roster
from bot.books.books import Books
from bot.views.chronicle import switch_state
from bot.views.style import add_section, card, escape, grid
from rules.basics.language import say
from rules.basics.names import Names
from rules.basics.text import bullets
from rules.core.edition import Odds, Topic
from rules.editions import EDITIONS

BAR = 10
MODES = "Strict and Casual"


def topics_at(books: Books) -> dict[str, Topic]:
    """The rules as this table plays them."""
    chronicle = books.scene(roster.stand_in(books)).chronicle
    edition = EDITIONS[chronicle.edition]
    modes = []
    for mode, lines in edition.modes.items():
        name = say("{mode} (this table)", mode=mode) if mode == chronicle.mode else mode
        modes.append(f"{name}: {' '.join(lines)}")
    house = [
        say(
            "{state}. When on, {effect}.",
            state=switch_state(rule, on=rule in chronicle.house_rules),
            effect=effect,
        )
        for rule, effect in edition.house_rules.items()
    ]
    return {MODES: Topic(modes), "House rules": Topic(house)} | edition.topics(chronicle)


def topic_names(topics: Iterable[str]) -> Names:
    short = {"casual": MODES, "mode": MODES, "potency": "Blood Potency", "xp": "Experience"}
    short |= {"blood surge": "Surge", "rouse check": "Rouse", "hunger": "Rouse"}
    every = list(topics)
    return Names(every, {alias: name for alias, name in short.items() if name in every})


def topic_embed(name: str, topic: Topic) -> Embed:
    return card(
        name,
        [
            *map(escape, bullets(topic.lines) if len(topic.lines) > 1 else topic.lines),
            grid(topic.table) if topic.table else "",
        ],
        "blood",
    )


def odds_embed(rows: list[Odds]) -> Embed:
    embed = card(say("Odds"), tone="blood")
    for heading, chances in rows:
        lines = [
            f"{_bar(chance)} **{_percent(chance)}** {name}" for name, chance in chances.items()
        ]
        add_section(embed, heading, lines or [say("Nothing is left to chance.")])
    return embed


def no_odds_embed(reason: str) -> Embed:
    return card(say("Odds"), [say("That roll would be refused."), escape(reason)], "bad")


def _bar(chance: float) -> str:
    filled = round(chance * BAR)
    return f"`{'█' * filled}{'░' * (BAR - filled)}`"


def _percent(chance: float) -> str:
    """Rounding never makes the possible look impossible, or certain."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{chance:.1%}"
