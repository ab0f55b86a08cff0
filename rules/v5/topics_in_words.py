"""What `/rules` says of V5's words, where no table holds the answer."""

from rules.basics.language import phrase
from rules.table.topics_in_words import BOND, TORPOR_LIFTS

_DAMAGE = (
    phrase("Superficial damage is halved, rounding up. Aggravated damage is not."),
    phrase("A full track is Impaired, and each further point turns a box Aggravated."),
    phrase("Blades and bullets are Superficial to a vampire. Fire and sunlight are Aggravated."),
)
_DICE = (
    phrase("Each die of 6 or more is a success. A roll wins if it has as many as the difficulty."),
    phrase("The margin is the successes left over."),
    phrase("A pair of 10s is a critical, and counts as four successes."),
)
_MESSY = phrase("A critical win with a 10 on a Hunger die is messy: the Beast has a hand in it.")
_BESTIAL = phrase("A failed roll with a 1 on a Hunger die is bestial, and may bring a Compulsion.")
_REROLL = phrase("A reroll costs 1 Willpower, and takes up to three dice, but no Hunger dice.")
_STAINS = (
    phrase("Stains mark cruel deeds, and fill the boxes that Humanity leaves free."),
    phrase("Each Stain past those deals 1 Aggravated Willpower. That is degeneration: -2 dice."),
)
_REMORSE = (
    phrase("Remorse rolls a die for each box with neither Humanity nor a Stain, and at least one."),
    phrase("With no success, Humanity falls by 1. Either way the Stains clear."),
)
_SHORT_CUTS = (
    phrase("Take Half counts half the pool as successes, rounding down, with no roll."),
    phrase("An automatic win needs twice the difficulty in dice."),
    phrase("One-Roll Combat deals you twice the difficulty, less your successes."),
)
_BELIEFS = (
    phrase("Convictions are what a vampire holds to, and Touchstones the mortals who embody them."),
    phrase("The sheet keeps them, and the table decides when they bear on a Stain."),
)

TERMS = {
    "hunger": (
        phrase("Hunger runs from 0 to 5. Failed Rouse Checks raise it, and feeding slakes it."),
        phrase("Each point turns one die of a pool into a Hunger die. Only a kill reaches 0."),
        _MESSY,
        _BESTIAL,
    ),
    "on_overflow": (phrase("Overflow is a spend whose failed checks would take Hunger past 5."),),
    "on_mending": (
        phrase("A mend heals Superficial Health by Blood Potency, once a turn."),
        phrase("An Aggravated level is booked, and takes three Rouse Checks at a later waking."),
    ),
    "blush_of_life": (phrase("The Blush lets a vampire pass for living, and lasts the night."),),
    "on_waking": (
        phrase("A vampire wakes once a night. The night's first action wakes one who has not."),
    ),
    "torpor": (
        phrase("A vampire whose Health is all Aggravated falls into torpor."),
        TORPOR_LIFTS,
    ),
    "health": (phrase("Health has Stamina + 3 boxes."), *_DAMAGE),
    "on_damage": _DAMAGE,
    "superficial": _DAMAGE,
    "health_aggravated": _DAMAGE,
    "impaired": (
        phrase("A full Health track takes 2 dice from Physical pools."),
        phrase("A full Willpower track takes 2 dice from Social and Mental pools."),
    ),
    "injuries": (
        phrase("An injury is rolled for Aggravated damage taken while Impaired."),
        phrase("It lasts until an Aggravated level is mended."),
    ),
    "willpower": (
        phrase("Willpower has Composure + Resolve boxes, and spending it marks one."),
        _REROLL,
        phrase("Each session restores Superficial Willpower, up to the higher of those two."),
    ),
    "on_rerolls": (_REROLL, phrase("Keep lets the dice stand. Nobody rerolls in frenzy.")),
    "dice": _DICE,
    "on_difficulty": _DICE,
    "on_criticals": (*_DICE, _MESSY),
    "on_messy_criticals": (_MESSY,),
    "on_bestial_failures": (_BESTIAL,),
    "specialty": (phrase("A specialty adds one die where it fits."),),
    "take half": _SHORT_CUTS,
    "automatic win": _SHORT_CUTS,
    "one-roll combat": _SHORT_CUTS,
    "humanity": (*_STAINS, *_REMORSE),
    "stains": (*_STAINS, *_REMORSE),
    "degeneration": _STAINS,
    "on_remorse": _REMORSE,
    "convictions": _BELIEFS,
    "touchstones": _BELIEFS,
    "compulsion": (
        phrase("A Compulsion is the Beast's urge, and ends with the scene at the latest."),
        phrase("Rolls recall its penalty, and the table decides where it counts."),
    ),
    "resonance": (
        phrase("Resonance is the mood in a victim's blood. If intense, it adds a die to these:"),
    ),
    "powers": (
        phrase("A power pays its own Rouse Checks and rolls its own pool. A turn holds one paid."),
    ),
    "on_hunts": (
        phrase("A hunt rolls the predator type's pool, and the ground sets the difficulty."),
        phrase("A win feeds once, on that night."),
    ),
    "on_extended_tests": (
        phrase("Each roll adds its successes towards a goal, or its margin over a difficulty."),
        phrase("A roll with no success loses the total. Each helper adds a die."),
    ),
    "on_bonds": (
        *BOND,
        phrase("Defiance rolls Resolve + Intelligence against it. It loses 1 in 30 nights."),
    ),
    "unconscious": (phrase("Health that is all Aggravated is a coma or death for the living."),),
    "on_helplessness": (phrase("A mortal is down as soon as the Health track is full."),),
    "on_loresheets": (phrase("A loresheet, whose levels are bought one by one."),),
    "on_the_living": (
        phrase("Mortals and ghouls have no Hunger, and blades and bullets deal them Aggravated."),
        phrase("A ghoul pays for a power with 1 Aggravated Health."),
    ),
}
TERMS["predator"] = TERMS["on_hunts"]
TERMS["teamwork"] = TERMS["on_extended_tests"]

# Those whose effect is in no row of modifiers.
MERITS = {"twice_cursed": (phrase("The clan's bane and its variant both count."),)}
