"""V5's traits, clans and modifiers."""

from rules.basics.glossary import catalogue, catalogues
from rules.core.modifiers import Modifiers
from rules.core.sheets.traits import Clans, Traits

TRAITS = Traits(catalogue("rules.v5", "traits"))
CLANS = Clans(catalogue("rules.v5", "clans"))
MODIFIERS = Modifiers(catalogues("rules.v5", "modifiers"))

ATTRIBUTES = TRAITS.names_of_sort("attribute")
DISCIPLINES = TRAITS.names_of_sort("discipline")

# A pool with one of these takes no Hunger dice, no reroll, no Surge and no penalty.
TRACKER_POOLS = frozenset(("willpower", "humanity"))
