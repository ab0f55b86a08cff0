"""What an edition has to supply. Shared code asks here, and never which edition it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple

from rules.model.actions import Action, Blow, FollowUp, Harm, Roll, Stance, TrackName
from rules.model.builder import Creation
from rules.model.character import Character
from rules.model.chronicle import Chronicle, EditionName, Span
from rules.model.events import Event, Fact, Rolled
from rules.model.gear import Gear, Manoeuvre
from rules.model.hunting import Hunting
from rules.model.offers import Offer
from rules.model.play import C, Dice, Play
from rules.model.pool import Pool
from rules.text.catalogues import Catalogue, Row, ids_in, require_known

MoveAnswers = Mapping[str, str]


class MoveQuestion(NamedTuple):
    key: str
    label: str
    choices: Sequence[tuple[str, str]]  # each a value and its label


class Move(NamedTuple):
    key: str  # it means the same on any later day
    label: str
    action: Action  # with `questions`, only an example for a dry run
    is_priced: bool = True  # not if its label says all that it costs
    questions: Sequence[MoveQuestion] = ()
    answered: Callable[[MoveAnswers], Action] | None = None
    kills: bool = False  # then it asks before it is made


class PanelRules(ABC, Generic[C]):
    """What the buttons and menus under an edition's sheet may offer."""

    moves: ClassVar[Mapping[str, Callable[[Any], Iterable[Move]]]]
    """For each place, the function that lists a character's moves there.

    The places are the buttons `main` and `desire`, the drawers `feed`, `blood` and `beast`, and the
    menus `sources`, `triggers` and `powers`. The last also lists the macros."""

    difficulties: ClassVar[range]

    @abstractmethod
    def price(self, step: Play[C]) -> list[str]:
        """Return what the dry run of an action took, in a few words for each thing."""

    @abstractmethod
    def pushed(self, roll: Roll) -> Move:
        """Return the same roll, with what can be spent on it beforehand."""


def numbers(among: Iterable[int]) -> list[tuple[str, str]]:
    return [(str(number), str(number)) for number in among]


Rule = Callable[[Play[Any], Any], None]


class Price(NamedTuple):
    xp: int
    why: Fact


class Lesson(NamedTuple):
    """A rite or a power that XP buys by its own name."""

    id: str
    price: Price | None
    taught: Character  # with it learned


class Odds(NamedTuple):
    """The chances of one way of making a roll."""

    heading: Fact
    chances: dict[str, float]
    remarks: tuple[Fact, ...] = ()


class SheetlessResult(NamedTuple):
    """What came of an action that no character made, such as a roll of plain numbers."""

    event: Event
    offers: Sequence[Offer] = ()
    kept: str = ""  # JSON that the edition wants back when an offer is taken up


class Edition(ABC, Generic[C]):
    """One edition's rules, for characters of type `C`. `V5` and `V20` are the two instances."""

    id: ClassVar[EditionName]
    title: ClassVar[str]

    character: type[C]  # it also knows the traits, the modifiers and the words of a pool
    hunting: Hunting[C]
    panel: PanelRules[C]
    creation: ClassVar[Creation]

    rules: ClassVar[Mapping[type[Action], Rule]]
    """The rule for each action that is the edition's own. It may also replace a shared rule."""

    instead: ClassVar[Mapping[str, str]]
    """Any other action is refused. Here, by the action's id, is a phrase on what to use instead."""

    house_rules: ClassVar[Mapping[str, str]]
    """The edition's switches by id, each with a phrase on what it does when on."""

    modes: ClassVar[Mapping[str, Sequence[str]]]
    """Phrases on what Strict and Casual mean."""

    vocabulary: ClassVar[Mapping[str, Callable[[Any], Iterable[str]]]]
    """For each kind of option that only the edition understands, the function that lists the ids
    that autocomplete offers to a character, or to None."""

    conflict_order: ClassVar[str]  # a phrase on who acts first
    stances: ClassVar[Sequence[Stance]]  # to join a conflict with. Empty if initiative is rolled
    harms: ClassVar[Sequence[Harm]]  # the kinds of damage that a contest can deal, lightest first
    tracks: ClassVar[Sequence[TrackName]]  # those that can be wounded
    manoeuvres: ClassVar[Mapping[str, Manoeuvre]]  # with the kinds of cover, by id
    initiative_rule: ClassVar[str] = ""  # the house rule that rolls initiative anew each turn
    undefended: ClassVar[int]  # the successes that someone who does not defend counts as having
    difficulty_counts_successes: ClassVar[bool]  # if so, an opposed roll has no difficulty

    tie: ClassVar[tuple[int, int] | None]
    """The margin of a tied contest: for both if both attack, and otherwise for the challenger."""

    @abstractmethod
    def read_roll(self, roll: Roll, character: C) -> Pool:
        """Return the pool that a roll asks for. Raise a Mistake if it makes no sense."""

    @abstractmethod
    def dice_in(self, roll: Roll, character: C) -> int:
        """Return the size of a roll's pool, with all that adds to it."""

    @abstractmethod
    def odds(self, roll: Roll, character: C | None, chronicle: Chronicle) -> list[Odds]:
        """Return the exact chances of a roll, and of each way to improve it."""

    @abstractmethod
    def play_sheetless(self, action: Action, moment: int, d10: Dice) -> SheetlessResult | None:
        """Do an action without a character. Return None if this action needs one."""

    @abstractmethod
    def follow_sheetless(self, action: FollowUp, kept: str, d10: Dice) -> SheetlessResult:
        """Take up an offer under a sheetless roll, given the JSON that the roll `kept`."""

    def sheetless_offers(self, kept: str, roll: int) -> Sequence[Offer]:
        """Return what is still on offer under that sheetless roll, if it is the one `kept`."""
        return ()

    @abstractmethod
    def pay_debts(self, play: Play[C]) -> None:
        """Settle whatever `Character.debts` lists. This runs before any action but a follow-up."""

    @abstractmethod
    def expire(self, play: Play[C], span: Span) -> None:
        """End what lasts for this one span. The clock calls this for the shorter spans too."""

    @abstractmethod
    def price(self, character: C, trait: str, dots: int) -> Price | None:
        """Return the XP for raising something to that rating, or None if the table must agree."""

    @abstractmethod
    def lesson(self, character: C, key: str, level: int | None) -> Lesson | None:
        """Return what XP buys under an id from the vocabulary "lesson", or None for another id.

        Raise a Mistake if it is out of the character's reach.
        """

    @abstractmethod
    def blow(self, character: C, weapon: Gear, result: Rolled | None) -> Blow:
        """Return what the character would deal with that weapon.

        Before there is a `result`, call this to refuse a weapon of the other edition's damage.
        """

    def best_reroll(self, result: Rolled) -> Rolled:
        """Return the most that a reroll could make of a result."""
        return result

    def compulsion_after(self, character: C, result: Rolled) -> Action | None:
        """Return the action that rolls a Compulsion, if this final result may bring one."""
        return None

    def lacks_power_for(self, character: C, weapon: str) -> str:
        """Return why they cannot use a weapon that a power gives, or nothing if they can."""
        return ""


class HouseRuleRow(Row):
    """What is unusual about a house rule."""

    id: str
    unprinted: bool = False  # it restores no printed rule


def _require_a_house_rule(row: HouseRuleRow) -> None:
    named = (*ids_in("rules.v5", "terms"), *ids_in("rules.v20", "terms"))
    require_known(row.id, named, "a row of either edition's terms.csv")


HOUSE_RULE_ROWS = Catalogue(HouseRuleRow, "rules", "house_rules", check=_require_a_house_rule)
