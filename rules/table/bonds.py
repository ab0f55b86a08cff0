"""Blood Bonds."""

from rules.core.actions import Action
from rules.core.edition import Rule

RULES: dict[type[Action], Rule] = {}
