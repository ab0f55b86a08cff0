"""Blood Bonds, and the Vinculi that a Vaulderie makes."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rules.model.actions import Action, Roll
from rules.model.base import Model
from rules.model.character import Character
from rules.model.chronicle import EditionName
from rules.model.edition import Rule
from rules.model.events import Audience
from rules.model.play import Play
from rules.text.catalogues import Catalogue, Row, ids_in, require_known
from rules.text.language import phrase, say
from rules.text.refusals import Forbidden, Mistake

FULL = 3
STRONGEST = {"v5": 6, "v20": FULL}
STRONGEST_VINCULUM = 10
NIGHTS_A_MONTH = 30
NEARLY_EMPTY = 1  # the most blood that someone may bring to a Vaulderie that is to free them
DEFIANCE_DIFFICULTY = 8  # in V20
SUCCEEDS_ON = 6  # the Bond's own dice, in V5

Effect = Literal[
    "binds_no_vampire",
    "binds_nobody",
    "binds_slowly",
    "defies_badly",
    "defies_well",
    "fades_fast",
    "fades_slowly",
    "first_drink_completes",
    "first_drink_counts_twice",
    "hold_endures",
    "never_bound",
    "thin_blood_binds",
    "vinculum_comes_easily",
]


class BondRow(Row):
    """What a bane, a clan, a merit or a flaw does to a Bond."""

    KEY = ("edition", "source", "effect")

    edition: EditionName
    sort: Literal["bane", "clan", "merit"]
    source: str
    effect: Effect


class BondDrink(Model):
    """One drink of a regnant's blood, with the Bond's strength after it."""

    night: int
    strength: int
    count: int  # of drinks since there was last no Bond
    by_hand: bool = False  # no drink, but a Storyteller's correction


class Sharer(NamedTuple):
    """Someone else who drinks at a Vaulderie, with the Vinculum to them so far."""

    name: str
    vinculum: int


class FeelPull(Action):
    ID, CLOSES_ROLL = "feel_pull", False
    strength: int


class Defy(Action):
    ID = "defy"
    strength: int
    drinks: int
    successes: int


class ShareCup(Action):
    ID, CLOSES_ROLL = "share_cup", False
    sharers: tuple[Sharer, ...]
    frees: bool = False  # it breaks any Blood Bond on them


def nights_to_fade(thrall: Character, regnant: Character) -> int:
    """Return how many nights without a drink it takes for a Bond to lose a step.

    That is a month in V5, and (12 - Willpower) months in V20. Ruling: a thrall's merit or flaw and
    a regnant's multiply.
    """
    if thrall.edition == "v20":
        return (12 - thrall.measure("willpower")) * NIGHTS_A_MONTH
    nights = NIGHTS_A_MONTH
    if _sources_of(thrall, "fades_fast"):
        nights //= 2
    if _sources_of(thrall, "fades_slowly"):
        nights *= 3
    if _sources_of(regnant, "hold_endures"):
        nights *= 2
    return nights


def strength_on(night: int, drinks: Sequence[BondDrink], period: int) -> int:
    """Return a Bond's strength on this night. It loses a step every `period` nights unfed."""
    if not drinks:
        return 0
    return max(0, drinks[-1].strength - max(0, night - drinks[-1].night) // period)


def next_fading(night: int, drinks: Sequence[BondDrink], period: int) -> int:
    """Return the night on which a Bond will next lose a step."""
    return night + period - max(0, night - drinks[-1].night) % period


def next_drink(
    night: int, drinks: Sequence[BondDrink], thrall: Character, regnant: Character
) -> BondDrink:
    """Return tonight's drink, which adds one to what is left of the Bond.

    A second drink in one night is refused. Ruling: the extra drinks that a bane asks come first,
    and lapse as a step of the Bond would.
    """
    period = nights_to_fade(thrall, regnant)
    if any(drink.night == night and not drink.by_hand for drink in drinks):
        reason = phrase(
            "A drink is already recorded for night {night}, and only one a night counts toward a "
            "Bond."
        )
        raise Mistake(say(reason, night=night))
    if left := strength_on(night, drinks, period):
        strength = min(left + 1, STRONGEST[thrall.edition])
        return BondDrink(night=night, strength=strength, count=drinks[-1].count + 1)
    is_begun = drinks and not drinks[-1].strength and night - drinks[-1].night < period
    in_vain = drinks[-1].count if is_begun else 0
    if _sources_of(regnant, "binds_slowly") and in_vain < regnant.measure("bane"):
        return BondDrink(night=night, strength=0, count=in_vain + 1)
    strength = 1
    if _sources_of(thrall, "first_drink_counts_twice"):
        strength = 2
    if _sources_of(thrall, "first_drink_completes"):
        strength = FULL
    return BondDrink(night=night, strength=strength, count=strength)


def can_be_bound(thrall: Character) -> bool:
    return not _sources_of(thrall, "never_bound")


def require_binding_blood(regnant: Character, thrall: Character) -> None:
    """Refuse unless the regnant is a vampire whose blood can bind this thrall."""
    if not regnant.is_vampire:
        reason = phrase("{name} is not a vampire, so their blood cannot make a Bond.")
    elif regnant.sheet.kind == "thin-blood" and not _sources_of(regnant, "thin_blood_binds"):
        reason = phrase("{name}'s blood is too thin to make a Bond.")
    elif thrall.is_vampire and _sources_of(regnant, "binds_no_vampire"):
        reason = phrase("The bane of {name}'s clan keeps that blood from binding a vampire.")
    elif _sources_of(regnant, "binds_nobody"):
        reason = phrase("The blood of {name}'s line makes no Bond.")
    else:
        return
    raise Mistake(say(reason, name=regnant.name))


def most_vampire_thralls(regnant: Character) -> int | None:
    """Return how many vampires a regnant can hold: Blood Potency in V5, and no limit in V20."""
    most: int | None = regnant.value_of("potency") if regnant.edition == "v5" else None
    return most


def defiance_roll(thrall: Character, strength: int) -> Roll:
    """Return the roll to defy a Bond: Resolve + Intelligence in V5, and Willpower in V20.

    The roll is secret, as the Bond is.
    """
    if thrall.edition == "v5":
        extra = [
            (key, max(1, thrall.sheet.dots_in(key))) for key in _sources_of(thrall, "defies_well")
        ]
        extra += [(key, -1) for key in _sources_of(thrall, "defies_badly")]
        return Roll(
            pool="resolve + intelligence", extra=tuple(extra), subject="defying_a_bond", secret=True
        )
    if strength < 2:
        raise Mistake(say("A Bond of one drink cannot compel, so no roll is needed to defy it."))
    if strength >= FULL and not thrall.value_of("willpower_left"):
        reason = phrase("Defying a full Bond costs a point of Willpower, and {name} has none.")
        raise Forbidden(say(reason, name=thrall.name), title=say("No Willpower"))
    return Roll(
        pool="willpower", difficulty=DEFIANCE_DIFFICULTY, subject="defying_a_bond", secret=True
    )


def pull_of(dice: Sequence[int]) -> int:
    """Return the difficulty of defying a V5 Bond, which is the successes on the Bond's dice.

    Ruling: the thrall always needs one.
    """
    hits = len([die for die in dice if die >= SUCCEEDS_ON])
    return max(1, hits + dice.count(10) // 2 * 2)


def feel_pull(play: Play[Character], action: FeelPull) -> None:
    """Roll a V5 Bond's strength as dice, to set the difficulty of defying it."""
    dice = play.roll(action.strength)
    play.note("bond_pulls", dice=dice, strength=action.strength, difficulty=pull_of(dice))


def defy(play: Play[Character], action: Defy) -> None:
    """Judge a V20 roll to defy a Bond.

    A full Bond takes a success for each drink, and then a point of Willpower. Ruling: they must
    come in one roll, and the second step takes one success and no point.
    """
    is_full = action.strength >= FULL
    needed = action.drinks if is_full else 1
    if action.successes < needed:
        play.note("bond_holds", count=needed)
        return
    if is_full:
        play.change(willpower_left=play.character.value_of("willpower_left") - 1)
    play.note("bond_defied", count=needed)


def next_vinculum(drinker: Character, rating: int, die: int) -> int:
    """Return a Vinculum's rating after a Vaulderie's die.

    The first die sets the rating. After that, a die above the rating adds one, and a 1 takes one
    away.
    """
    if _sources_of(drinker, "vinculum_comes_easily"):
        die = min(STRONGEST_VINCULUM, die + 1)
    if not rating:
        return die
    if die > rating:
        return rating + 1
    return max(1, rating - 1) if die == 1 else rating


def can_be_freed(drinker: Character) -> bool:
    """Say whether a drinker has so little blood that a Vaulderie can break their Bonds."""
    return drinker.measure("blood") <= NEARLY_EMPTY


def share_cup(play: Play[Character], action: ShareCup) -> None:
    """Roll a die for the Vinculum to each of the others at a Vaulderie.

    The result is a secret of this character's player, whoever asked for the roll.
    """
    play.secret = play.character.player
    dice = play.roll(len(action.sharers))
    for (name, was), die in zip(action.sharers, dice, strict=True):
        now = next_vinculum(play.character, was, die)
        if was:
            play.remark("vinculum_rolled_again", name=name, rating=now, was=was)
        else:
            play.remark("vinculum_rolled", name=name, rating=now)
    if _sources_of(play.character, "vinculum_comes_easily"):
        play.explain("modifier_adds", source=play.character.sheet.clan, amount=1)
    if action.frees:
        play.remark("bonds_broken")
    audience = Audience.STORYTELLERS if play.character.is_npc else Audience.OWNER
    play.note("vaulderie", audience, dice=dice)


RULES: dict[type[Action], Rule] = {FeelPull: feel_pull, Defy: defy, ShareCup: share_cup}


def _require_a_source(row: BondRow) -> None:
    has_none = (row.edition, row.sort) == ("v20", "bane")
    known = () if has_none else ids_in(f"rules.{row.edition}", f"{row.sort}s")
    require_known(row.source, known, f"a {row.sort} of {row.edition}")


BOND_ROWS = Catalogue(BondRow, "rules", "bonds", check=_require_a_source)


def _sources_of(character: Character, effect: Effect) -> list[str]:
    """Return the ids of a character's bane, clan, merits and flaws that have this effect."""
    return [
        row.source
        for row in BOND_ROWS
        if (row.edition, row.effect) == (character.edition, effect)
        and character.has(row.sort, row.source)
    ]
