"""What `/rules` says of V20's words, where no table holds the answer."""

from rules.basics.language import phrase
from rules.table.topics_in_words import BOND, TORPOR_LIFTS

_DEGENERATION = (
    phrase("Remorse rolls Conscience at difficulty 8, after a cruel deed."),
    phrase("A failure costs a dot of Humanity, and a botch a dot of Conscience too."),
)
_NATURE = (
    phrase("Nature is who a character is, and Demeanor the face that they show."),
    phrase("Living up to the Nature gives back 1 to 3 Willpower."),
)
_NO_SPENDING = phrase("Nobody spends while Incapacitated, unconscious or in torpor.")
_HUNT = phrase("A hunt rolls Perception + Herd, and the ground sets the difficulty.")
_KNOWN = phrase("Each dot takes 1 from a hunting ground's difficulty, down to 3.")

TERMS = {
    "on_mending": (
        phrase("A mend is a point for a bashing or lethal level, and takes the turn."),
        _NO_SPENDING,
    ),
    "blush_of_life": (
        phrase("The Blush lets a vampire pass for living. It costs 1 blood, and lasts the scene."),
    ),
    "on_waking": (
        phrase("A vampire wakes once a night. The night's first action wakes one who has not."),
        phrase("Waking is free, but trying it with no blood is torpor."),
    ),
    "torpor": (
        phrase("Damage past Incapacitated is torpor, and so is being Incapacitated with no blood."),
        TORPOR_LIFTS,
    ),
    "incapacitated": (
        phrase("The seventh level of damage leaves a character Incapacitated, and unable to act."),
        _NO_SPENDING,
    ),
    "boost": (
        phrase("A boost is a point a dot for the scene, up to one above the trait maximum."),
    ),
    "feeding": (
        phrase("Feeding refills the Blood Pool, up to what generation allows."),
        phrase("A mortal is safe up to 2 points, needs a hospital from 5, and dies at 10."),
    ),
    "willpower": (
        phrase("A point of Willpower buys one success a turn, which no 1 cancels."),
        phrase("It refills each session."),
    ),
    "humanity": _DEGENERATION,
    "on_remorse": _DEGENERATION,
    "degeneration": _DEGENERATION,
    "on_degrees": (
        phrase("1 success is Marginal, 2 Moderate, 3 Complete, 4 Exceptional and 5 Phenomenal."),
    ),
    "low_blood": (phrase("Against frenzy, Self-Control rolls no more dice than there is blood."),),
    "virtues": (
        phrase("Roll Self-Control, or Courage against Rötschreck. Instinct does not resist."),
        *_DEGENERATION,
        phrase("Some Paths have Conviction for Conscience, and Instinct for Self-Control."),
    ),
    "weakness": (
        phrase("Each clan's topic gives its weakness."),
        phrase("If it is an urge, it is resisted as a kind of frenzy, and one success is enough."),
    ),
    "nature": _NATURE,
    "demeanor": _NATURE,
    "powers": (phrase("A power pays its own blood and Willpower, and rolls its own pool."),),
    "on_hunts": (
        _HUNT,
        phrase("A success finds a die of blood in one vessel."),
    ),
    "on_extended_tests": (
        phrase("Each roll adds its successes towards a goal, and helpers roll too."),
        phrase("Anyone's botch loses the total."),
    ),
    "on_bonds": (
        *BOND,
        phrase("Defiance rolls Willpower at difficulty 8. Without a drink, it fades over months."),
    ),
    "on_vaulderie": (
        phrase("A pack shares blood, and each rolls a die for their Vinculum to each other."),
        phrase("Later, a higher die adds 1 and a 1 takes 1 away. A Vinculum never fades."),
    ),
    "on_the_living": (
        phrase(
            "A mortal's Stamina soaks only bashing. A ghoul holds 10 blood, and spends 1 a turn."
        ),
    ),
}
TERMS["teamwork"] = TERMS["on_extended_tests"]

BACKGROUNDS = {"herd": (_HUNT,), "fame": (_KNOWN,), "domain": (_KNOWN,)}

# Those whose dots count by themselves.
PASSIVE = {
    "celerity": (
        phrase(
            "Celerity adds its dots to Dexterity rolls. A point of blood trades one for an action."
        ),
    ),
    "potence": (
        phrase("Potence adds its dots to Strength rolls."),
        phrase("A point turns Potence's dice into successes for the turn."),
    ),
    "fortitude": (
        phrase("Stamina + Fortitude soaks bashing and lethal. Fortitude alone soaks aggravated."),
    ),
}
