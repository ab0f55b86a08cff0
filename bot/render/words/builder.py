"""The builder's questions, a table's starting point, and how a sheet departs from a new one's."""

from bot.render.words.wording import Plural, Sentence, Wording
from rules.text.language import phrase

NOTES: dict[str, Wording] = {
    "starting_point_set": Wording(
        phrase("New characters"), phrase("`/character build` now uses these settings.")
    ),
}

FACTS: dict[str, Sentence] = {
    "ask_age": phrase(
        "What kind of character are you making? Most tables start as neonates. Your choices "
        "are saved as you go."
    ),
    "ask_kind": phrase(
        "What kind of character are you making? Most players are vampires. Your choices are "
        "saved as you go."
    ),
    "ask_clan": phrase("Your clan gives you your Disciplines, which are your powers, and a curse."),
    "ask_domitor": phrase("Which clan's blood do you drink? Your power comes from it."),
    "ask_best_attribute": phrase("Attributes are raw talent. Pick your best, which is 4."),
    "ask_good_attributes": phrase("Pick three more that you are good at. Each is 3."),
    "ask_worst_attribute": phrase("Pick your worst, which is 1. The other four are 2."),
    "ask_skill_spread": phrase(
        "Skills are what you have learned. Do you know a little of everything, or a few things "
        "well?"
    ),
    "ask_skills": phrase("Pick the Skills that you want rated {dots}."),
    "ask_specialty": phrase(
        "A specialty adds a die in one narrow field. Which Skill gets your free specialty?"
    ),
    "ask_specialty_names": phrase("Name the narrow field that each specialty covers."),
    "ask_first_discipline": phrase(
        "Pick your strongest Discipline. It has two dots, and two powers."
    ),
    "ask_second_discipline": phrase("Pick a second Discipline. It has one dot, and one power."),
    "ask_power": phrase("Pick the power that comes with {discipline:name} {dots}."),
    "ask_rite": phrase("{discipline:name} comes with a free {rite:name}. Pick one."),
    "ask_ghouls_power": phrase("The blood gives you one power. Pick it."),
    "ask_predator": phrase(
        "How do you hunt? Your predator type gives you a specialty, a Discipline dot and more."
    ),
    "ask_predators_specialty": phrase(
        "Your predator type gives you a specialty, or a first dot in its Skill. Pick one."
    ),
    "ask_predators_discipline": phrase(
        "Your predator type gives you a dot in one of these Disciplines. Pick one."
    ),
    "ask_predators_advantage": phrase("Your predator type gives you an Advantage. Pick one."),
    "ask_predators_flaw": phrase("Your predator type gives you a Flaw. Pick one."),
    "ask_thin_blood_merits": phrase(
        "Pick one to three thin-blood Merits. You must take a thin-blood Flaw for each."
    ),
    "ask_thin_blood_flaws": phrase("Pick a thin-blood Flaw for each of those Merits."),
    "ask_affinity": phrase("Pick the Discipline that you have an affinity for."),
    "ask_bane": phrase("Pick the clan whose bane you bear."),
    "ask_advantage": phrase(
        "Advantages are what you own, whom you know, and your gifts. Pick one."
    ),
    "ask_flaw": phrase("Flaws are the trouble that follows you. Pick one."),
    "ask_rating": phrase("How many dots of {of:name}?"),
    "ask_convictions": phrase(
        "Pick one to three Convictions, the rules that you live by. Each has a Touchstone, a "
        "mortal who embodies it."
    ),
    "ask_own_convictions": phrase("Write one to three Convictions, and a Touchstone for each."),
    "ask_particulars": phrase("Say who you are in a few words, or leave that for later."),
    "ask_xp": phrase("Spend your starting XP, or keep it for later."),
    "ask_attribute_priorities": phrase(
        "Attributes are raw talent. Which group gets the most dots?"
    ),
    "ask_ability_priorities": phrase(
        "Talents come from instinct, Skills from practice and Knowledges from study. Which group "
        "gets the most dots?"
    ),
    "ask_share": phrase(
        "Share {dots} extra dots among your {group:name} Attributes. A rating of 2 is average."
    ),
    "ask_abilities": phrase("Pick the {group:name} that you want rated {dots}."),
    "ask_clan_discipline": phrase("Each dot of a Discipline is a power. Pick one to put dots in."),
    "ask_ghouls_discipline": phrase("Every ghoul has Potence 1. Pick one more Discipline."),
    "ask_background": phrase("Backgrounds are what you own and whom you know. Pick one."),
    "ask_path": phrase("What keeps your Beast in check? For most it is Humanity."),
    "ask_virtues": phrase(
        "The first two Virtues add up to your Humanity or Path. Courage is your Willpower."
    ),
    "ask_v20_flaw": phrase(
        "Flaws are optional. Each point of Flaws gives you one more freebie to spend."
    ),
    "ask_freebie": phrase("Freebies buy more of anything, one dot or merit at a time."),
    "ask_magic_path": phrase("Pick the path that your {discipline:name} follows."),
    "age_and_generation": phrase("{age:name}, {nth:ordinal} generation"),
    "clan_and_disciplines": "{clan:name} ({disciplines:names})",
    "predator_and_disciplines": "{predator:name} ({disciplines:or})",
    "power_and_level": phrase("{power:name} (level {level})"),
    "first_dot_instead": phrase("A first dot of {skill:name}"),
    "new_specialty": phrase("A specialty in {skill:name}"),
    "touchstone_is": phrase("Touchstone: {who:name}"),
    "meaning_of": "{of:meaning}",
    "write_my_own": phrase("Write my own"),
    "keep_the_xp": phrase("Keep the rest"),
    "none_at": phrase("None at {dots}"),
    "no_more_flaws": phrase("No more flaws"),
    "no_ritual": phrase("No ritual"),
    "picks_left": phrase("Left to pick: {count}"),
    "dots_left": Plural("{count} dot left", "{count} dots left"),
    "xp_left": phrase("XP left: {count}"),
    "freebies_left": phrase("Freebies left: {count}"),
    "flaw_points_left": phrase("Flaw points left: {count}"),
    "starts_with_xp": phrase("This character starts with {xp} XP, of which {left} is unspent."),
    "starts_by_the_book": phrase("Every clan is allowed, with the usual dots and XP."),
    "starting_age": phrase("Starting age: {age:name}."),
    "starting_freebies": phrase("Extra freebies: {freebies}."),
    "starting_xp": phrase("Extra XP: {xp}."),
    "starting_clans": phrase("Clans allowed: {clans:names}."),
    "dots_total": "{part:name} {dots}",
    "dots_depart": Plural(
        "{part:name}: {count} dot instead of the usual {usual}.",
        "{part:name}: {count} dots instead of the usual {usual}.",
    ),
    "spread_departs": phrase("{part:name}: rated {held} instead of the usual {usual}."),
    "rating_departs": phrase("{of:name} is {dots}, but a starting character has {usual} at most."),
    "too_little_willpower": phrase(
        "Willpower is {dots}, but a starting character on a Path needs at least {usual}."
    ),
    "generation_departs": phrase(
        "The generation is {nth:ordinal}, but a starting character is {usual:ordinal} at the "
        "lowest."
    ),
    "not_two_in_clan": phrase(
        "A starting character has two dots in one clan Discipline, and one in another."
    ),
    "too_few_in_clan": phrase("A starting character has {usual} dots in clan Disciplines."),
    "xp_overspent": phrase(
        "The extra dots cost at least {cost} XP, but the sheet accounts for only {xp}."
    ),
    "freebies_overspent": phrase(
        "The extra dots cost at least {cost} freebies, but this character has only {freebies}."
    ),
    "clan_not_allowed": phrase("{clan:name} is not among this chronicle's clans."),
    "not_open_to_them": phrase("A character of this kind or clan cannot take {of:name}."),
    "power_out_of_reach": phrase("{power:name} needs {discipline:name} {dots}."),
    "power_needs_another": phrase("{power:name} needs {powers:or} first."),
    "too_many_powers": phrase(
        "{discipline:name} has {powers} powers, but each dot gives only one."
    ),
}
