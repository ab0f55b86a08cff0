"""Each command or button that a reply suggests does what the reply says.

A new sentence of advice fails here until a situation provokes it and follows it.
"""

from importlib import import_module
from pkgutil import iter_modules

from tests.guards import situations
from tests.guards.advice import Table, advice_in_source, read_command
from tests.guards.situations import SITUATIONS

for module in iter_modules(situations.__path__):
    import_module(f"{situations.__name__}.{module.name}")


def is_no_reply(advice):
    """The demo's welcome, and what the host reads in a terminal. Their commands need only exist."""
    return "demo" in advice.file.with_suffix("").parts or "Tell your servers" in advice.sentence


async def test_all_advice_is_followed_and_works(game):
    taken, failures = set(), []
    for play, edition, hands in SITUATIONS:
        table = Table(game, hands, taken)
        try:
            if edition:
                await table.begin(edition)
            await play(table)
        except Exception as error:  # one failure must not hide the rest
            failures.append(f"{play.__name__}, {edition}, {hands}: {type(error).__name__}: {error}")

    found = list(advice_in_source())
    assert found
    for advice in found:
        if is_no_reply(advice):
            if advice.suggests.startswith("/"):
                read_command(game.player, advice.suggests)
        elif not advice.is_among(taken):
            failures.append(f"No situation follows {advice}")
    assert not failures, "\n".join(failures)
