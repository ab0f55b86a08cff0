"""What a session came to."""

from collections import Counter
from collections.abc import Mapping, Sequence

from rules.basics.language import listed, say, say_count
from rules.basics.text import capital

_TOTALS = ("rolls", "Rouse Checks", "Hunger gained", "blood spent", "feedings")
_MOMENTS = (
    *("criticals", "messy criticals", "bestial failures", "botches", "frenzies", "Compulsions"),
    *("kills", "Stains", "Humanity lost", "torpors"),
)


def recap_lines(
    deeds: Mapping[int, Counter[str]], names: Mapping[int, str], active: Sequence[str]
) -> list[str]:
    """Only the characters in `names` count, which leaves NPCs out."""
    tallies = {names[key]: tally for key, tally in deeds.items() if key in names}
    totals = sum(tallies.values(), Counter[str]())
    if not (active or any(totals[deed] for deed in (*_TOTALS, *_MOMENTS))):
        return [say("A quiet session: nothing was rolled or spent.")]
    lines = []
    if active:
        lines.append(
            say_count(
                "{count} character played: {names}.",
                "{count} characters played: {names}.",
                len(active),
                names=listed(active, most=20),
            )
        )
    lines.append(" · ".join(f"{capital(deed)}: {totals[deed]}" for deed in _TOTALS if totals[deed]))
    for deed in _MOMENTS:
        ranked = Counter({name: tally[deed] for name, tally in tallies.items() if tally[deed] > 0})
        doers = [f"{name} ({count})" if count > 1 else name for name, count in ranked.most_common()]
        if doers:
            lines.append(f"{capital(deed)}: {listed(doers, most=5)}")
    return lines
