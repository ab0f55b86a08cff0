"""V20's traits, clans and modifiers."""

from rules.basics.glossary import catalogue, catalogues
from rules.core.modifiers import Modifiers
from rules.core.sheets.traits import Clans, Traits

TRAITS = Traits(catalogue("rules.v20", "traits"))
CLANS = Clans(catalogue("rules.v20", "clans"))
MODIFIERS = Modifiers(catalogues("rules.v20", "modifiers"))

# A Path may put the second of each pair in place of the first.
PATH_VIRTUES = {"conscience": "conviction", "self_control": "instinct"}
