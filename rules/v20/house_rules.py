"""Where a V20 table may depart from the bot's rules."""

from rules.text.language import phrase

BLUSH_BY_HUMANITY = "blush_by_humanity"
CELERITY_PAST_LIMIT = "celerity_past_limit"
BOOK_HEALING = "book_healing"
NIGHTLY_BLOOD = "nightly_blood"
AGGRAVATED_REST = "aggravated_rest"
ONES_SPARE_SOAK = "ones_spare_soak"
INITIATIVE_EACH_TURN = "initiative_each_turn"

HOUSE_RULES = {
    BLUSH_BY_HUMANITY: phrase("Makes the Blush of Life cost 8 blood minus Humanity."),
    CELERITY_PAST_LIMIT: phrase(
        "Exempts Celerity's extra actions from the limit on blood in a turn."
    ),
    BOOK_HEALING: phrase("Lets blood mend several levels a turn, even while Incapacitated."),
    NIGHTLY_BLOOD: phrase("Waking costs 1 blood, which does not count toward the turn's limit."),
    AGGRAVATED_REST: phrase("Lets a day's rest heal one aggravated level for 5 blood."),
    ONES_SPARE_SOAK: phrase("Stops a 1 from cancelling a success on damage and soak rolls."),
    INITIATIVE_EACH_TURN: phrase("Rolls everyone's initiative again each turn."),
}

_SAME_BLOOD = phrase("V20 blood works the same in Strict and Casual mode.")
MODES = {
    "casual": (
        _SAME_BLOOD,
        phrase("Players may `/undo` most of their own changes, but not a roll."),
    ),
    "strict": (_SAME_BLOOD, phrase("Only a Storyteller may `/undo`.")),
}
