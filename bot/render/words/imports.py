"""What an importer remarks on."""

from bot.render.words.wording import Sentence, Wording
from rules.text.language import phrase

NOTES: dict[str, Wording] = {}

FACTS: dict[str, Sentence] = {
    # Assumed
    "file_assumed": phrase("These were missing, so I assumed: {things:and}."),
    "assumed_number": phrase("{what:name} {value}"),
    "assumed_one_check": phrase("one Rouse Check for {power}"),
    "assumed_vampire": phrase("a vampire"),
    "assumed_kind": "{kind:lower}",
    "assumed_unhurt": phrase("no wounds"),
    # Asked
    "topic_xp": phrase("XP"),
    "ask_for": phrase("Choose: {what:name}"),
    "ask_which_kind": phrase("Vampire, ghoul or mortal?"),
    "ask_ticks": phrase("{what:name} has {ticked} ticked. What do the ticks mean?"),
    "ask_unspent": phrase("How much XP is unspent?"),
    "answer_generation": phrase("{nth:ordinal} generation"),
    "answer_kind": "{kind:name}",
    "answer_spent": phrase("Points spent: {left} of {size} left"),
    "answer_left": phrase("What is left: {left} of {size}"),
    "answer_size": phrase("The track's size: {size}, undamaged"),
    "answer_damage": phrase("Damage taken: {damage} Superficial"),
    "answer_xp": phrase("{left} XP unspent of {earned}"),
    # Corrected
    "file_text_cut": phrase("{text:quoted} was cut to {most} characters."),
    "file_out_of_range": phrase("{what:name} {value} is out of range, and became {fitted}."),
    "file_level_out_of_range": phrase(
        "{what}'s level {value} is out of range, and became {fitted}."
    ),
    "file_cost_out_of_range": phrase("{what}'s cost {value} is out of range, and became {fitted}."),
    "file_clan_became": phrase("The clan {typed:quoted} became {clan:name}."),
    "file_power_cost": phrase(
        "The file gives {power:name} a cost of {theirs}. I used the catalogue's, which is {ours}."
    ),
    "file_track_size": phrase(
        "I kept {track:name} at {boxes}, although the Attributes would make it {natural}."
    ),
    "file_more_remarks": phrase("And {count} more. Check the sheet."),
    "file_own_traits": phrase("Added as custom traits: {items:all}."),
    "file_macros_differ": phrase(
        "These macros work differently here: {items:all}. They roll Hunger dice, and give no "
        "Stains or Rouse Check reroll unless you add a `power` with `/macro save`."
    ),
    "file_macros_reroll": phrase(
        "These macros reroll a Rouse Check only if Blood Potency covers their Discipline's rating: "
        "{items:all}. `/macro save` can name the power instead."
    ),
    "default_potency": phrase(
        "I took Blood Potency 0 to mean that it was left blank. If it really is 0, use "
        "`/character set potency=0`."
    ),
    "generation_by_pool": phrase("A Blood Pool of {size} means the {nth:ordinal} generation."),
    "pdf_gap": phrase("The dots of {what:name} have a gap, and were counted as {dots}."),
    "pdf_touchstones": phrase(
        "The sheet has one box for Touchstones and Convictions, so all are listed as Touchstones."
    ),
    # Left out
    "file_not_understood": phrase("Left out: {items:all}."),
    "file_unlisted_powers": phrase(
        "I left out powers that I do not know: {items:all}. Add them with `/character learn`."
    ),
    "file_macros_left_out": phrase(
        "I left out macros whose name or pool does not work here: {items:all}."
    ),
    "list_cut_short": phrase(
        "The list has no {trait:name}, so it may be cut off. Check the Skills."
    ),
    "file_odd_generation": phrase("Left out: the generation, {typed:quoted}."),
    "file_unusable_name": phrase("Left out: {typed:quoted}, whose name would not work in a pool."),
    "file_odd_pool": phrase(
        "I could not read {typed:quoted} as the pool of {power}. Set it with `/character learn`."
    ),
    "file_odd_number": phrase(
        "I could not read {typed:quoted} as a number for {item:name}. Check it on the sheet."
    ),
    "file_armour_not_worn": phrase(
        "Left out: {gear:name}, which is not equipped. `/gear add` puts armour on."
    ),
    "file_weapon_pool": phrase("The pool of {gear:name} could not be read, so it is {pool}."),
    "file_no_place": phrase("Left out, with no place on the sheet: {items:all}."),
    "file_v20_powers": phrase("I left out powers that I do not know: {items:all}."),
    "file_item": phrase("{name:quoted}"),
    "file_more_items": phrase("{count} more"),
    "file_not_read": phrase("Not read from the file: {parts:and}."),
    "unread_appearance": phrase("appearance"),
    "unread_background": phrase("background"),
    "unread_biography": phrase("biography"),
    "unread_bonuses": phrase("the bonuses of {item:quoted}"),
    "unread_effects": phrase("active effects"),
    "unread_equipment": phrase("equipment"),
    "unread_gear": phrase("gear"),
    "unread_history": phrase("history"),
    "unread_notes": phrase("notes"),
    "unread_private_notes": phrase("private notes"),
    "unread_sect": phrase("sect"),
    "unread_tenets": phrase("tenets"),
    "unread_touchstones": phrase("touchstones"),
    # Progeny
    "progeny_humanity": phrase(
        "Check your Humanity, because Progeny's download resets it. Importing again will not "
        "overwrite your correction."
    ),
    "progeny_hunger": phrase(
        "Hunger is 0, which is Progeny's default. If that is wrong, use `/character set hunger=1`."
    ),
    "progeny_predator": phrase(
        "The file lacks the merits and flaws that this predator type always gives. Add them "
        "yourself."
    ),
    "progeny_grant": phrase(
        "Added for the predator type ({predator:name}): {advantage:name} {dots}."
    ),
    "progeny_foundry_file": phrase(
        "Progeny's download for Foundry lacks Hunger and damage. Its plain JSON keeps them."
    ),
    "progeny_inconnu_file": phrase(
        "Progeny's download for Inconnu lacks Hunger, damage and XP. Its plain JSON keeps them."
    ),
    "progeny_discipline": phrase(
        "I raised {discipline:name} to {count}, so that it has a dot for each of its powers."
    ),
    # Foundry
    "foundry_track": phrase(
        "{track:name} {size} is Foundry's default, so I worked it out from the Attributes "
        "instead. If it really is {size}, use `/character set {track}={size}`."
    ),
    "foundry_potency": phrase(
        "Blood Potency 0 is Foundry's default, so I ignored it. If it really is 0, use "
        "`/character set potency=0`."
    ),
    "foundry_difficulties": phrase("Left out: the general difficulties."),
    "foundry_no_blood": phrase(
        "The Blood Pool is empty. If that is wrong, use `/character set blood=10`."
    ),
}
