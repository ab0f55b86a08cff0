"""What a rule is given to work with."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from rules.core.actions import Action
from rules.core.changes import tracker_shifts
from rules.core.character import Character, Turn
from rules.core.chronicle import Chronicle, HouseRule
from rules.core.events import AnyEvent, Note, Shift

Dice = Callable[[], int]
C = TypeVar("C", bound=Character)


class Scene(NamedTuple):
    """Where and when something is done, and by whom."""

    chronicle: Chronicle
    channel: int
    now: float
    user: int
    storyteller: bool
    moment: int  # names whatever this creates

    @property
    def in_conflict(self) -> bool:
        return self.channel in self.chronicle.conflicts


class Play(Generic[C]):
    """One step of play: a character goes in, and a new one comes out with the events between.

    Nothing is kept until the rule returns, so a refusal changes nothing. A rule must therefore
    refuse before it rolls, because a die once rolled has to stand.
    """

    def __init__(self, character: C, scene: Scene, dice: Dice, secret: int | None = None) -> None:
        self.before = self.character = self._last_told = character
        self.scene = scene
        self.secret = secret  # the user that this step stays with
        self.action: Action | None = None  # None while something owed is being settled
        self.events: list[AnyEvent] = []
        self.rolled = False
        self._dice = dice

    @property
    def is_behind_the_screen(self) -> bool:
        """A Storyteller rolls in secret for a player, whose own play must go on undisturbed."""
        player = self.character.player
        acts = self.action is not None and self.action.acts
        return acts and player is not None and self.secret not in (None, player)

    def d10(self) -> int:
        self.rolled = True
        return self._dice()

    def roll(self, count: int) -> tuple[int, ...]:
        return tuple([self.d10() for _ in range(count)])

    def change(self, **fields: object) -> None:
        self.character = self.character.but(**fields)

    def use_turn(self, what: str, amount: int = 1) -> None:
        turn = self.character.turn
        began = self.scene.now if turn.began is None else turn.began
        used, in_secret = turn.used | {what: turn.count(what) + amount}, turn.in_secret
        if self.secret is not None:
            in_secret = in_secret | {what: in_secret.get(what, 0) + amount}
        self.change(turn=Turn(began=began, used=used, in_secret=in_secret))

    def house_rule(self, rule: HouseRule) -> tuple[str, ...]:
        """Empty if the rule is off. Otherwise its name, for the event that it changes."""
        return (rule.value,) if rule in self.scene.chronicle.house_rules else ()

    def shifts(self) -> tuple[Shift, ...]:
        """What has changed since the last event."""
        if self._last_told is self.character:
            return ()
        return tracker_shifts(self._last_told, self.character)

    def tell(self, event: AnyEvent) -> None:
        self.events.append(event)
        self.pass_over()

    def note(self, title: str, *text: str, **details: Any) -> None:
        details.setdefault("shifts", self.shifts())
        self.tell(Note(title=title, text=tuple(filter(None, text)), **details))

    def pass_over(self) -> None:
        """Leave the changes so far out of the next event."""
        self._last_told = self.character
