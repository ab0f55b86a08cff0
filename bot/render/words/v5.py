"""What V5 says."""

from bot.render.words.shared import BEAST_HAS_CONTROL
from bot.render.words.wording import Plural, Sentence, Wording
from rules.text.language import phrase

NOTES: dict[str, Wording] = {
    "action_critical": Wording(phrase("Critical win"), tone="great"),
    "action_messy": Wording(phrase("Messy critical"), tone="blood"),
    "action_win": Wording(phrase("Success"), tone="good"),
    "action_automatic": Wording(phrase("Automatic win"), tone="good"),
    "action_total_failure": Wording(phrase("Total failure"), tone="bad"),
    "action_bestial": Wording(phrase("Bestial failure"), tone="dire"),
    # The Blood
    "rouse_check": Wording(phrase("Rouse Check: {purpose:name}")),
    "rouse_check_of_several": Wording(phrase("Rouse Check: {purpose:name} ({number} of {of})")),
    "did_not_rise": Wording(
        phrase("Torpor"),
        phrase("The vampire does not wake. Only a Storyteller can end the torpor."),
        tone="dire",
    ),
    "blush_for_nights": Wording(
        phrase("Blush of Life"),
        phrase("The body is warm and breathes through night {night}."),
        tone="good",
    ),
    "blush_until_dawn": Wording(
        phrase("Blush of Life"), phrase("The body is warm and breathes until dawn."), tone="good"
    ),
    "wounds_close": Wording(phrase("Superficial damage mended"), tone="good"),
    "mend_booked": Wording(
        phrase("Mend booked for the next waking"),
        phrase("It will mend 1 Aggravated damage, and cost 3 Rouse Checks."),
    ),
    "mend_cancelled": Wording(
        phrase("Mend cancelled"), phrase("No Rouse Checks will be rolled for it on waking.")
    ),
    "mend_not_needed": Wording(
        phrase("Mend not needed"),
        phrase("No Aggravated damage is left, so no Rouse Checks are rolled for it."),
    ),
    "deep_wound_closes": Wording(phrase("Aggravated damage mended"), tone="good"),
    "wound_stays_open": Wording(
        phrase("Nothing mended"),
        phrase("Feed, then book it again with `/mend damage: aggravated`."),
        tone="bad",
    ),
    "fed": Wording(phrase("Feeding: {source:lower}"), tone="blood"),
    "no_resonance": Wording(phrase("No Resonance")),
    "fleeting_resonance": Wording(phrase("Fleeting {humour:name} Resonance"), tone="blood"),
    "intense_resonance": Wording(phrase("Intense {humour:name} Resonance"), tone="blood"),
    "acute_resonance": Wording(phrase("Acute {humour:name} Resonance"), tone="blood"),
    # Powers
    "power_takes_effect": Wording("{power:name}", phrase("The power takes effect."), tone="good"),
    "power_lasts": Wording("{power:name}", "{power:meaning}", tone="good"),
    "willpower_paid": Wording(phrase("{count} Willpower spent"), tone="bad"),
    "bane_takes_hold": Wording(phrase("The bane takes hold"), tone="dire"),
    "bane_rolled": Wording(phrase("The bane stirs"), phrase("Each 10 deals 1 Aggravated damage.")),
    "power_ended": Wording(phrase("{power:name} ends")),
    "power_learned": Wording(phrase("Power learned")),
    "power_forgotten": Wording(phrase("Power forgotten")),
    "power_costs_less": Wording(phrase("Power edited by hand")),
    # Fights
    "took_stance": Wording(phrase("In the conflict"), "{stance:name}."),
    "superficial_to_health": Wording(phrase("{amount} Superficial damage to Health"), tone="bad"),
    "aggravated_to_health": Wording(phrase("{amount} Aggravated damage to Health"), tone="dire"),
    "superficial_to_willpower": Wording(
        phrase("{amount} Superficial damage to Willpower"), tone="bad"
    ),
    "aggravated_to_willpower": Wording(
        phrase("{amount} Aggravated damage to Willpower"), tone="dire"
    ),
    "injured": Wording(phrase("Injury: {injury:name}"), "{injury:meaning}", tone="dire"),
    "collapsed": Wording(phrase("The body gives out"), tone="dire"),
    # The Beast
    "fury_mastered": Wording(
        phrase("Fury frenzy resisted"),
        phrase("On a critical win, holding back the Beast does not cost a turn."),
        tone="great",
    ),
    "fury_resisted": Wording(
        phrase("Fury frenzy resisted"), phrase("Holding back the Beast takes a turn."), tone="good"
    ),
    "fury_frenzied": Wording(phrase("Fury frenzy!"), BEAST_HAS_CONTROL, tone="dire"),
    "hunger_frenzy_mastered": Wording(
        phrase("Hunger frenzy resisted"),
        phrase("On a critical win, holding back the Beast does not cost a turn."),
        tone="great",
    ),
    "hunger_frenzy_resisted": Wording(
        phrase("Hunger frenzy resisted"),
        phrase("Holding back the Beast takes a turn."),
        tone="good",
    ),
    "hunger_frenzy_frenzied": Wording(phrase("Hunger frenzy!"), BEAST_HAS_CONTROL, tone="dire"),
    "terror_mastered": Wording(
        phrase("Terror frenzy resisted"),
        phrase("On a critical win, holding back the Beast does not cost a turn."),
        tone="great",
    ),
    "terror_resisted": Wording(
        phrase("Terror frenzy resisted"),
        phrase("Holding back the Beast takes a turn."),
        tone="good",
    ),
    "terror_frenzied": Wording(phrase("Terror frenzy!"), BEAST_HAS_CONTROL, tone="dire"),
    "compelled": Wording(
        phrase("Compulsion: {compulsion:name}"), "{compulsion:meaning}", tone="dire"
    ),
    "acted_on_desire": Wording(phrase("Acted on a Desire"), tone="good"),
    "worked_toward_ambition": Wording(phrase("Worked toward an Ambition"), tone="good"),
    "stained": Wording(Plural("{count} Stain", "{count} Stains"), tone="dire"),
    "remorse_kept": Wording(phrase("Remorse: Humanity kept"), tone="good"),
    "remorse_fell": Wording(phrase("No remorse: Humanity falls"), tone="dire"),
}

FACTS: dict[str, Sentence] = {
    "not_counted": phrase("Not counted, though it may apply: {source:name} {amount:+}."),
    "counted_afterwards": phrase("{source:name} was added after the roll."),
    "took_half": phrase("Take Half: no dice are rolled."),
    "one_roll_combat": phrase("One-Roll Combat: take {damage} damage, without halving it."),
    "one_roll_unhurt": phrase("One-Roll Combat: take no damage."),
    "mark_your_own_willpower": phrase("Mark 1 Superficial Willpower on your own sheet."),
    "used_this_turn": phrase("Used this turn: {spends:names}"),
    "owes_surge_check": phrase("Owes a Rouse Check for Blood Surge"),
    "hunger_stops": phrase("Hunger cannot pass 5."),
    "effect_lost": phrase("Hunger would pass 5, so the effect is lost instead."),
    "effect_lost_to_several": phrase(
        "{failures} of the {checks} checks failed. That would take Hunger past 5, so the attempt "
        "fails and Hunger stays as it is."
    ),
    "settled_by_the_last_check": phrase("Hunger is worked out after the last check."),
    "overflow_has_its_own_pool": phrase(
        "Rousing past Hunger 5 is resisted with Composure + Resolve, not with Willpower."
    ),
    "counts_as_a_power": phrase("This counts as the turn's one Discipline power."),
    "sun_is_gentler": phrase("Sunlight is only Superficial to a thin-blood."),
    "weapons_are_worse": phrase("Blades and bullets are Aggravated to a thin-blood."),
    "humanity_counts_as": phrase("{source:name}: Humanity counts as {humanity}."),
    "rerolled_by": phrase("Rerolled: {source:name}."),
    "rerolled_by_humanity": phrase("Rerolled: Humanity 8 gives a second try."),
    "rerolled_by_potency": phrase(
        "Rerolled: Blood Potency {potency} gives a second try for a level {level} power."
    ),
    "oblivion_stains": phrase("With Oblivion, a Rouse Check that shows 1 or 10 brings a Stain."),
    "potency_mends": phrase("This mends {amount} Superficial damage, at Blood Potency {potency}."),
    "potency_could_mend_more": phrase(
        "This mends {amount} Superficial damage. Blood Potency {potency} could mend up to {most}."
    ),
    "mend_may_overflow": phrase(
        "Feed first: Hunger is {hunger}, and nothing mends if those checks would take it past 5."
    ),
    "drink_is_worth": phrase("This normally slakes up to {amount} Hunger."),
    "less_from_humans": phrase(
        "At Blood Potency {potency}, a drink from a human slakes {less} less."
    ),
    "half_from_animals": phrase(
        "At Blood Potency {potency}, animal and bagged blood slake half as much, rounding down."
    ),
    "nothing_from_animals": phrase(
        "At Blood Potency {potency}, animal and bagged blood slake nothing."
    ),
    "hunger_floor": phrase("Only a kill takes Hunger below 1."),
    "potent_hunger_floor": phrase(
        "Only a kill takes Hunger below {floor} at Blood Potency {potency}."
    ),
    "hunger_unchanged": phrase("Hunger {hunger}, unchanged"),
    "too_thin_to_resonate": phrase("A drink that slakes nothing gives no Resonance."),
    "victim_harmed": Plural(
        "The victim takes {count} Aggravated damage, and needs {count} success on Strength + "
        "Stamina to survive.",
        "The victim takes {count} Aggravated damage, and needs {count} successes on Strength + "
        "Stamina to survive.",
    ),
    "victim_dies": phrase("The victim dies. The Storyteller may call for `/stain`."),
    "only_a_flavour": phrase("It suits {disciplines:names}, but is too weak to add dice."),
    "resonance_from_a_sip": phrase(
        "For +1 die to {disciplines:names}, drink it with `/feed resonance: {humour:name}`."
    ),
    "resonance_from_a_drink": phrase(
        "For +1 die to {disciplines:names}, drink it with `/feed amount: {least} resonance: "
        "{humour:name}`."
    ),
    "resonance_dice": Plural(
        "The first die gives the temperament, and the last gives the humour.",
        "The first {count} dice give the temperament, and the last gives the humour.",
    ),
    "dyscrasia": phrase("It may carry a Dyscrasia."),
    "power": "{power:name} ({numbers})",
    "discipline_and_level": "{discipline:name} {level}",
    "numbers": "{discipline:name} {level}, {cost}",
    "numbers_with_pool": "{discipline:name} {level}, {cost}, {pool}",
    "numbers_with_difficulty": phrase("{numbers}, difficulty {difficulty}"),
    "all_to_pay": "{costs:and}",
    "willpower_to_pay": phrase("{count} Willpower"),
    "stains_to_pay": Plural("{count} Stain", "{count} Stains"),
    "price_with_a_dot": phrase("comes with a dot of {discipline:name}"),
    "clan_bane": phrase("Bane: {bane:meaning}"),
    "bane_may_apply": phrase(
        "{source:name} (Bane Severity {severity}) may apply, depending on where they slept."
    ),
    "bane_brings_features": Plural(
        "{source:name}: {count} Attribute loses a dot, through the next night.",
        "{source:name}: {count} Attributes lose a dot, through the next night.",
    ),
    "bane_afflicts": Plural(
        "{source:name}: Physical, Social or Mental pools lose {count} die for the scene.",
        "{source:name}: Physical, Social or Mental pools lose {count} dice for the scene.",
    ),
    "bane_beckons": phrase(
        "{source:name}: nearby vampires at Hunger 4 or more must test for Hunger frenzy."
    ),
    "bane_is_violent": phrase(
        "Brujah bane: a messy critical also deals {amount} Aggravated damage to whoever or "
        "whatever it was aimed at. Spending 1 Willpower makes that Superficial."
    ),
    "bane_defers_to_elders": phrase(
        "Ventrue bane: attacking a vampire of a lower generation costs {amount} Willpower."
    ),
    "bane_costs_checks": Plural(
        "{source:name}: this costs {count} Rouse Check.",
        "{source:name}: this costs {count} Rouse Checks.",
    ),
    "free": phrase("free"),
    "checks": Plural("{count} Rouse Check", "{count} Rouse Checks"),
    "learned": phrase("{power:name}: {numbers}."),
    "discipline_is_short": phrase(
        "The power was added, though its level is above this character's dots in "
        "{discipline:name} ({dots})."
    ),
    "numbers_changed": phrase("{power:name} is now {after}. It was {before}."),
    "differs_from_book": phrase("{power:name} is {after} here. In the book it is {before}."),
    "already_paid_for": phrase("{power:name} is already active, so this costs nothing."),
    "ghoul_pays": phrase("A ghoul pays for {power:name} with their body."),
    "blow_from": phrase("From {name}: margin {margin} + weapon {weapon}."),
    "flat_blow_from": phrase("From {name}: {amount} damage, whatever the margin."),
    "made_aggravated": phrase("{source:name} makes it Aggravated."),
    "cancelled_by": phrase("{source:name} cancels it."),
    "armour_pierced": phrase("{source:name} ignores {amount} armour."),
    "armour_turns": phrase("Armour turns {amount} Aggravated into Superficial."),
    "armour_is_no_help": phrase("Armour helps only against Aggravated wounds from weapons."),
    "scars_the_will": phrase(
        "{source:name}: the first sunlight of a scene damages only Willpower."
    ),
    "power_turns": phrase("{source:name} turns {amount} Aggravated into Superficial."),
    "resisted_by": phrase("{source:name} reduces {before} Superficial to {after}."),
    "not_halved": phrase("This attack's Superficial damage is not halved."),
    "halved_up": phrase("{before} Superficial, halved and rounded up to {after}."),
    "boxes_turn_aggravated": phrase("The track is full, so Superficial boxes turn Aggravated."),
    "breakdown": phrase("Every box is Aggravated, so the Storyteller narrates a breakdown."),
    "coma_or_death": phrase("The Storyteller decides between a coma and death."),
    "out_but_alive": phrase(
        "The Health track is full, but some of it is Superficial, so the wound does not kill."
    ),
    "body_gives_out": phrase("The vampire falls into torpor."),
    "death_in_torpor": phrase("Aggravated damage in torpor is Final Death."),
    "injury_total": phrase("Die {die} + Aggravated {aggravated} = {total}"),
    "injury_is_for_the_impaired": phrase(
        "An injury is normally rolled only for damage taken while Impaired."
    ),
    "how_a_compulsion_ends": phrase(
        "It ends with the scene at the latest. `/character set compulsion=no` ends it sooner."
    ),
    "compulsion_not_counted": phrase(
        "Not counted, though the Compulsion may apply: {compulsion:meaning}"
    ),
    "no_room_for_stains": Plural(
        "No empty Humanity box is left, so one Stain deals {count} Aggravated Willpower damage. "
        "Rolls lose 2 dice until `/remorse`.",
        "No empty Humanity box is left, so the extra Stains deal {count} Aggravated Willpower "
        "damage. Rolls lose 2 dice until `/remorse`.",
    ),
    "lost_to_the_beast": phrase("The character is lost to the Beast."),
    "price_flat": phrase("{xp} XP, whatever the rating"),
    "price_per_dot": phrase("{xp} XP per dot"),
    "odds_without_a_roll": phrase("No roll"),
    "odds_with_hunger": Plural(
        "{count} die ({hunger} Hunger) at difficulty {difficulty}",
        "{count} dice ({hunger} Hunger) at difficulty {difficulty}",
    ),
    "odds_surged": Plural(
        "With Blood Surge: {count} die ({hunger} Hunger) at difficulty {difficulty}",
        "With Blood Surge: {count} dice ({hunger} Hunger) at difficulty {difficulty}",
    ),
}
