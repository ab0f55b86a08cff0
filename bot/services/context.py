"""What one command works with: its transaction, its actor and its chronicle.

Every change to a character goes through `Context.act`. That asks `rules.resolve` what happens,
saves the character, appends to the ledger, and collects reports for the replies. All of it reaches
the disk together, when the transaction commits.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self, TypeVar

from bot.services.actor import CLOCK, Access, Actor, NoAccess
from bot.store import characters, chronicles, ledger
from bot.store.changes import EntryEffect, EntryKind, change_of, creates
from bot.store.ledger import Entry
from bot.store.transactions import Transaction
from rules.editions import EDITIONS, edition_of_numbers
from rules.model.actions import Action
from rules.model.audience import TABLE, Reader, Whose, seen_by
from rules.model.character import Character
from rules.model.chronicle import Chronicle
from rules.model.edition import Edition
from rules.model.events import Audience, Event, Fact, Note, Rolled, Value
from rules.model.play import Dice, Scene
from rules.resolve import Step, resolve, settle
from rules.shared.clock import Appear, PassTime, is_held_back, time_before
from rules.text.language import say
from rules.text.refusals import Mistake
from rules.text.tidying import tidy

T = TypeVar("T")


class Report(NamedTuple):
    """An event to show, with whose it is, which decides who may see how much of it."""

    event: Event
    whose: Whose = Whose()
    name: str = ""  # of the character, or of a user who rolled without one
    character: int | None = None
    storyteller: str = ""  # the name of one who did this for the character's player
    scene: int | None = None  # where the character had last acted

    @property
    def is_private(self) -> bool:
        return self.seen_by(TABLE) is None

    def seen_by(self, reader: Reader) -> Event | None:
        return seen_by(reader, self.event, self.whose)


class ActionResult(NamedTuple):
    """What came of one action, including whatever had to be settled before it."""

    character: Character  # as they are afterwards
    reports: list[Report]  # those for this channel
    entries: list[Entry]

    @property
    def entry(self) -> Entry:
        """Return the last ledger entry that the action made."""
        return self.entries[-1]

    @property
    def last_note(self) -> Note:
        """Return the note that the action ended with."""
        note = self.reports[-1].event
        assert isinstance(note, Note)
        return note


@dataclass
class CurrentChronicle:
    """Holds the chronicle for all the contexts of one command, so each sees the others' changes."""

    value: Chronicle | None


class Location(NamedTuple):
    """Where something happens."""

    channel: int
    server: int | None = None
    within: Sequence[int] = ()  # a thread's parent, then the category
    joined: bool = True  # whether the bot is a member of that server
    place: int | None = None  # whose permissions a thread has: its parent's, or if private its own


class Attempt(NamedTuple):
    """The action in progress, which a refusal may offer to try again."""

    character: Character
    action: Action
    may_retry: bool


@dataclass
class Context:
    """One command's view of a chronicle, and a record of what the command has done so far."""

    tx: Transaction
    actor: Actor
    location: Location
    command_id: int  # a snowflake, such as the interaction's: the id of whatever this makes
    now: float
    dice: Dice
    current: CurrentChronicle
    access: Access = field(default_factory=NoAccess)
    entries: list[Entry] = field(default_factory=list)
    reports: list[Report] = field(default_factory=list)
    summed_up: list[Report] = field(default_factory=list)  # in the ledger, and left to a summary
    elsewhere: list["Context"] = field(default_factory=list)  # other channels that have news
    redrawn: set[int] = field(default_factory=set)  # the fights whose boards must be drawn again
    on_boards: list[Event] = field(default_factory=list)  # told there, so they get no embeds
    woken: set[int] = field(default_factory=set)  # who openly began a night of their own
    attempt: Attempt | None = None  # the action in hand, should it be refused
    _as_stored: dict[int, Character] = field(default_factory=dict)  # whose time passed unsaved

    @classmethod
    async def open(
        cls,
        tx: Transaction,
        actor: Actor,
        location: Location,
        command_id: int,
        now: float,
        dice: Dice,
    ) -> Self:
        """Return a context for a command, with the chronicle of its location if there is one."""
        here = await chronicle_at(tx, location) if location.server and location.joined else None
        return cls(tx, actor, location, command_id, now, dice, CurrentChronicle(here))

    @property
    def here(self) -> Chronicle | None:
        """Return the chronicle, or None if this channel has none."""
        return self.current.value

    @here.setter
    def here(self, chronicle: Chronicle | None) -> None:
        self.current.value = chronicle

    @property
    def channel(self) -> int:
        return self.location.channel

    @property
    def place(self) -> int:
        """Return the channel whose permissions decide who can read this one."""
        return self.location.place or self.channel

    @property
    def server(self) -> int:
        if self.location.server is None or not self.location.joined:
            raise self._no_chronicle()
        return self.location.server

    @property
    def chronicle(self) -> Chronicle:
        """Return the chronicle, or refuse the command if this channel has none."""
        if self.current.value is None:
            raise self._no_chronicle()
        return self.current.value

    @property
    def edition(self) -> Edition[Any]:
        return EDITIONS[self.chronicle.edition]

    @property
    def is_storyteller(self) -> bool:
        return self.here is not None and self.actor.runs(self.here)

    @property
    def reader(self) -> Reader:
        """Return the actor as the reader of a private reply."""
        return Reader(self.actor.id, self.is_storyteller)

    def at(self, channel: int) -> "Context":
        """Return a context for this command and chronicle in another channel, with no reports."""
        there = Location(channel, self.location.server)
        return replace(self, location=there, entries=[], reports=[], summed_up=[], elsewhere=[])

    def about(self, chronicle: Chronicle) -> "Context":
        """Return a context for this command in any chronicle, and in none of its channels."""
        is_this_one = self.here is not None and self.here.id == chronicle.id
        current = self.current if is_this_one else CurrentChronicle(chronicle)
        nowhere = Location(0, chronicle.server)
        return replace(self.at(0), current=current, location=nowhere, redrawn=set())

    def reporting_in(self, channel: int) -> "Context":
        """Return a context whose reports go to that channel, which may have other readers."""
        if channel == self.channel:
            return self
        self.elsewhere.append(self.at(channel))
        return self.elsewhere[-1]

    def may_repeat_in(self, target: int) -> bool:
        """Say whether what happens here can be shown in that channel without reaching outsiders."""
        return self.access.may_repeat(self.place, target, self.chronicle)

    def may_tell_of(self, source: int | None) -> bool:
        """Say whether what happened in that channel, if any, can be shown to this one's readers."""
        if source is None or source in (self.channel, self.place):
            return True
        return self.access.may_repeat(source, self.place, self.chronicle)

    def actor_reads(self, channel: int) -> bool:
        """Say whether the actor may know what happens in that channel."""
        if self.is_storyteller or channel in (self.channel, self.place):
            return True
        return self.access.user_reads(channel)

    def has_met(self, character: Character) -> bool:
        """Say whether the actor knows of a character: an NPC, only if seen where they read."""
        if self.is_storyteller or not character.is_npc:
            return True
        return any(map(self.actor_reads, character.now.seen_in))

    def table_for(self, pool: str = "") -> Chronicle:
        """Return the chronicle, or else a default one of the edition that the pool is for."""
        return self.here or Chronicle(edition=edition_of_numbers(pool))

    def scene(self) -> Scene:
        """Return what the rules need to know of who is acting, where and when."""
        return self._scene_of(self.actor)

    def caught_up(self, stored: Character) -> Character:
        """Return a stored character as they are tonight. Every loaded character comes this way.

        The end of a night skips idle characters, so that it costs the same in a chronicle of any
        size. They are brought up to date here instead.
        """
        chronicle = self.chronicle
        if stored.now.night >= chronicle.night:
            return stored
        scene = self._scene_of(CLOCK)
        if is_held_back(stored, scene):
            return stored
        dawn = PassTime(span="night", into=None if chronicle.dawn_ends_scenes else chronicle.night)
        for step in resolve(dawn, stored, scene, self.dice):
            if not self._skip_saving(step):
                self._save_step(step, CLOCK)
        return step.character

    def hold_in_scene(self, character: Character) -> None:
        """Save a character who caught up only in memory.

        Call this before ending whatever kept their scene going through the dawn.
        """
        if stored := self._as_stored.pop(character.id, None):
            characters.save(self.tx, self.chronicle.id, stored, character)

    def act(
        self,
        character: Character,
        action: Action,
        *,
        may_retry: bool = False,
        summed_up: bool = False,
        skip_idle: bool = False,
    ) -> ActionResult:
        """Settle what is owed, apply the rule, save the character and write the ledger.

        With `summed_up`, the rule's closing event is left to a summary of many such actions.
        With `skip_idle`, nothing is written that catching up would do as well.
        """
        self.attempt = Attempt(character, action, may_retry)
        reported, entries = [], []
        for step in resolve(action, character, self.scene(), self.dice):
            character = step.character
            if skip_idle and self._skip_saving(step):
                continue
            entry, reports = self._save_step(step, self.actor)
            entries.append(entry)
            if summed_up and step.action is action:
                self.summed_up.append(reports.pop())
            if _is_news(step, action):
                reported += self._report(step, reports)
        self.attempt = None
        return ActionResult(character, reported, entries)

    def settle(self, character: Character, action: Action) -> Character:
        """Settle what is owed before an action, without applying the action itself."""
        self.attempt = Attempt(character, action, may_retry=False)
        for step in settle(action, character, self.scene(), self.dice):
            character = step.character
            _, reports = self._save_step(step, self.actor)
            if _is_news(step, action):
                self._report(step, reports)
        return character

    def advance_to_this_scene(self, character: Character) -> Character:
        """Move a character into the night that acting here would put them in, and return them."""
        arriving = Appear(wakes=True)
        if time_before(arriving, character, self.scene()):
            return self.settle(character, arriving)
        return character

    def record(self, character: Character, *events: Event, played: bool = False) -> None:
        """Write in a character's ledger without changing them, or telling anyone.

        Call this wherever a sheet is used without its character acting, even with no event: the
        entry is what stops their player from undoing a change that has been relied on. With
        `played`, it counts as having played this session.
        """
        self._write(events, character.id, EntryEffect(acted=played), self.actor)

    def amend(self, **changes: object) -> None:
        """Change the chronicle itself."""
        self.here = self.chronicle.but(**changes)
        chronicles.save(self.tx, self.here)

    def announce(
        self,
        key: str,
        /,
        *remarks: Fact,
        audience: Audience = Audience.TABLE,
        kind: EntryKind = "record",
        **values: Value,
    ) -> Note:
        """Record and report something that happened to the whole chronicle."""
        note = Note(id=key, values=values, remarks=remarks, audience=audience)
        self._write([note], None, EntryEffect(kind), self.actor)
        self.reports.append(Report(note))
        return note

    def report_sheetless(self, event: Event, *, secret: bool, name: str = "") -> None:
        """Record and report a roll that touches no sheet, under `name` or else the actor's."""
        whose = Whose(self.actor.id, secret=self.actor.id if secret else None)
        self._write([event], None, EntryEffect(rolled=True, secret=whose.secret), self.actor)
        self.reports.append(Report(event, whose, name or self.actor.name))

    async def unlocked(self, slow: Callable[[], Awaitable[T]]) -> T:
        """Let other commands run during something slow, and then read the chronicle again.

        Characters may have changed meanwhile, so find them after this.
        """
        try:
            return await self.tx.unlocked(slow)
        finally:
            self._as_stored.clear()
            if self.here and self.tx.holds_lock:
                self.here = await chronicles.get(self.tx, self.here.id)

    def private_news(self) -> list[Report]:
        """Return the reports about a sheet that the actor may see and the table may not."""
        return [
            report
            for report in self.reports
            if report.whose.secret is None and report.is_private and report.seen_by(self.reader)
        ]

    def reports_off_boards(self) -> list[Report]:
        """Return the reports that no fight's board tells."""
        told = set(map(id, self.on_boards))
        return [report for report in self.reports if id(report.event) not in told]

    def reports_since_last_roll(self, character: int) -> list[Report]:
        """Return what this command has reported of a character since they last rolled in it."""
        since: list[Report] = []
        for report in self.reports:
            if report.character != character:
                continue
            if isinstance(report.event, Rolled):
                since.clear()
            else:
                since.append(report)
        return since

    def action_rolls(self) -> list[Rolled]:
        """Return the rolls that were asked for, without the tests that they led to."""
        return [
            report.event
            for report in self.reports
            if isinstance(report.event, Rolled) and report.event.is_action
        ]

    def _scene_of(self, actor: Actor) -> Scene:
        chronicle = self.chronicle
        return Scene(
            chronicle,
            self.channel,
            self.now,
            actor.id,
            actor.runs(chronicle),
            self.command_id,
            self.place,
        )

    def _report(self, step: Step, reports: list[Report]) -> list[Report]:
        """Report a step, and return what was reported in this channel.

        The check that is owed for a roll made out of sight is reported where that roll was.
        """
        scene = step.before.now.scene
        is_owed_check = step.action is None and step.before.debts() and step.secret is None
        if is_owed_check and scene and not self.may_tell_of(scene):
            self.reporting_in(scene).reports += reports
            return []
        self.reports += reports
        return reports

    def _skip_saving(self, step: Step) -> bool:
        """Leave a step unsaved if it changed nothing lasting, and say whether it was left.

        Such time can just as well pass again when the character is next loaded.
        """
        before = step.before
        if step.action is None or not step.character.equals_apart_from_now(before):
            return False
        self._as_stored.setdefault(before.id, before)
        return True

    def _save_step(self, step: Step, actor: Actor) -> tuple[Entry, list[Report]]:
        """Save the character after a step, and return its ledger entry and its reports."""
        character = step.character
        change = change_of(step)
        stored = None if creates(step) else self._as_stored.pop(character.id, step.before)
        characters.save(self.tx, self.chronicle.id, stored, character)
        entry = self._write(step.events, character.id, change, actor)
        if isinstance(step.action, PassTime) and step.action.into and step.secret is None:
            self.woken.add(character.id)
        for_a_player = step.scene.storyteller and character.player not in (None, actor.id)
        whose = character.whose(change.secret)
        storyteller = actor.name if for_a_player else ""
        scene = step.before.now.scene
        return entry, [
            Report(e, whose, character.name, character.id, storyteller, scene) for e in step.events
        ]

    def _write(
        self, events: Sequence[Event], character: int | None, change: EntryEffect, actor: Actor
    ) -> Entry:
        """Append one entry to the ledger, and return it."""
        here = self.here
        entry = Entry(
            ledger.next_id(self.tx),
            self.command_id,
            here.id if here else None,
            here.session if here else 0,
            character,
            self.channel,
            int(self.now),
            actor.id,
            tidy(actor.name),
            events if here else [],  # outside a chronicle nobody could ever read them
            *change,
            self.location.place,
        )
        ledger.append(self.tx, entry)
        self.entries.append(entry)
        return entry

    def _no_chronicle(self) -> Mistake:
        if self.location.server is None:
            reason = say(
                "Chronicles are played in servers, so go to your game's channel. Plain numbers "
                "work anywhere: `/roll 7 2`."
            )
        elif not self.location.joined:
            reason = say(
                "The bot is not a member of this server, so it keeps no chronicle here. Its host "
                "has the invite link. Plain numbers work anywhere: `/roll 7 2`."
            )
        else:
            reason = say(
                "There is no chronicle here yet. Someone with Manage Channels can start one with "
                "`/chronicle create`, or bring one here with `/chronicle link`. Plain numbers "
                "work anywhere: `/roll 7 2`."
            )
        return Mistake(reason, title=say("No chronicle here"))


async def chronicle_at(tx: Transaction, location: Location) -> Chronicle | None:
    """Return the chronicle linked to a channel, or else to its parent or its category."""
    for place in (location.channel, *location.within):
        if chronicle := await chronicles.linked_to(tx, place):
            return chronicle
    return None


def _is_news(step: Step, action: Action) -> bool:
    """Say whether to report a step.

    Time that passes on the way to an action is reported only if a player loses something by it.
    """
    if step.action is action or not isinstance(step.action, PassTime):
        return True
    return not step.character.is_npc and any(event.changes for event in step.events)
