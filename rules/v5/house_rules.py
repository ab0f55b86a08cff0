"""Where a V5 table may depart from the bot's rules."""

from rules.text.language import phrase

OVERFLOW_KEEPS_EFFECT = "overflow_keeps_effect"
WILLPOWER_RESISTS_OVERFLOW = "willpower_resists_overflow"
REROLL_EVERY_CHECK = "reroll_every_check"
BLUSH_BY_HUMANITY = "blush_by_humanity"
GHOULS_FIRST_DOT_IS_FREE = "ghouls_first_dot_is_free"

HOUSE_RULES = {
    OVERFLOW_KEEPS_EFFECT: phrase(
        "Lets a power or other use of the Blood work in Strict mode even if Hunger would pass 5. "
        "Frenzy is still tested."
    ),
    WILLPOWER_RESISTS_OVERFLOW: phrase(
        "Tests frenzy with Willpower + ⅓ Humanity when Hunger would pass 5."
    ),
    REROLL_EVERY_CHECK: phrase("Lets Blood Potency reroll every failed Rouse Check of a power."),
    BLUSH_BY_HUMANITY: phrase(
        "Gives the Blush of Life a reroll at Humanity 8, and makes it free at 9 or 10."
    ),
    GHOULS_FIRST_DOT_IS_FREE: phrase("Lets a ghoul use a level 1 power without taking damage."),
}

MODES = {
    "casual": (
        phrase("Waking, the Blush of Life and mending Superficial damage need no Rouse Check."),
        phrase("Powers, Blood Surges and mending Aggravated damage still need theirs."),
        phrase(
            "If a power would take Hunger past 5, Hunger stops there and the power still works, "
            "with no frenzy test."
        ),
    ),
    "strict": (
        phrase("Waking, the Blush of Life and mending Superficial damage each cost a Rouse Check."),
        phrase(
            "If Rouse Checks would take Hunger past 5, the power or other effect is lost, and a "
            "Hunger frenzy test follows."
        ),
        phrase("Failing the waking Rouse Check at Hunger 5 brings torpor."),
    ),
}
