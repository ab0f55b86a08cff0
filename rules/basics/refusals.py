"""Every way of saying no. Each reason says why, and what to do instead."""


class Refusal(Exception):
    def __init__(self, reason: str, title: str = "Not done") -> None:
        super().__init__(reason)
        self.reason = reason
        self.title = title


class Mistake(Refusal):
    """Bad input or a missing right. Only the user sees it, and nothing owed is settled."""


class Unconfirmed(Mistake):
    """A name that is either a typo or a new custom trait. The user says which."""


class Forbidden(Refusal):
    """The game's rules say no, and the table sees it."""


class TurnFull(Forbidden):
    """The turn has no room left. Outside a conflict that is the player's own business."""

    def __init__(self, reason: str, *, fits_next_turn: bool = True) -> None:
        super().__init__(reason, "Not this turn")
        self.fits_next_turn = fits_next_turn
