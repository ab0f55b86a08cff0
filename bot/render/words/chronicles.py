"""What is announced to a whole chronicle: its settings, its clock and its recaps."""

from bot.render.words.wording import Plural, Sentence, Wording
from rules.editions import EDITIONS
from rules.text.language import phrase

NOTES: dict[str, Wording] = {
    "chronicle_began": Wording(
        phrase("A chronicle begins"),
        phrase(
            "{name} plays {edition} in this channel and its threads. It is in Casual mode, "
            "which `/chronicle mode` changes."
        ),
        tone="blood",
    ),
    "chronicle_linked": Wording(phrase("Linked"), phrase("{name} is now played in that channel.")),
    "chronicle_unlinked": Wording(
        phrase("Unlinked"),
        phrase(
            "{name} is no longer played in that channel. Nothing is lost, and `/chronicle "
            "link` brings it back."
        ),
    ),
    "chronicle_renamed": Wording(phrase("Chronicle renamed"), phrase("{old} is now {new}.")),
    "storyteller_appointed": Wording(phrase("Storyteller appointed")),
    "storyteller_removed": Wording(phrase("Storyteller removed")),
    "mode_set": Wording(phrase("{mode:name} mode"), tone="blood"),
    "language_set": Wording(
        phrase("Language: {language}"),
        phrase("Commands keep their English names, and traits can always be typed in English."),
    ),
    "settings_changed": Wording(phrase("Settings changed")),
    "log_started": Wording(
        phrase("Log started"),
        phrase(
            "Every change is posted in the log channel, except secrets and anything from a "
            "channel that the log's readers cannot see."
        ),
    ),
    "log_stopped": Wording(phrase("Log stopped"), phrase("`/ledger` still has everything.")),
    "next_turn": Wording(
        phrase("Next turn"), phrase("Everyone in this scene can again do what is limited per turn.")
    ),
    "next_scene": Wording(phrase("Next scene")),
    "night_began": Wording(phrase("Night {night}"), tone="blood"),
    "session_recap": Wording(phrase("Session {session}: recap"), tone="great"),
    "conflict_began": Wording(
        phrase("A conflict begins"),
        phrase("Everyone who acts here now shares the same turns."),
        tone="blood",
    ),
    "conflict_turn": Wording(phrase("Turn {turn}")),
    "conflict_ended": Wording(phrase("The conflict is over")),
    "pool_declared": Wording(phrase("Declared"), phrase("{name} will roll {pool}.")),
    "lost": Wording(phrase("Lost to {name}"), "{outcome}"),
    "wound_adjusted": Wording(phrase("Wound adjusted"), phrase("It is now {what:and}.")),
    "wound_taken_back": Wording(phrase("Wound taken back")),
    "members_skipped": Wording(phrase("Left out of this action"), "{who:lines}"),
    "always_keeps": Wording(
        phrase("Dice always kept"),
        phrase(
            "Fights no longer wait for you to reroll. To be asked again, use `/conflict keep "
            "always: False`."
        ),
    ),
    "asked_to_keep": Wording(
        phrase("Rerolls offered again"),
        phrase("Fights wait whenever a reroll could change the result."),
    ),
    "defence_ordered": Wording(phrase("Defence set to: {defence:name}")),
    "defences_ordered": Wording(
        phrase("Defence set to: {defence:name}"), phrase("For {names:and}.")
    ),
    "changed_elsewhere": Wording(phrase("Changed in a channel that you cannot read")),
    "characters_deleted": Wording(
        phrase("Deleted"), phrase("Gone for good: {names:and}."), tone="dire"
    ),
    "difficulty_hidden": Wording(phrase("Difficulty hidden")),
    "xp_for_each": Wording(phrase("{xp} XP per character"), tone="good"),
    "no_xp_awarded": Wording(phrase("No XP awarded")),
    "not_awarded": Wording(phrase("Not awarded")),
}

FACTS: dict[str, Sentence] = {
    "how_players_begin": phrase(
        "Players can make a character with `/character build`, or start from `/help`."
    ),
    "how_to_change_language": phrase("Language: {language}. `/chronicle language` changes it."),
    "chronicle_displaced": phrase(
        "It takes the place of {name}, which `/chronicle link` can bring back."
    ),
    "everyone_with_role": phrase("This applies to everyone with the role {role}."),
    "mode_point": phrase("• {point}"),
    "switched_on": phrase("{switch:name}: on. {meaning}"),
    "switched_off": phrase("{switch:name}: off"),
    "settings_already_so": phrase("Those settings were already in place."),
    "locked_sheets_when_on": phrase(
        "Lets only Storytellers create, import, restore or edit characters."
    ),
    "plain_text_when_on": phrase("Sends replies as text instead of embeds and pictures."),
    "final_death_awaits": phrase("This is Final Death if a Storyteller confirms it."),
    "conflict_ends_too": phrase("The conflict is over."),
    "skipped_for": phrase("{names:all}: {why}"),
    "skipped_down": phrase("down"),
    "skipped_absent": phrase("has not joined"),
    "skipped_acted": phrase("already acted"),
    "skipped_no_room": phrase("too many for one attack"),
    "nothing_expires": phrase("No effects wear off."),
    "recovered_between_sessions": phrase("Characters recover between sessions."),
    "expired_for": phrase("{name} · {changes:dotted}"),
    "expired_for_more": phrase("And {count} more, each in their `/ledger`."),
    "how_to_wake": phrase("Press Wake, or your character will wake with their first action."),
    "difficulty_is": phrase("It is {difficulty}."),
    "it_is_the_usual": phrase("It is the usual difficulty."),
    "xp_earners": phrase("Earned by {names:all}."),
    "nobody_has_played": phrase(
        "Nobody has played this session. To give XP anyway, use `/xp award` with a `character`."
    ),
    "xp_skipped": phrase(
        "I saw no activity from {names:all} this session: no action rolls, posts, spending or "
        "damage. To give XP anyway, use `/xp award` with a `character`."
    ),
    "xp_not_for_the_absent": phrase("These characters' players have left the server: {names:all}."),
    "so_many_more": phrase("{count} more"),
    "recap_quiet": phrase("Nothing was rolled or spent this session."),
    "recap_totals": phrase("{totals:dotted}"),
    "recap_doer": phrase("{name} ({count})"),
    "recap_rolls": phrase("Action rolls: {count}"),
    "recap_rouse_checks": phrase("Rouse Checks: {count}"),
    "recap_hunger_gained": phrase("Hunger gained: {count}"),
    "recap_blood_spent": phrase("Blood spent: {count}"),
    "recap_feedings": phrase("Feedings: {count}"),
    "recap_posts": phrase("Posts: {count}"),
    "recap_criticals": phrase("Criticals: {names:all}"),
    "recap_messy_criticals": phrase("Messy criticals: {names:all}"),
    "recap_bestial_failures": phrase("Bestial failures: {names:all}"),
    "recap_botches": phrase("Botches: {names:all}"),
    "recap_frenzies": phrase("Frenzies: {names:all}"),
    "recap_compulsions": phrase("Compulsions: {names:all}"),
    "recap_kills": phrase("Kills: {names:all}"),
    "recap_stains": phrase("Stains: {names:all}"),
    "recap_humanity_lost": phrase("Humanity lost: {names:all}"),
    "recap_torpors": phrase("Fell into torpor: {names:all}"),
    "recap_played": Plural(
        "{count} character played: {names:all}.", "{count} characters played: {names:all}."
    ),
}

# Each edition words its own modes and house rules.
for _edition in EDITIONS.values():
    for _rule, _meaning in _edition.house_rules.items():
        FACTS[f"{_edition.id}_{_rule}_when_on"] = _meaning
    for _mode, _points in _edition.modes.items():
        FACTS |= {f"{_edition.id}_{_mode}_{at}": point for at, point in enumerate(_points)}
