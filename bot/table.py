"""One interaction at one chronicle's table. Every change to a character goes through `act`."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import discord

from bot.store import characters, chronicles, ledger
from bot.store.changes import Change, Kind, change_of, creates
from bot.store.database import Transaction
from bot.store.ledger import Entry
from bot.views.dice import TEXT_DICE
from bot.views.events import Sight
from rules.basics.refusals import Mistake
from rules.basics.tidying import tidy
from rules.core.actions import Action
from rules.core.audience import Reader
from rules.core.character import Character
from rules.core.chronicle import Chronicle
from rules.core.edition import Edition
from rules.core.events import AnyEvent, Note, Rolled, RouseCheck
from rules.core.play import Dice, Scene
from rules.core.resolve import Step, resolve, settle
from rules.editions import EDITIONS

if TYPE_CHECKING:
    from bot.app import Nightledger

Interaction: TypeAlias = discord.Interaction["Nightledger"]

NO_CHRONICLE = (
    "There is no chronicle here yet. Someone with Manage Channels can start one with "
    "`/chronicle create`, or bring one here with `/chronicle link`. Plain numbers work anywhere: "
    "`/roll 7 2`."
)
_NO_SERVER = "Chronicles live in servers, so go to your game's channel. Here `/roll 7 2` works."
_NOT_JOINED = (
    "The bot is not a member of this server, so it keeps no books here. Its host has the invite "
    "link. Plain numbers work anywhere: `/roll 7 2`."
)

Steps = Callable[[Action, Character, Scene, Dice], Iterator[Step]]


class Told(NamedTuple):
    """An event, and what decides who sees it."""

    event: AnyEvent
    character: Character | None
    secret: int | None


class Attempt(NamedTuple):
    character: Character
    action: Action
    may_retry: bool


def has_joined(interaction: Interaction) -> bool:
    return interaction.client.get_guild(interaction.guild_id or 0) is not None


class _AnyRole:
    def get_role(self, role: int) -> int:
        return role


def has_role(member: discord.Member, roles: frozenset[int]) -> bool:
    """By the ids in the interaction. discord.py would drop any that its cache has yet to get."""
    uncached: Any = copy(member)
    uncached.guild = _AnyRole()
    return any(map(uncached.get_role, roles))


def places_of(channel: Any) -> list[int]:
    """A channel, then a thread's parent, then the category: where to look for a chronicle."""
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    category = getattr(parent, "category_id", None)
    return [key for key in (channel.id, getattr(channel, "parent_id", None), category) if key]


async def chronicle_at(tx: Transaction, channel: Any) -> Chronicle | None:
    for place in places_of(channel):
        if chronicle := await chronicles.linked_to(tx, place):
            return chronicle
    return None


class Table:
    def __init__(
        self, interaction: Interaction, tx: Transaction, here: Chronicle | None, head: ledger.Head
    ) -> None:
        self.interaction, self.tx, self.here = interaction, tx, here
        self.user, self.channel = interaction.user.id, interaction.channel_id or 0
        self.now = interaction.created_at.timestamp()
        self.prepared: Any = None  # what was done before the transaction, such as a download
        self.entries: list[Entry] = []
        self.told: list[Told] = []  # still to be shown
        self.logged: list[Told] = []
        self.attempt: Attempt | None = None  # the action in hand, should it be refused
        self._head = head

    @classmethod
    async def open(cls, interaction: Interaction, tx: Transaction) -> "Table":
        in_server = interaction.channel and has_joined(interaction)
        here = await chronicle_at(tx, interaction.channel) if in_server else None
        return cls(interaction, tx, here, await ledger.head(tx))

    @property
    def server(self) -> int:
        if self.interaction.guild_id is None:
            raise Mistake(_NO_SERVER, "No chronicle here")
        if not has_joined(self.interaction):
            raise Mistake(_NOT_JOINED, "No chronicle here")
        return self.interaction.guild_id

    @property
    def chronicle(self) -> Chronicle:
        if self.here is None:
            raise Mistake(NO_CHRONICLE if self.server else _NO_SERVER, "No chronicle here")
        return self.here

    @property
    def edition(self) -> Edition[Any]:
        return EDITIONS[self.chronicle.edition]

    @property
    def plain_text(self) -> bool:
        """By choice, or where the bot may not embed, which Discord enforces on follow-ups."""
        barred = self.interaction.guild_id and not self.interaction.app_permissions.embed_links
        return bool(barred or (self.here and self.here.plain_text))

    def runs(self, chronicle: Chronicle) -> bool:
        member = self.interaction.user
        return self.user in chronicle.storytellers or (
            isinstance(member, discord.Member)
            and bool(chronicle.storyteller_roles)
            and has_role(member, chronicle.storyteller_roles)
        )

    @property
    def is_storyteller(self) -> bool:
        return self.here is not None and self.runs(self.here)

    def require_storyteller(self, to: str) -> None:
        if not self.runs(self.chronicle):
            raise Mistake(f"Only a Storyteller can {to}. `/chronicle info` says who they are.")

    def may_play(self, player: int | None) -> bool:
        return player == self.user or self.is_storyteller

    def may_know(self, secret: int | None) -> bool:
        return secret is None or self.may_play(secret)

    def sight(self, *, npc: bool, private: bool) -> Sight:
        art = TEXT_DICE if self.plain_text else self.interaction.client.art
        return Sight(art, Reader(storyteller=private and self.is_storyteller), of_npc=npc)

    def scene(self, character: Character | None = None) -> Scene:
        loose = self.here is None and character is not None
        chronicle = Chronicle(edition=character.edition) if loose and character else self.chronicle
        return Scene(
            chronicle, self.channel, self.now, self.user, self.is_storyteller, self.interaction.id
        )

    def act(self, character: Character, action: Action, *, may_retry: bool = False) -> Character:
        """Settle what is owed, apply the rule, save the character and write the ledger."""
        character = self._follow(resolve, Attempt(character, action, may_retry))
        self.attempt = None
        return character

    def settle(self, character: Character, action: Action) -> Character:
        """Only pay what is owed before an action, for a command that must look before it acts."""
        return self._follow(settle, Attempt(character, action, may_retry=False))

    def gather(self, wanted: Callable[[AnyEvent], bool]) -> list[Told]:
        """Take events out of the reply, for a command that shows them in its own way."""
        taken = [told for told in self.told if wanted(told.event)]
        self.told = [told for told in self.told if not wanted(told.event)]
        return taken

    def withhold(self, wanted: Callable[[Told], bool]) -> list[Told]:
        """The same, and out of the log too: for what is summed up, or is nobody's business."""
        taken = [told for told in self.told if wanted(told)]
        self.told = [told for told in self.told if not wanted(told)]
        self.logged = [told for told in self.logged if not wanted(told)]
        return taken

    def checks_before_roll(self, character: Character) -> tuple[RouseCheck, ...]:
        """A board is redrawn before anything can be posted under it, so it names these itself."""
        checks: list[RouseCheck] = []
        for event, who, secret in self.told:
            if who is None or who.id != character.id or secret is not None:
                continue
            if isinstance(event, Rolled) and event.is_action:
                return tuple(checks)
            if isinstance(event, RouseCheck):
                checks.append(event)
        return ()

    def gather_roll(self) -> Rolled | None:
        taken = self.gather(lambda event: isinstance(event, Rolled) and event.is_action)
        return next((told.event for told in taken if isinstance(told.event, Rolled)), None)

    def amend(self, **changes: object) -> None:
        """Change the chronicle itself."""
        self.here = self.chronicle.but(**changes)
        chronicles.save(self.tx, self.here)

    def announce(self, title: str, *text: str, kind: Kind = "record", **details: Any) -> None:
        """Tell of something that happened to the whole chronicle."""
        note = Note(title=title, text=tuple(filter(None, text)), **details)
        self._write([note], None, Change(kind))

    def close(self) -> None:
        """Whatever wrote must be in the ledger, which is how a repeat of it is known."""
        if self.tx.writes and not self.entries and not self.tx.clears_cache:
            self._write([], None, Change())

    def _follow(self, steps: Steps, attempt: Attempt) -> Character:
        character, self.attempt = attempt.character, attempt
        scene, dice = self.scene(character), self.interaction.client.dice
        for step in steps(attempt.action, character, scene, dice):
            character = step.character
            if character.is_stand_in:
                characters.save_stand_in(self.tx, character)
                change = Change(rolled=step.rolled, secret=step.secret)
            else:
                before = None if creates(step) else step.before
                characters.save(self.tx, self.chronicle.id, before, character)
                change = change_of(step)
            self._write(step.events, character, change)
        return character

    def _write(
        self, events: Sequence[AnyEvent], character: Character | None, change: Change
    ) -> None:
        here, part = self.here, len(self.entries)
        entry = Entry(
            self._head.entry + 1 + part,
            self.interaction.id,
            part,
            here.id if here else None,
            here.session if here else 0,
            character.id if character and not character.is_stand_in else None,
            self.channel,
            int(self.now),
            self.user,
            tidy(self.interaction.user.display_name),
            events if here else [],  # outside a chronicle nobody could ever read them
            *change,
        )
        ledger.append(self.tx, self._head, entry)
        self.entries.append(entry)
        told = [Told(event, character, change.secret) for event in events]
        self.told += told
        self.logged += told
