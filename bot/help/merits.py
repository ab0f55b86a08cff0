"""The answers of `/rules` on merits, flaws, loresheets and Backgrounds, drawn from their rows."""

from collections.abc import Iterable
from functools import partial

from bot.help.prose import Prose, read_prose
from bot.help.shared import Topic, Topics
from rules.editions import EDITIONS
from rules.model.character import Character
from rules.model.chronicle import EditionName
from rules.model.modifiers import Hook, Modifier
from rules.parsing.merits import listed_merits
from rules.shared.bonds import BOND_ROWS
from rules.shared.frenzy import KINDS
from rules.text.language import labelled, listed, name_of, say, say_count
from rules.v5 import merits as v5_merits

# The words of a modifier's `when` that stand for a level of Hunger, each with that level.
_HUNGER_LEVELS = {f"hunger_{level}": str(level) for level in range(6)}
# The words of a modifier's `unless` that an answer sums up as "fights".
_FIGHT_WORDS = {"attack", "fight_back", "dodge", "brawl", "melee", "firearms"}
# What fills the `{amount}` of a sentence under `v5_effects`.
_V5_AMOUNTS = {
    "crisis_of_faith": v5_merits.CRISIS_OF_FAITH_WILLPOWER,
    "persistent_blush": v5_merits.PERSISTENT_BLUSH_NIGHTS,
    "sun_scarred": v5_merits.SUN_SCARRED_WILLPOWER,
}


class MeritProse(Prose):
    background: str
    agreed_price: str
    flaw_price: str
    other_effect: str
    has_button: str
    left_to_table: str
    not_counted: str
    sorts: dict[str, str]
    effects: dict[str, str]
    bond_effects: dict[str, str]
    v5_effects: dict[str, str]


PROSE = read_prose("merits", MeritProse)


def merit_topics(edition: EditionName, xp_per_dot: int | None) -> Topics:
    """Return a topic for each Background, merit, flaw and loresheet of an edition.

    `xp_per_dot` is None where the edition leaves the price to the table.
    """
    backgrounds = EDITIONS[edition].character.TRAITS.of_sort("background")
    return {
        **dict.fromkeys(backgrounds, partial(_background, xp_per_dot)),
        **{key: partial(_merit, edition, key, xp_per_dot) for key in listed_merits(edition)},
    }


def pool_effects(sheet: type[Character], power: str) -> list[str]:
    """Say which pools a power changes while it is active."""
    rows = sheet.MODIFIERS.of("active", power)
    return [_describe_modifier(sheet, row) for row in rows if row.hook == Hook.POOL]


def _background(xp_per_dot: int | None) -> Topic:
    return Topic([say(PROSE.background), _price(xp_per_dot)])


def _merit(edition: EditionName, key: str, xp_per_dot: int | None) -> Topic:
    merit = listed_merits(edition)[key]
    sort = say(PROSE.sorts[merit.sort], name=key)
    if merit.dots:
        sort += " " + say("Dots: {dots:or}.", dots=map(str, merit.dots))
    if merit.sort == "flaw":
        price = say(PROSE.flaw_price)
    else:
        price = _price(xp_per_dot if merit.dots else None)
    if edition == "v5" and key in PROSE.v5_effects:
        effects = [_describe_v5_effect(key)]
    else:
        sheet = EDITIONS[edition].character
        effects = [_describe_modifier(sheet, row) for row in sheet.MODIFIERS.of("merit", key)]
    effects += _bond_effects(edition, key)
    return Topic(
        [sort, price, *effects, say(PROSE.left_to_table if effects else PROSE.not_counted)]
    )


def _price(xp_per_dot: int | None) -> str:
    if xp_per_dot is None:
        return say(PROSE.agreed_price)
    return say("Each dot costs {xp} XP.", xp=xp_per_dot)


def _bond_effects(edition: EditionName, key: str) -> list[str]:
    return [
        say(PROSE.bond_effects.get(row.effect, PROSE.other_effect))
        for row in BOND_ROWS
        if (row.edition, row.sort, row.source) == (edition, "merit", key)
    ]


def _describe_v5_effect(key: str) -> str:
    """Say in one line what a V5 merit or flaw with a rule of its own does."""
    sentences = [say(PROSE.v5_effects[key], amount=_V5_AMOUNTS.get(key))]
    if key == "low_appetite":
        levels = map(str, v5_merits.LOW_APPETITE_HUNGERS)
        sentences.append(say("That applies only at Hunger {levels:or}.", levels=levels))
    if key == "crisis_of_faith":
        sentences.append(say(PROSE.has_button))
    return " ".join(sentences)


def _describe_modifier(sheet: type[Character], row: Modifier) -> str:
    """Say in one line what a row of modifiers does, and when it applies."""
    words = sorted(word for condition in row.when for word in condition)
    if row.hook in (Hook.POOL, Hook.DIFFICULTY):
        conditions = [_attribute_first(sheet, condition) for condition in row.when]
        sentences = [labelled(_describe_rolls(conditions), _describe_amount(row))]
    else:
        effect = PROSE.effects.get(row.hook) or PROSE.effects.get(" ".join([row.hook, *words[:1]]))
        amount = name_of(row.amount.per) or row.amount.number
        sentences = [say(effect or PROSE.other_effect, amount=amount)]
    levels = sorted({_HUNGER_LEVELS[word] for word in words if word in _HUNGER_LEVELS})
    if levels:
        sentences.append(say("That applies only at Hunger {levels:or}.", levels=levels))
    if row.unless:
        sentences.append(
            say("That does not apply to {rolls:or}.", rolls=_name_exceptions(set(row.unless)))
        )
    if row.offered:
        sentences.append(say(PROSE.has_button))
    return " ".join(sentences)


def _attribute_first(sheet: type[Character], words: Iterable[str]) -> list[str]:
    """Sort a condition's words as a pool is written, with its Attribute first."""
    attributes = sheet.TRAITS.of_sort("attribute")
    return sorted(words, key=lambda word: (word not in attributes, word))


def _describe_rolls(conditions: Iterable[Iterable[str]]) -> str:
    """Name the rolls that meet any of these conditions, leaving Hunger out."""
    pools = [[word for word in words if word not in _HUNGER_LEVELS] for words in conditions]
    if pools in ([], [["action"]]):
        return say("Any roll")
    names = dict.fromkeys(" + ".join(map(name_of, pool)) for pool in pools)
    if all(word in KINDS for pool in pools for word in pool):
        return say("Resisting frenzy ({kinds})", kinds=listed(names, "or"))
    return say("{pools:or} rolls", pools=names)


def _describe_amount(row: Modifier) -> str:
    number, per, divisor = row.amount
    amount = f"{number:+}"
    if row.hook == Hook.DIFFICULTY:
        return say("difficulty {amount}.", amount=amount)
    if divisor > 1:
        return say("{amount} die for every {dots} dots, rounding up.", amount=amount, dots=divisor)
    if per:
        return say("{amount} die for each dot.", amount=amount)
    return say_count("{amount} die.", "{amount} dice.", abs(number), amount=amount)


def _name_exceptions(unless: set[str]) -> list[str]:
    if "attack" in unless:
        return [*sorted(map(name_of, unless - _FIGHT_WORDS)), say("fights")]
    return sorted(map(name_of, unless))
