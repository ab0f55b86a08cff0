"""Approvals, and a chronicle's limits."""

from bot.render.words.wording import Plural, Sentence, Wording
from rules.text.language import phrase

NOTES: dict[str, Wording] = {
    "approval_started": Wording(
        phrase("New characters need approval"),
        phrase(
            "Players send in a new character with `/character submit`. Those already in play "
            "count as approved. After approval, only XP or a Storyteller can change a character's "
            "ratings."
        ),
    ),
    "approval_stopped": Wording(
        phrase("Approval is off"), phrase("New characters can play at once.")
    ),
    "submitted": Wording(
        phrase("Submitted"), phrase("You will hear the Storytellers' verdict in this channel.")
    ),
    "approval_required": Wording(phrase("Needs approval to play again")),
    "approved": Wording(phrase("Approved"), tone="good"),
    "returned": Wording(phrase("Returned"), tone="bad"),
    "reason_for_return": Wording(
        phrase("What to change"),
        phrase("Change the sheet, then use `/character submit` again."),
        tone="bad",
    ),
    "purchases_set": Wording(phrase("Purchases")),
    # The log shows these titles, so what was asked for is left to a remark.
    "xp_claimed": Wording(phrase("XP claimed")),
    "xp_held": Wording(phrase("XP held for a purchase")),
    "claim_approved": Wording(phrase("Claim from session {session} approved")),
    "request_returned": Wording(phrase("Request returned"), tone="bad"),
    "request_withdrawn": Wording(phrase("Request withdrawn")),
    "limits_set": Wording(phrase("Limits changed")),
}

FACTS: dict[str, Sentence] = {
    "let_in": phrase("No longer waiting: {names:and}."),
    "all_purchases_wait": phrase(
        "Every XP purchase needs a Storyteller's approval. Its XP is held until then."
    ),
    "disciplines_wait": phrase(
        "Buying a Discipline needs a Storyteller's approval. The XP is held until then."
    ),
    "disciplines_and_potency_wait": phrase(
        "Buying a Discipline or Blood Potency needs a Storyteller's approval. The XP is held "
        "until then."
    ),
    "no_purchases_wait": phrase("Purchases need no approval."),
    "asked_for": phrase("Request: {what}."),
    "a_claim": phrase("a claim for {xp} XP"),
    "a_purchase": phrase("{trait:name} for {xp} XP"),
    "a_noted_purchase": phrase("{trait:name} ({note}) for {xp} XP"),
    "characters_limited": Plural(
        "Each player can have {count} character in play.",
        "Each player can have {count} characters in play.",
    ),
    "hunts_limited": Plural(
        "Each character gets {count} hunt a night.",
        "Each character gets {count} hunts a night.",
    ),
    "hunts_unlimited": phrase("Hunts are not limited."),
}
