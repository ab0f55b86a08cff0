"""What V20 says."""

from bot.render.words.shared import AWAKE, BEAST_HAS_CONTROL
from bot.render.words.wording import Plural, Sentence, Wording
from rules.text.language import phrase

NOTES: dict[str, Wording] = {
    "awake_for_blood": AWAKE._replace(tone="blood"),
    "action_botch": Wording(phrase("Botch"), tone="dire"),
    "action_marginal": Wording(phrase("Marginal success"), tone="good"),
    "action_moderate": Wording(phrase("Moderate success"), tone="good"),
    "action_complete": Wording(phrase("Complete success"), tone="good"),
    "action_exceptional": Wording(phrase("Exceptional success"), tone="good"),
    "action_phenomenal": Wording(phrase("Phenomenal success"), tone="great"),
    # The Blood
    "blood_spent": Wording(phrase("{amount} blood spent"), tone="blood"),
    "boosted": Wording(
        phrase("Boost: {attribute:name}"),
        phrase("The rating rises by {dots} until the scene ends."),
        tone="blood",
    ),
    "mended": Wording(
        phrase("Mended: 1 {harm:lower}"), phrase("This is the turn's action."), tone="blood"
    ),
    "mended_levels": Wording(
        Plural("Mended: {count} level", "Mended: {count} levels"),
        phrase("This is the turn's action."),
        tone="blood",
    ),
    "rest_booked": Wording(
        phrase("Rest booked"),
        phrase("The next night's waking heals one aggravated level for {blood} blood."),
    ),
    "rest_cancelled": Wording(phrase("Rest cancelled")),
    "rest_unpaid": Wording(
        phrase("Nothing healed"),
        phrase("Healing needed {blood} blood, and there was not enough."),
        tone="bad",
    ),
    "rested": Wording(phrase("Rested: 1 aggravated healed"), tone="blood"),
    "potent": Wording(
        phrase("Potence"),
        phrase(
            "This turn, each dot of Potence is an automatic success on Strength rolls and "
            "close-combat damage."
        ),
        tone="blood",
    ),
    "quickened": Wording(
        Plural("Celerity: {count} extra action", "Celerity: {count} extra actions"),
        phrase("Celerity dots used for extra actions add no dice this turn."),
        tone="blood",
    ),
    "blush_for_the_scene": Wording(
        phrase("Blush of Life"),
        phrase("The body is warm and breathes until the scene ends."),
        tone="blood",
    ),
    "drank": Wording(phrase("Fed: {amount} blood"), tone="blood"),
    "drank_unmeasured": Wording(phrase("Fed"), tone="blood"),
    "drained": Wording(
        phrase("Torpor"),
        phrase("The vampire is Incapacitated, and has no blood left."),
        tone="dire",
    ),
    "no_blood_to_rise": Wording(
        phrase("Torpor"), phrase("The vampire has no blood, and does not wake."), tone="dire"
    ),
    "weakness_mounts": Wording(phrase("The weakness applies"), tone="bad"),
    "weakness_eases": Wording(phrase("The weakness is relieved"), tone="good"),
    # Powers
    "power_in_use": Wording(phrase("{power:name}"), tone="blood"),
    "power_gathers": Wording(
        phrase("{power:name}: {paid} of {cost} blood"),
        phrase("It takes effect once it is paid for. Use it again next turn."),
        tone="blood",
    ),
    "path_learned": Wording(phrase("Path learned")),
    # Fights
    "initiative": Wording(phrase("Initiative {total}")),
    "soak": Wording(phrase("Soak")),
    "damage": Wording(phrase("Damage roll")),
    "bashing_to_health_levels": Wording(phrase("{amount} bashing damage"), tone="bad"),
    "lethal_to_health_levels": Wording(phrase("{amount} lethal damage"), tone="bad"),
    "aggravated_to_health_levels": Wording(phrase("{amount} aggravated damage"), tone="bad"),
    # The Virtues
    "true_to_nature": Wording(phrase("True to their Nature"), tone="good"),
    "instinct_may_choose": Wording(
        phrase("Frenzy is a choice"),
        phrase("Instinct is higher than the difficulty, so the player chooses whether to frenzy."),
    ),
    "rides_the_wave": Wording(
        phrase("Frenzy!"),
        phrase(
            "A vampire with Instinct does not resist frenzy. Until the scene ends, use "
            "`/roll instinct vs {difficulty}` before each deliberate action."
        ),
        tone="dire",
    ),
    "urge_resisted": Wording(phrase("The urge is resisted"), tone="good"),
    "urge_indulged": Wording(phrase("The urge wins"), tone="bad"),
    "frenzy_overcome": Wording(phrase("Frenzy overcome"), tone="good"),
    "frenzy_held_off": Wording(phrase("Frenzy held off for now")),
    "frenzy_frenzied": Wording(phrase("Frenzy!"), BEAST_HAS_CONTROL, tone="dire"),
    "frenzy_frenzied_by_a_botch": Wording(
        phrase("Frenzy!"), phrase("Botch. The Beast has control until the scene ends."), tone="dire"
    ),
    "rotschreck_overcome": Wording(phrase("Rötschreck overcome"), tone="good"),
    "rotschreck_held_off": Wording(phrase("Rötschreck held off for now")),
    "rotschreck_frenzied": Wording(phrase("Rötschreck!"), BEAST_HAS_CONTROL, tone="dire"),
    "rotschreck_frenzied_by_a_botch": Wording(
        phrase("Rötschreck!"),
        phrase("Botch. The Beast has control until the scene ends."),
        tone="dire",
    ),
    "degeneration_kept": Wording(phrase("No degeneration"), tone="good"),
    "degeneration_fell": Wording(phrase("Degeneration"), tone="dire"),
    "degeneration_fell_by_a_botch": Wording(
        phrase("Degeneration"), phrase("Botch. The Storyteller may add a derangement."), tone="dire"
    ),
}

FACTS: dict[str, Sentence] = {
    "ones_cancel": Plural(
        "{count} die shows 1, and each 1 cancels a success.",
        "{count} dice show 1, and each 1 cancels a success.",
    ),
    "willpower_succeeds": phrase("Willpower adds a success that a 1 cannot cancel."),
    "automatic": Plural(
        "The roll has {count} automatic success, which a 1 cannot cancel.",
        "The roll has {count} automatic successes, which a 1 cannot cancel.",
    ),
    "source_succeeds": Plural(
        "{source:name} adds {count} success that a 1 cannot cancel.",
        "{source:name} adds {count} successes that a 1 cannot cancel.",
    ),
    "specialty_doubles": phrase("Specialty: each 10 counts twice."),
    "named_specialty_doubles": phrase("Specialty ({name}): each 10 counts twice."),
    "specialty_needs_dots": phrase("The specialty does not count, since it needs {dots} dots."),
    "capped_by_blood": phrase(
        "Self-Control rolls at most one die per blood point, and the Blood Pool is {blood}."
    ),
    "difficulty_raised": phrase("The difficulty was {base}, and {source:name} adds {amount}."),
    "difficulty_lowered": phrase(
        "The difficulty was {base}, and {source:name} subtracts {amount}."
    ),
    "blood_this_turn": phrase("{spent} blood spent so far this turn (limit {limit})"),
    "blood_tally": phrase("{spent} blood spent this turn (limit {limit})"),
    "extra_actions": Plural("{count} extra action", "{count} extra actions"),
    "over_turns": Plural("Spent over {count} turn.", "Spent over {count} turns."),
    "cannot_botch": phrase("This roll cannot botch."),
    "action_of_several": phrase("Split pool: action {number} of {of}."),
    "dice_set_aside": phrase("Dice left for this turn's next rolls: {shares:and}."),
    "shares_taken": phrase("split pool, {taken} of {of} used"),
    "celerity_action": phrase("This is an extra action from Celerity, so it has its whole pool."),
    "mending": phrase("action used to mend"),
    "willpower_spent": phrase("{count} Willpower spent"),
    "pool_has_room": phrase("The Blood Pool is full, and can hold no more."),
    "rest_needs_more": phrase(
        "Waking and healing take {cost} blood, and the pool has {blood}. Feed first, or nothing "
        "will heal."
    ),
    "rest_empties_the_pool": phrase(
        "Waking and healing take {cost} blood, which will empty the pool. Feed first."
    ),
    "rest_leaves": phrase("Waking and healing take {cost} blood, which will leave {left}."),
    "magic_backfires": phrase(
        "Botched Thaumaturgy backfires. The Storyteller picks the cost, such as lost Willpower."
    ),
    "only_a_storyteller_lifts": phrase("Only a Storyteller can end the torpor."),
    "soaked": phrase("{before} {harm:lower} - {soaked} soaked = {after}."),
    "only_fortitude_soaks": phrase("No soak. Only Fortitude soaks aggravated damage."),
    "mortals_soak_bashing": phrase("No soak. Mortals soak only bashing."),
    "bullets_bruise": phrase("Bullets are bashing to a vampire."),
    "mortals_take_lethal": phrase("Mortals take aggravated damage as lethal."),
    "halved_down": phrase("Vampires halve bashing: {before} becomes {after}."),
    "aggravated_fills_the_track": phrase(
        "Every health level is lost to aggravated damage. Some Storytellers rule that "
        "this is Final Death."
    ),
    "dying_or_dead": phrase(
        "The damage goes past Incapacitated. The Storyteller decides whether they are "
        "dying or dead."
    ),
    "torpor_past_incapacitated": phrase("Damage past Incapacitated brings torpor."),
    "death_past_incapacitated": phrase(
        "Aggravated damage past Incapacitated is Final Death. The sheet is kept."
    ),
    "successes_in_all": phrase("The rolls add up to {gathered} successes, which is enough."),
    "successes_so_far": phrase(
        "Overcoming the frenzy takes {needed} successes, and you have {gathered} so far. Roll "
        "`/frenzy` again next turn."
    ),
    "particular": phrase("{of:name}: {words}"),
    "difficulty_not_counted": phrase(
        "Not counted, though it may apply: {source:name}, difficulty {amount:+}."
    ),
    "cause_not_counted": phrase("Not counted, though it may apply: {source:name}."),
    "wound_replaced": phrase("{source:name}: this replaces the wound as first marked."),
    "clan_weakness": phrase("Weakness: {of:meaning}"),
    "powers_given": phrase("{school:name}: {powers:names}"),
    "path_rated": phrase("{path:name} {dots}"),
    "primary_path": phrase(
        "{path:name} is the primary path. Its rating is {dots}, and rises with {discipline:name}."
    ),
    "power_with_numbers": phrase("{power:name} ({numbers})"),
    "one_after_another": phrase("{first}, {then}"),
    "costs_blood": phrase("{points} blood"),
    "costs_willpower_points": phrase("{points} Willpower"),
    "school_is_unrated": phrase("It is listed under {school:name}, which is not on the sheet."),
    "line_learned": phrase("{line}"),
    "price_of_a_ritual": phrase("a ritual is learned by study, and costs no XP"),
    "price_doubled": phrase("{why}, doubled by the clan's weakness"),
    "price_of_a_first_dot": phrase("the price of a first dot"),
    "odds_at_difficulty": Plural(
        "{count} die at difficulty {difficulty}", "{count} dice at difficulty {difficulty}"
    ),
    "odds_with_willpower": Plural(
        "With Willpower: {count} die at difficulty {difficulty}",
        "With Willpower: {count} dice at difficulty {difficulty}",
    ),
}
