"""Which answers `/rules` has, and the names that find them."""

from collections.abc import Collection

from bot.books.books import Books
from rules.basics.names import Names
from rules.core.edition import Topic
from rules.editions import EDITIONS

_ALIASES = {
    "casual": "modes",
    "mode": "modes",
    "potency": "potency",  # short for Blood Potency
    "xp": "experience",
    "blood surge": "surge",
    "rouse check": "rouse",
    "hunger": "rouse",
}


def topics_at(books: Books) -> dict[str, Topic]:
    """The rules as this table plays them."""
    chronicle = books.table_for()
    return EDITIONS[chronicle.edition].topics(chronicle)


def topic_names(topics: Collection[str]) -> Names:
    return Names.of_ids(topics, {alias: key for alias, key in _ALIASES.items() if key in topics})
