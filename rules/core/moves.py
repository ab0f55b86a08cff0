"""What a sheet's panel may offer. Whether it does is for a rehearsal to say."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple

from rules.core.actions import Action, Roll
from rules.core.play import C, Play

Answers = Mapping[str, str]


class Question(NamedTuple):
    key: str
    label: str
    choices: Sequence[tuple[str, str]]  # each a value and its label


class Move(NamedTuple):
    key: str  # it means the same on any later day
    label: str
    action: Action  # with `questions`, only an example to rehearse
    is_priced: bool = True  # not if its label says all that it costs
    questions: Sequence[Question] = ()
    answered: Callable[[Answers], Action] | None = None


@dataclass(frozen=True)
class Panel(Generic[C]):
    """What an edition supplies for the panel."""

    moves: Mapping[str, Callable[[C], Iterable[Move]]]
    """By place: `main`, the drawers `feed`, `blood` and `beast`, and the menus `triggers`,
    `macros` and `powers`. `main` and the drawers share eight buttons."""

    price: Callable[[Play[C]], list[str]]
    """What a rehearsed action took, in a few words for each thing."""

    difficulties: range

    pushed: Callable[[Roll], Move]
    """The same roll, with what can be spent on it beforehand."""


def numbers(among: Iterable[int]) -> list[tuple[str, str]]:
    return [(str(number), str(number)) for number in among]
