"""Hunts and feeding."""

from bot.render.words.wording import Plural, Sentence, Wording
from rules.text.language import phrase

NOTES: dict[str, Wording] = {
    "found_animals": Wording(phrase("Found: animals"), tone="blood"),
    "found_bags": Wording(phrase("Found: bagged blood"), tone="blood"),
    "found_a_vampire": Wording(phrase("Found: another vampire"), tone="blood"),
    "found_blood": Wording(phrase("Found: up to {amount} blood"), tone="blood"),
}

FACTS: dict[str, Sentence] = {
    "feeding_gives_a_die": phrase("Feeding gives +1 die to {disciplines:names}."),
    "feed_a_sip": phrase("Feed: sip"),
    "feed_safely": phrase("Feed: safe"),
    "feed_harmfully": phrase("Feed: harmful"),
    "feed_to_the_death": phrase("Feed: kill"),
    "feed_on": phrase("Feed: {source:lower}"),
    "feed_points": phrase("Feed: {amount} blood"),
    "slakes_hunger": phrase("Hunger -{amount}"),
    "slakes_down_to": phrase("Hunger to {hunger}"),
    "slakes_down_to_either": phrase("Hunger to {least} or {most}"),
    "slakes_nothing": phrase("Hunger stays"),
    "costs_willpower": phrase("{amount} Willpower"),
    "costs_aggravated": phrase("{count} Aggravated"),
    "vessel_safe": phrase("safe"),
    "vessel_weakened": phrase("weakens prey"),
    "vessel_needs_hospital": phrase("hospitalises prey"),
    "vessel_wounded": phrase("prey loses {levels} health levels"),
    "vessel_dies": phrase("kills prey"),
    "fills_the_pool": phrase("fills you up"),
    "left_this_week": phrase("{source:name} can slake {left} more Hunger before night {night}."),
    "none_left_this_week": phrase("{source:name} can slake no more Hunger before night {night}."),
    "shares_the_wounds": phrase("{source:name}: they suffer the victim's wounds, up to {most}."),
    "always_harms": phrase("{source:name}: every drink from a human does harm."),
    "never_sated": phrase("{source:name}: mortal blood leaves Hunger at {floor}."),
    "feeding_costs_willpower": phrase("{source:name}: this blood costs {amount} Willpower."),
    "taken_as_human_blood": phrase(
        "I took that as human blood, which matters to this clan. If it was not, use `/undo`, and "
        "feed again with `animal` or `vampire` as the `source`."
    ),
    "blood_burns": phrase("{source:name}: each point of that blood deals {amount} lethal damage."),
    "bite_wounds": Plural(
        "{source:name}: a mortal loses {count} health level per blood point, {amount} in all.",
        "{source:name}: a mortal loses {count} health levels per blood point, {amount} in all.",
    ),
}
