"""Which answers `/rules` has, and the names that find them."""

from collections.abc import Collection
from functools import cache

from bot.books.books import Books
from rules.basics.glossary import catalogue, several
from rules.basics.names import Names
from rules.core.edition import Answer
from rules.editions import EDITIONS

# Other words for a topic, where the edition has it.
_WORDS = {
    "modes": "casual|mode",
    "potency": "potency",  # short for Blood Potency
    "experience": "xp",
    "surge": "blood surge",
    "rouse": "rouse check|check",
    "hunger": "hunger dice|slake|beast",
    "blood_pool": "blood|vitae|tally",
    "blush_of_life": "blush",
    "bane": "bane severity|weakness|affliction",
    "feeding": "feed|vessel",
    "frenzy": "fury|terror",
    "injuries": "injury|mortal blow",
    "rites": "ritual|ceremony|formula",
    "blood_magic": "ritual|thaumaturgy|necromancy",
    "powers": "power|discipline|disciplines",
    "gear": "weapon|armour|armor",
    "dice": "pool|roll|success|margin|total failure",
    "celerity": "extra action|extra actions",
    "health": "bruised|hurt|injured|wounded|mauled|crippled|wound|wounds",
    "virtues": "conscience|self-control|courage",
    "enlightenment": "path|instinct",
    "willpower": "wp",
    "teamwork": "assist",
    "on_mending": "mend|heal|healing",
    "on_waking": "wake",
    "on_rerolls": "keep|max crits|avoid messy",
    "on_criticals": "crit|critical win",
    "on_messy_criticals": "messy",
    "on_bestial_failures": "bestial",
    "on_attacks": "fight|combat|defence|defense|no defence",
    "on_conflicts": "initiative|stance",
    "on_hunts": "hunting|ground",
    "on_extended_tests": "goal",
    "weakness": "urge",
    "on_bonds": "bond|bonds|regnant|thrall|defy",
    "on_vaulderie": "vinculum|vinculi",
    "on_time": "turn|scene|night|session|clock",
    "on_ledger": "undo",
    "on_the_living": "mortal|ghoul",
    "merits": "merit|loresheet",
    "flaws": "flaw",
    "on_traits": "attribute|skill|ability|background|backgrounds|talents|knowledges|dots",
}
_CLANS = [row for edition in EDITIONS for row in catalogue(f"rules.{edition}", "clans")]
_ALIASES = [
    *((word, key) for key, words in _WORDS.items() for word in several(words)),
    *((word, row["id"]) for row in _CLANS for word in several(row["aliases"])),
    *((f"{row['name']}s", row["id"]) for row in catalogue("rules", "topics")),
]


def topics_at(books: Books) -> dict[str, Answer]:
    """The rules as this table plays them."""
    chronicle = books.table_for()
    return EDITIONS[chronicle.edition].topics(chronicle)


def topic_names(topics: Collection[str]) -> Names:
    return _names(tuple(topics))


@cache
def _names(topics: tuple[str, ...]) -> Names:
    return Names.of_ids(topics, {alias: key for alias, key in _ALIASES if key in topics})
