"""What a session came to: its totals, and the recap that is made of them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.services.context import Context
from bot.store import ledger, statistics
from bot.store.statistics import Deeds, Scope, Sight
from bot.store.transactions import Read
from rules.model.events import Audience, Fact, fact
from rules.shared.recap import MOMENTS, TOTALS
from rules.text.language import say
from rules.text.refusals import Mistake


@dataclass
class SessionTotals:
    """A session's totals. A session can be a year long, so they are read outside the lock."""

    sight: Sight | None  # with none, deeds are not counted
    last_entry: int  # of the ledger, that these include
    played: set[int] = field(default_factory=set)
    active: set[int] = field(default_factory=set)  # used by their players, if only to wake
    xp_awarded: dict[int, int] = field(default_factory=dict)
    deeds: Deeds = field(default_factory=dict)

    @classmethod
    async def read(cls, context: Context, sight: Sight | None = None) -> "SessionTotals":
        """Count the present session. Others run meanwhile, so find characters afterwards."""
        chronicle, database = context.chronicle, context.tx.database
        totals = cls(sight, database.last_entry)
        scope = Scope(chronicle.id, session=chronicle.session)
        await context.unlocked(lambda: totals._count(database.read_apart, scope))
        if context.chronicle.session != chronicle.session:
            raise Mistake(say("Session {session} has ended already.", session=chronicle.session))
        await totals.catch_up(context)
        return totals

    async def catch_up(self, context: Context) -> None:
        """Count again each character who has a ledger entry newer than these totals."""
        tx, chronicle = context.tx, context.chronicle
        entries = await ledger.written_since(tx, chronicle.id, self.last_entry)
        self.last_entry = tx.database.last_entry
        if changed := {entry.character for entry in entries if entry.character}:
            for character in changed:
                self.xp_awarded.pop(character, None)
                self.deeds.pop(character, None)
            await self._count(tx.read, Scope(chronicle.id, changed, chronicle.session))

    async def _count(self, read: Read, scope: Scope) -> None:
        self.played |= await statistics.played(read, scope)
        self.active |= await statistics.active(read, scope)
        self.xp_awarded |= await statistics.xp_awarded(read, scope)
        if self.sight:
            self.deeds |= await statistics.deeds(read, scope, self.sight, list(Audience))


def recap(
    deeds: Mapping[int, Counter[str]], names: Mapping[int, str], active: Sequence[str]
) -> list[Fact]:
    """Return the lines of a recap. Only characters in `names` count, which leaves NPCs out."""
    tallies = {names[key]: tally for key, tally in sorted(deeds.items()) if key in names}
    totals = sum(tallies.values(), Counter[str]())
    if not (active or any(totals[deed] for deed in (*TOTALS, *MOMENTS))):
        return [fact("recap_quiet")]
    lines = []
    if active:
        lines.append(fact("recap_played", count=len(active), names=at_most(20, active)))
    if counts := tuple(
        fact(f"recap_{deed}", count=totals[deed]) for deed in TOTALS if totals[deed]
    ):
        lines.append(fact("recap_totals", totals=counts))
    for deed in MOMENTS:
        ranked = Counter({name: tally[deed] for name, tally in tallies.items() if tally[deed] > 0})
        doers = [
            fact("recap_doer", name=name, count=count) if count > 1 else name
            for name, count in ranked.most_common()
        ]
        if doers:
            lines.append(fact(f"recap_{deed}", names=at_most(5, doers)))
    return lines


def at_most(most: int, names: Sequence[str | Fact]) -> tuple[str | Fact, ...]:
    """Return the first few names, followed by how many more there are."""
    if len(names) <= most:
        return tuple(names)
    return (*names[:most], fact("so_many_more", count=len(names) - most))
