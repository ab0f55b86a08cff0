"""Looking things up: the odds, and the rules as this table plays them."""

from collections.abc import Iterable
from contextlib import suppress

from bot import roster, suggest
from bot.options import Difficulty, PoolText, Word
from bot.replies import Reply
from bot.slash import slash
from bot.table import Table
from bot.views.reference import no_odds_embed, odds_embed, topic_embed
from rules.basics.names import Names
from rules.basics.refusals import Forbidden, TurnFull
from rules.core.actions import Roll
from rules.core.edition import Topic
from rules.core.resolve import rehearse
from rules.editions import EDITIONS
from rules.reading.pool_text import split_power

MODES = "Strict and Casual"


@slash("odds", pool=suggest.pool_or_power, surge=suggest.word("surge"))
async def odds(
    table: Table,
    pool: PoolText,
    difficulty: Difficulty | None = None,
    surge: Word = "",
    character: Word | None = None,
) -> Reply:
    """The exact chances of a roll. Nothing is rolled, and only you see it.

    Args:
        pool: Like dex + athletics vs 3, or 7, or a V5 power that you have learned
        difficulty: Successes needed (V5), or the number to reach (V20)
        surge: V5: the Attribute to Surge
    """
    found = await roster.find_or_stand_in(table, character, pool)
    found = found.but(turn=found.turn_at(table.now))
    power, pool = split_power(pool, found, suggest.known_powers(found))
    action, scene = (
        Roll(pool=pool, power=power, difficulty=difficulty, surge=surge),
        table.scene(found),
    )
    try:
        with suppress(TurnFull):  # the odds hold for the next turn
            rehearse(action, found, scene)
    except Forbidden as refusal:
        return Reply([no_odds_embed(refusal.reason)], private=True)
    rows = EDITIONS[found.edition].odds(action, found, scene.chronicle)
    return Reply([odds_embed(rows)], private=True)


def _topics(table: Table) -> dict[str, Topic]:
    chronicle = table.scene(roster.stand_in(table)).chronicle
    edition = EDITIONS[chronicle.edition]
    modes = [
        f"{mode}{' (this table)' if mode == chronicle.mode else ''}: {' '.join(lines)}"
        for mode, lines in edition.modes.items()
    ]
    house = [
        f"{rule}: {'on' if rule in chronicle.house_rules else 'off'}. When on, {what}."
        for rule, what in edition.house_rules.items()
    ]
    return {MODES: Topic(modes), "House rules": Topic(house)} | edition.topics(chronicle)


def _names(topics: Iterable[str]) -> Names:
    short = {"casual": MODES, "mode": MODES, "potency": "Blood Potency", "xp": "Experience"}
    short |= {"blood surge": "Surge", "rouse check": "Rouse", "hunger": "Rouse"}
    every = list(topics)
    return Names(every, {alias: name for alias, name in short.items() if name in every})


async def _suggest_topics(table: Table, typed: str) -> Iterable[str]:
    return _names(_topics(table)).suggest(typed)


@slash("rules", topic=_suggest_topics)
async def rules(table: Table, topic: Word) -> Reply:
    """A short answer on a rule or a power, as this chronicle plays it.

    Args:
        topic: Like Rouse, Generation or the name of a power
    """
    topics = _topics(table)
    name = _names(topics).find(topic, "topic", "Start typing, and the list shows what there is.")
    return Reply([topic_embed(name, topics[name])], private=True)
