"""The replies of `/rules` and `/odds`."""

from discord import Embed

from bot.help.shared import Topic, Topics
from bot.help.topics import explained, related_to
from bot.render import addresses
from bot.render.replies import Button, Reply
from bot.render.style import add_section, card, escape, grid
from bot.render.words import worded
from rules.model.chronicle import Chronicle
from rules.model.edition import Odds
from rules.text.language import name_of, phrase, say
from rules.text.typed import bullets

_BAR_WIDTH = 10
_MOST_RELATED = 4
_OUTCOME_LABELS = {
    "win": phrase("Success"),
    "critical": phrase("Critical win"),
    "messy": phrase("Messy critical"),
    "bestial": phrase("Bestial failure"),
    "win_rerolling": phrase("Success with Willpower reroll"),
    "hunger_rises": phrase("Hunger rises"),
    "complete": phrase("Complete success (3+)"),
    "phenomenal": phrase("Phenomenal success (5+)"),
    "botch": phrase("Botch"),
}


def topic_reply(chronicle: Chronicle, topics: Topics, key: str, *also_asked: str) -> Reply:
    """Answer on one topic, with a button for each that was also asked about or is related."""
    answer = explained(chronicle, key, topics[key]())
    others = [each for each in dict.fromkeys([*also_asked, *related_to(key)]) if each in topics]
    buttons = [Button(name_of(each), addresses.RulesAnswer(each)) for each in others]
    controls = [buttons[:_MOST_RELATED]] if buttons else []
    return Reply([topic_embed(key, answer)], private=True, controls=controls)


def topic_embed(key: str, topic: Topic) -> Embed:
    """Show an answer under its topic's name, with bullets if it has several lines."""
    lines = bullets(topic.lines) if len(topic.lines) > 1 else topic.lines
    table = grid(topic.table) if topic.table else ""
    return card(name_of(key), [*map(escape, lines), table], "blood")


def odds_embed(rows: list[Odds]) -> Embed:
    """Show a section for each way of making a roll, with a bar for each outcome."""
    embed = card(say("Odds"), tone="blood")
    for heading, chances, remarks in rows:
        lines = [
            f"{_bar(chance)} **{_percent(chance)}** {say(_OUTCOME_LABELS[key])}"
            for key, chance in chances.items()
        ]
        lines += map(worded, remarks)
        add_section(embed, worded(heading), lines or [say("Nothing is left to chance.")])
    return embed


def no_odds_embed(reason: str) -> Embed:
    """Show why a roll has no odds: the rules would refuse it."""
    return card(say("Odds"), [say("That roll would be refused."), escape(reason)], "bad")


def _bar(chance: float) -> str:
    filled = round(chance * _BAR_WIDTH)
    return f"`{'█' * filled}{'░' * (_BAR_WIDTH - filled)}`"


def _percent(chance: float) -> str:
    """Write a chance as a percentage, never rounding an uncertain one to 0% or 100%."""
    sign = ""
    if 0 < chance < 0.0005:
        sign, chance = "<", 0.001
    elif 0.9995 <= chance < 1 - 1e-12:
        sign, chance = ">", 0.999
    whole, tenths = f"{chance * 100:.1f}".split(".")
    return sign + say("{whole}.{tenths}%", whole=whole, tenths=tenths)
