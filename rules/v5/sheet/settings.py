"""What V5 sheet text can name besides traits."""

from rules.basics.glossary import catalogue
from rules.core.sheets.settings import Setting
from rules.v5.sheet.parts import LONGEST_TRACK, MAX_HUNGER


def _ids(name: str, having: str = "id") -> tuple[str, ...]:
    return tuple(row["id"] for row in catalogue("rules.v5", name) if row[having])


V5_SETTINGS = (
    Setting("predator", "words", ("predator",)),
    Setting("bane", "words"),
    Setting("affliction", "words"),
    Setting("in_clan", "words"),
    Setting("hunger", "tracker", ("h",), most=lambda c: MAX_HUNGER if c.is_vampire else 0),
    Setting("potency", "tracker", ("potency", "bp"), most=lambda c: 10 if c.is_vampire else 0),
    Setting("stains", "tracker", ("st",)),
    Setting(
        "extra_health",
        "rating",
        least=1,
        most=lambda _: LONGEST_TRACK,
        base=lambda c: c.natural_size("health"),
        to_spend="sh+",
    ),
    Setting(
        "health_aggravated",
        "tracker",
        ("ah", "aggravated health", "agg"),
        most=lambda c: c.health.size,
    ),
    Setting(
        "health_superficial",
        "tracker",
        ("sh", "superficial health", "sup"),
        most=lambda c: c.health.size - c.health.aggravated,
    ),
    Setting(
        "extra_willpower",
        "rating",
        ("wp",),
        least=1,
        most=lambda _: LONGEST_TRACK,
        base=lambda c: c.natural_size("willpower"),
        to_spend="sw+",
    ),
    Setting("willpower_aggravated", "tracker", ("aw",), most=lambda c: c.willpower.size),
    Setting(
        "willpower_superficial",
        "tracker",
        ("sw",),
        most=lambda c: c.willpower.size - c.willpower.aggravated,
    ),
    Setting("compulsion", "switch", choices=_ids("compulsions")),
    Setting("resonance", "switch", choices=_ids("resonances")),
    Setting("injuries", "switch", ("injury",), choices=_ids("injuries", "lasts")),
)
