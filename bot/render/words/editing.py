"""Hand edits, imports and macros."""

from bot.render.words.wording import Sentence, Wording
from rules.text.language import phrase

NOTES: dict[str, Wording] = {
    "character_created": Wording(phrase("Character created")),
    "sheet_updated": Wording(phrase("Sheet updated")),
    "nothing_changed": Wording(phrase("Nothing changed")),
    "edited_by_hand": Wording(phrase("Edited by hand")),
    "final_death_confirmed": Wording(phrase("Final Death confirmed"), tone="dire"),
    "imported": Wording(phrase("Imported from {source}")),
    "npcs_joined": Wording(phrase("Joined the conflict"), "{names:all}"),
    "gear_added": Wording(phrase("Gear added")),
    "gear_removed": Wording(phrase("Gear removed")),
    "macro_saved": Wording(phrase("Macro saved")),
    "macro_deleted": Wording(phrase("Macro deleted"), "{macro}"),
}

FACTS: dict[str, Sentence] = {
    "left_out": phrase("Left out: {things:and}."),
    "learn_unread_power": phrase("Use `/character learn` to add any power that I could not read."),
    "merit_not_listed": phrase(
        "I do not know {typed:quoted}, so I saved it as typed. Did you mean {near:name}?"
    ),
    "merit_is_text": phrase(
        "{typed:quoted} is saved only as a note, and has no effect. Give it a rating to make it a "
        "merit. If it is a Background, set it as a trait instead."
    ),
    "unplaced_text": "{text:quoted}",
    "xp_is_awarded": phrase("XP, which a Storyteller awards"),
    "option_loses_line_breaks": phrase(
        "Discord removes line breaks from a command. To paste a whole sheet, use `/character "
        "edit` and press Paste."
    ),
    "imported_from": phrase("Imported from {source}."),
    "gear_armour": phrase("{gear:name} (armour {rating})"),
    "gear_stiff_armour": phrase("{gear:name} (armour {rating}, penalty {dice})"),
    "gear_weapon": "{gear:name} (+{rating} {harm:name}, {pool})",
    "gear_blunt": "{gear:name} (+{rating}, {pool})",
    "gear_protects": phrase("{gear:name} gives armour {rating}."),
    "better_armour": phrase("Armour does not stack, so only {gear:name} counts."),
    "gear_deals": phrase(
        "An attack with {gear:name} rolls {pool}. Its damage is {harm:name}, with a bonus of "
        "+{rating}."
    ),
    "gear_deals_blunt": phrase(
        "An attack with {gear:name} rolls {pool}. Its damage is blunt, with a bonus of +{rating}."
    ),
    "macro_is": phrase("{macro}: {pool}"),
    "macro_replaces": phrase("It replaces {macro}: {pool}"),
    "macros_follow": phrase("Macros that build on it have changed with it: {macros:and}."),
    "macro_hides": phrase(
        "In a pool, `{macro}` now means this macro. To roll {hidden:name}, type more of its name."
    ),
    "how_to_roll_macro": phrase("Roll it with `/roll {macro}`."),
}
