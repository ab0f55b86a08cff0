"""Approval of new characters."""

from rules.core.actions import Action
from rules.core.character import Character
from rules.core.edition import Rule
from rules.core.play import Scene

RULES: dict[type[Action], Rule] = {}


def require_allowed(action: Action, character: Character, scene: Scene) -> None:
    pass
