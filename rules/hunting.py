"""Each edition's way of hunting and feeding."""

from typing import Any

from rules.core.chronicle import EditionName
from rules.core.hunt import Hunting
from rules.v5 import hunting as v5
from rules.v20 import hunting as v20

HUNTING: dict[EditionName, Hunting[Any]] = {"v5": v5.HUNTING, "v20": v20.HUNTING}
