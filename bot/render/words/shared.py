"""What both editions say."""

from bot.render.words.wording import Plural, Sentence, Wording
from rules.shared.xp import WORKINGS
from rules.text.language import phrase

AWAKE = Wording(phrase("Awake"), phrase("It is night {night}."))
BEAST_HAS_CONTROL = phrase("The Beast has control until the scene ends.")

NOTES: dict[str, Wording] = {
    "recorded": Wording("{title}"),
    "action": Wording(Plural("{count} success", "{count} successes")),
    "action_failure": Wording(phrase("Failure"), tone="bad"),
    "awake": AWAKE,
    "no_damage": Wording(phrase("No damage"), tone="good"),
    "changed_in_secret": Wording(phrase("Changed in secret by a Storyteller")),
    # The clock
    "own_turn_ended": Wording(
        phrase("Next turn"), phrase("Anything that is limited per turn can be done again.")
    ),
    "turn_ends": Wording(phrase("Time passes"), phrase("The turn ends.")),
    "scene_ends": Wording(phrase("Time passes"), phrase("The scene ends.")),
    "night_ends": Wording(phrase("Time passes"), phrase("The night ends.")),
    "session_ends": Wording(phrase("Time passes"), phrase("The session ends.")),
    "plain_dice": Wording("{dice} = {total}"),
    "left_conflict": Wording(phrase("Out of the conflict")),
    # Upkeep
    "renamed": Wording(phrase("Renamed"), phrase("{old} is now {new}.")),
    "retired": Wording(
        phrase("Retired"),
        phrase(
            "The sheet and its history are kept. `/character restore` brings the character back "
            "into play."
        ),
    ),
    "restored": Wording(phrase("Back in play")),
    "now_an_npc": Wording(phrase("Now an NPC")),
    "handed_over": Wording(phrase("Handed to a new player")),
    "undone": Wording(phrase("Undone")),
    "sheet_restored": Wording(phrase("Sheet restored")),
    "xp_awarded": Wording(phrase("{xp} XP awarded"), tone="good"),
    "xp_taken_back": Wording(phrase("{xp} XP taken back"), tone="good"),
    "xp_spent": Wording(phrase("{xp} XP spent"), tone="good"),
}

FACTS: dict[str, Sentence] = {
    "line": "{text}",
    "plain_faces": "🎲 {dice} → {faces:dotted}",
    "merit": "{merit:name}{details}",
    "sum": "{parts}",
    "modifier_adds": phrase("{source:name} adds {amount}."),
    "sunlight_spares": phrase("Sunlight does not harm the living."),
    "rated": "{trait:name} {before} → {after}",
    "reworded": phrase("{trait:name}: {before} → {after}"),
    "named": "{of:name}",
    "all_named": "{of:slashed}",
    "none": phrase("none"),
    "added": phrase("Added: {things:and}"),
    "removed": phrase("Removed: {things:and}"),
    "rewritten": phrase("Changed: {parts:names}"),
    "specialty": "{trait:name} ({name})",
    "macro": phrase("macro {name}"),
    "taken_back": phrase("This undoes: {what:and}."),
    "taken_back_elsewhere": phrase("This undoes a change made in another channel."),
    "roll_stands": phrase("The roll stands: {what:and}. Only the sheet is put back."),
    "now_retired": phrase("The character is now retired."),
    "bought": phrase("{trait:name}: {why}"),
    **WORKINGS,
    "price_each": Plural("{count} specialty x {each}", "{count} specialties x {each}"),
    "price_for_a_ghoul": phrase("a ghoul's price"),
    "price_of_a_ghouls_first": phrase("a ghoul's first power comes with the blood"),
    "price_by_hand": phrase("cost set by hand"),
}
