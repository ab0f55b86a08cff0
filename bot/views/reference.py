"""Odds and rules, to look up."""

from discord import Embed

from bot.views.style import add_section, card, escape, grid
from rules.basics.text import bullets
from rules.core.edition import Odds, Topic

BAR = 10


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
    embed = card("Odds", tone="blood")
    for heading, chances in rows:
        lines = [
            f"{_bar(chance)} **{_percent(chance)}** {name}" for name, chance in chances.items()
        ]
        add_section(embed, heading, lines or ["Nothing is left to chance."])
    return embed


def no_odds_embed(reason: str) -> Embed:
    return card("Odds", ["That roll would be refused.", escape(reason)], "bad")


def _bar(chance: float) -> str:
    filled = round(chance * BAR)
    return f"`{'█' * filled}{'░' * (BAR - filled)}`"


def _percent(chance: float) -> str:
    """Rounding never makes the possible look impossible, or certain."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{chance:.1%}"
