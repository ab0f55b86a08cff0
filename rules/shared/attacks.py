"""An attack: who strikes whom with what, and how each target answers."""

from collections.abc import Sequence
from itertools import combinations, cycle
from typing import Any, NamedTuple

from rules.model.actions import Roll
from rules.model.character import Character
from rules.model.edition import Edition
from rules.model.gear import UNARMED, Gear, Manoeuvre
from rules.model.play import Scene
from rules.model.pool import Pool, Term, total
from rules.shared.approval import has_fixed_ratings
from rules.shared.conflicts import has_an_attack_left
from rules.shared.fights import Exchange, Fight
from rules.shared.group_rolls import Pair, Side, opposed_pool
from rules.text.glossary import aliases_in
from rules.text.language import phrase, say
from rules.text.names import Names
from rules.text.refusals import Mistake
from rules.text.typed import straighten

COMBAT_SKILLS = frozenset(("brawl", "melee", "firearms"))
DODGE = Pool(terms=(Term(trait="dexterity"), Term(trait="athletics")))


class Effort(NamedTuple):
    """What a target has already done this turn."""

    may_attack: bool
    defences: int


def weapons_of(character: Character) -> list[Gear]:
    """Return a character's weapons, which always include their bare hands."""
    own = [gear for gear in character.sheet.gear if gear.sort == "weapon"]
    if any(gear.id == UNARMED for gear in own):
        return own
    return [*own, character.ARMOURY[UNARMED]]


def weapon_names(character: Character) -> Names:
    """Return the names of a character's own weapons, and then of the catalogue's."""
    armoury = character.ARMOURY
    listed = (key for key, row in armoury.rows.items() if row.sort == "weapon")
    keys = dict.fromkeys([*(gear.id for gear in weapons_of(character)), *listed])
    return Names.of_ids(keys, {alias: key for alias, key in armoury.aliases.items() if key in keys})


def in_hand(
    edition: Edition[Any], character: Character, conflict: int | None, pool: str = ""
) -> Gear:
    """Return the weapon that a character uses when none is named.

    If a pool is typed with a combat Skill in it, that is the first weapon which uses the Skill.
    """
    weapons = _usable_weapons(edition, character, conflict)
    if not _only_adds(pool):
        typed = edition.read_roll(Roll(pool=pool), character)
        if skills := COMBAT_SKILLS.intersection(typed.traits):
            weapons = [each for each in weapons if skills.intersection(each.pool.traits)]
    return weapons[0] if weapons else character.ARMOURY[UNARMED]


def weapon_called(character: Character, typed: str) -> Gear:
    """Return the weapon that was typed, preferring one that the character carries, or refuse."""
    own = {gear.id: gear for gear in weapons_of(character)}
    names = weapon_names(character)
    carried = [key for key in names.matches(typed) if key in own]
    if len(carried) == 1:
        return own[carried[0]]
    unknown = phrase("There is no weapon called {typed:quoted}.")
    key = names.find(typed, unknown, phrase("`/gear add` makes one of your own."))
    return character.ARMOURY[key]


def require_carried(character: Character, weapon: Gear, scene: Scene) -> None:
    """Refuse a weapon that is not on the sheet, where the player could not add it themselves."""
    if scene.storyteller or weapon in character.sheet.gear or _weapon_needs(character, weapon):
        return
    if scene.chronicle.locked_sheets or has_fixed_ratings(scene.chronicle, character):
        reason = phrase(
            "{weapon:name} is not on {name}'s sheet. A Storyteller can add it with `/gear add`."
        )
        raise Mistake(say(reason, weapon=weapon.id, name=character.name))


def why_not_usable(edition: Edition[Any], character: Character, weapon: Gear) -> str:
    """Return why their body cannot make this attack, or nothing if it can.

    Ruling: what a Storyteller puts among an NPC's gear is natural to it, as a wolf's bite is.
    """
    if character.is_npc and weapon in character.sheet.gear:
        return ""
    if _weapon_needs(character, weapon) == "fangs" and not character.is_vampire:
        return say("{name} is not a vampire, and has no fangs.", name=character.name)
    return edition.lacks_power_for(character, weapon.id)


def arm_side(
    edition: Edition[Any], character: Character, weapon: Gear, pool: str = "", surge: str = ""
) -> Side:
    """Return a character's side for an attack with this weapon, or refuse it.

    The weapon gives the pool. One that is typed replaces it, or adds to it, as `+2` does.
    """
    if reason := why_not_usable(edition, character, weapon):
        natural = say("For a natural weapon, give it to the NPC with `/gear add`.")
        raise Mistake(reason, natural if character.is_npc else "")
    if _only_adds(pool):
        pool = f"{weapon.pool.text} {pool}".strip()
    roll = Roll(pool=pool, surge=surge, role="attack")
    asked = opposed_pool(edition, character, roll)
    if weapon.id == UNARMED and {"firearms", "melee"}.intersection(asked.traits):
        raise Mistake(
            say(
                "That pool needs a weapon. Name it in the `weapon` option, so that the damage is "
                "right."
            )
        )
    if weapon.pool.difficulty and not asked.difficulty:
        roll = roll.but(difficulty=weapon.pool.difficulty)
    return Side(character=character.id, roll=roll, weapon=weapon)


def manoeuvre_names(edition: Edition[Any]) -> Names:
    """Return the names of the ways to attack that this edition has."""
    rows = [row for row in edition.manoeuvres.values() if row.sort != "cover"]
    return Names.of_ids((row.id for row in rows), aliases_in(rows))


def with_manoeuvres(edition: Edition[Any], character: Character, side: Side, typed: str) -> Side:
    """Return an armed side with the manoeuvres that were typed, such as `aim 2, head`."""
    assert side.roll is not None
    assert side.weapon is not None
    chosen = _read_manoeuvres(edition, typed)
    for row, times in chosen:
        _require_possible(character, side.weapon, row, times)
    for (one, _), (other, _) in combinations(chosen, 2):
        if one.id == other.id:
            raise Mistake(say("{trait:name} is there twice. Keep one.", trait=one.id))
        if one.sort in (other.sort, other.excludes) or other.sort == one.excludes:
            reason = phrase("{one:name} cannot go with {other:name}. Choose one of the two.")
            raise Mistake(say(reason, one=one.id, other=other.id))
    roll = side.roll.but(
        extra=[(row.id, row.dice * times) for row, times in chosen if row.dice],
        harder=[(row.id, row.difficulty) for row, _ in chosen if row.difficulty],
    )
    return side.but(
        roll=roll,
        manoeuvres=[(row.id, times) for row, times in chosen],
        penalty=[(row.id, row.successes) for row, _ in chosen if row.successes],
    )


def split(edition: Edition[Any], character: Character, side: Side, ways: int) -> list[Side]:
    """Divide an attacker's pool among several targets, and return a side for each.

    Ruling: it divides evenly, with the rest going to the first. So does whatever was paid for, such
    as a Surge.
    """
    assert side.roll is not None
    if ways == 1:
        return [side]
    asked = edition.read_roll(side.roll, character)
    unpaid = asked.but(surge="", willpower=False, split=())
    plain = side.roll.but(pool=unpaid.text, difficulty=asked.difficulty, surge="")
    if asked.extra_action:
        raise Mistake(say("Celerity's extra actions are never split. Name one target."))
    size = edition.dice_in(plain, character)
    actions = _split_actions(character, asked)
    if (actions or size) < ways:
        raise Mistake(say("That leaves less than a die for each target. Name fewer."))
    first = side.roll
    later = plain
    if not actions:
        first = first.but(extra=[*plain.extra, ("split_pool", -(size // ways) * (ways - 1))])
        later = later.but(extra=[*plain.extra, ("split_pool", size // ways - size)])
    return [side.but(roll=roll) for roll in (first, *[later] * (ways - 1))]


def exchanges(attackers: Sequence[Side], targets: Sequence[int]) -> list[Exchange]:
    """Pair each attacker with a target, going round the targets in turn."""
    if len(targets) > len(attackers):
        raise Mistake(say("That is more targets than there are attackers left. Name fewer."))
    if any(side.character in targets for side in attackers):
        raise Mistake(say("A character cannot attack themselves. Choose another target."))
    return [
        Exchange(pair=Pair(challenger=side, opponent=Side(character=target)))
        for side, target in zip(attackers, cycle(targets))
    ]


def effort(character: Character, attack: Fight) -> Effort:
    """Return whether a target may still attack this turn, and how often they have defended.

    Ruling: outside a conflict, each attack's board is a turn of its own.
    """
    if attack.conflict and character.standing.conflict:
        return Effort(has_an_attack_left(character), character.now.turn.count("defence"))
    sides = (each.pair.opponent for each in attack.exchanges if each.target == character.id)
    made = [side for side in sides if side.roll_id]
    return Effort(not any(side.weapon for side in made), len(made))


def dodging(character: Character) -> Side:
    """Return the side of a character who dodges."""
    return Side(character=character.id, roll=Roll(pool=DODGE.text, role="dodge"))


def fighting_back(side: Side) -> Side:
    """Return an armed side with its roll marked as fighting back."""
    assert side.roll is not None
    return side.but(roll=side.roll.but(role="fight_back"))


def with_answer(exchange: Exchange, answer: str, side: Side | None = None) -> Exchange:
    """Return the exchange with the target's answer, and the side that they answer with."""
    side = side or Side(character=exchange.target)
    return exchange.but(answer=answer, pair=exchange.pair.but(opponent=side))


def covers_against(edition: Edition[Any], exchange: Exchange) -> list[Manoeuvre]:
    """Return the kinds of cover that could help an exchange's target: none in close combat."""
    weapon = exchange.pair.challenger.weapon
    is_shot = weapon is not None and weapon.is_ranged
    return [row for row in edition.manoeuvres.values() if row.sort == "cover" and is_shot]


def behind_cover(exchange: Exchange, cover: Manoeuvre) -> Exchange:
    """Return an answered exchange with its target in cover.

    In V5 that adds dice to a dodge. In V20 it makes the shot harder, and returning it too.
    """
    shooter, target = exchange.pair.sides
    assert shooter.roll is not None
    assert target.roll is not None
    shot, answer = shooter.roll, target.roll
    if cover.difficulty:
        shot = shot.but(harder=(*shot.harder, (cover.id, cover.difficulty)))
    if cover.firing and target.weapon:
        answer = answer.but(harder=[(cover.id, cover.firing)])
    if cover.dice and not target.weapon:
        answer = answer.but(extra=[(cover.id, cover.dice)])
    target = target.but(roll=answer, manoeuvres=[(cover.id, 1)])
    return exchange.but(pair=Pair(challenger=shooter.but(roll=shot), opponent=target))


def under_pressure(side: Side, done: Effort) -> Side:
    """Return a defender's side, weakened by what they have already done this turn.

    Each defence after a turn's first loses one more die. Fighting back is the turn's attack, so
    someone who has made theirs only fends the blow off.
    """
    if side.roll and done.defences:
        extra = (*side.roll.extra, ("several_opponents", -done.defences))
        side = side.but(roll=side.roll.but(extra=extra))
    return side if done.may_attack else side.but(weapon=None)


def answer_automatically(
    edition: Edition[Any], target: Character, attack: Fight, exchange: Exchange
) -> Exchange:
    """Return the exchange with any answer that the target does not have to be asked for.

    The helpless do not defend. An NPC follows its order, or else uses its best pool. A target
    who fights back is given a weapon that fits.
    """
    if target.is_down:
        return with_answer(exchange, "helpless")
    if exchange.answer == "fight_back":
        return _fight_back_or_dodge(edition, target, attack, exchange)
    if exchange.answer:
        return exchange
    order = target.standing.defence
    if order == "no_defence":
        return with_answer(exchange, order)

    weapons = _usable_weapons(edition, target, attack.conflict)
    if order is None:
        threat = exchange.pair.challenger.weapon
        assert threat is not None
        weapons = _fitting_weapons(weapons, threat, effort(target, attack))
    options = [fighting_back(arm_side(edition, target, weapon)) for weapon in weapons]
    if order is None:
        options.append(dodging(target))
    elif order != "fight_back":
        options = [dodging(target)]
    best = max(options, key=lambda side: _rank_defence(edition, target, side))
    return with_answer(exchange, "fight_back" if best.weapon else "dodge", best)


def _only_adds(pool: str) -> bool:
    """Say whether a typed pool adds to a weapon's own, rather than replacing it."""
    return not pool.strip() or pool.lstrip().startswith(("+", "-", "#", "@", "vs "))


def _read_manoeuvres(edition: Edition[Any], typed: str) -> list[tuple[Manoeuvre, int]]:
    """Return each manoeuvre in a list with commas between, and any number that follows its name."""
    names = manoeuvre_names(edition)
    unknown = phrase("There is no manoeuvre called {typed:quoted}.")
    way_out = phrase("Pick one from the list as you type.")
    chosen = []
    for words in filter(None, map(str.strip, straighten(typed).split(","))):
        name, _, number = words.rpartition(" ")
        name, times = (name, int(number)) if number.isdecimal() else (words, 1)
        chosen.append((edition.manoeuvres[names.find(name, unknown, way_out)], times))
    return chosen


def _require_possible(character: Character, weapon: Gear, row: Manoeuvre, times: int) -> None:
    """Refuse a manoeuvre that this character cannot make with this weapon.

    Ruling: a ranged weapon of the table's own can make any.
    """
    lacks_it = row.only_with and weapon.id in character.ARMOURY.rows
    if (row.needs and not weapon.is_ranged) or (lacks_it and weapon.id not in row.only_with):
        reason = phrase(
            "{manoeuvre:name} cannot be done with {weapon:name}. Choose another weapon or "
            "manoeuvre."
        )
        raise Mistake(say(reason, manoeuvre=row.id, weapon=weapon.id))
    if row.sort != "aim":
        if times != 1:
            raise Mistake(say("{manoeuvre:name} takes no number.", manoeuvre=row.id))
        return
    if not (character.rating("firearms") or character.sheet.pools):
        raise Mistake(
            say("Aiming takes a dot of Firearms, and {name} has none.", name=character.name)
        )
    most = character.rating("perception")
    if not 1 <= times <= most:
        reason = phrase(
            "{name} can aim for 1 to {most} turns, because their Perception sets the limit."
        )
        raise Mistake(say(reason, name=character.name, most=most))


def _weapon_needs(character: Character, weapon: Gear) -> str:
    """Return what a weapon of the body needs: `nothing`, `fangs` or a `power`. Others are held."""
    row = character.ARMOURY.rows.get(weapon.id)
    return row.needs if row else ""


def _split_actions(character: Character, pool: Pool) -> int:
    """Return how many actions are left of this turn's split, or else how many the pool declares."""
    turn = character.now.turn
    declared = len(pool.split) if len(pool.split) > 1 else sum(pool.split)
    return turn.count("shares") - turn.count("shares_taken") or declared


def _fight_back_or_dodge(
    edition: Edition[Any], target: Character, attack: Fight, exchange: Exchange
) -> Exchange:
    """Return the exchange with the target fighting back with a weapon that fits, or dodging.

    Only a ranged weapon answers a ranged one. A gun cannot parry, and is not drawn in close combat.
    """
    threat = exchange.pair.challenger.weapon
    assert threat is not None
    done = effort(target, attack)
    weapons = _usable_weapons(edition, target, attack.conflict)
    if threat.is_ranged:
        weapons = _fitting_weapons(weapons, threat, done)
    elif not (done.may_attack and weapons[0] == _drawn(target, attack.conflict)):
        weapons = [weapon for weapon in weapons if not weapon.is_ranged]
    if weapons:
        return with_answer(
            exchange, "fight_back", fighting_back(arm_side(edition, target, weapons[0]))
        )
    return with_answer(exchange, "dodge", dodging(target))


def _drawn(character: Character, conflict: int | None) -> Gear | None:
    """Return the weapon that they last used in this conflict, whether carried or picked up."""
    used_in, weapon = character.now.wielding or (0, None)
    if weapon is None or used_in != conflict:
        return None
    return next((gear for gear in weapons_of(character) if gear.id == weapon.id), weapon)


def _usable_weapons(
    edition: Edition[Any], character: Character, conflict: int | None
) -> list[Gear]:
    """Return the weapons that a character can use, in the order that they reach for them.

    The one last used comes first, then those that they carry from the best down, then bare hands.
    Ruling: the best has the most dice and damage together.
    """

    def rank(weapon: Gear) -> tuple[bool, bool, int]:
        dice = total(character.parts_of(weapon.pool))
        is_carried = weapon in character.sheet.gear
        is_last_used = is_carried and last_used is not None and weapon.id == last_used.id
        return is_last_used, is_carried, dice + edition.blow(character, weapon, None).force

    _, last_used = character.now.wielding or (0, None)
    weapons = sorted(weapons_of(character), key=rank, reverse=True)
    if drawn := _drawn(character, conflict):
        weapons.insert(0, drawn)
    return [weapon for weapon in weapons if not why_not_usable(edition, character, weapon)]


def _fitting_weapons(weapons: list[Gear], threat: Gear, done: Effort) -> list[Gear]:
    """Return the weapons that can answer this threat.

    Ruling: fire answers fire, and close combat answers close combat. With no attack left, only a
    Melee weapon parries, and bare hands block only bare hands.
    """
    if done.may_attack:
        return [weapon for weapon in weapons if weapon.is_ranged == threat.is_ranged]
    if threat.is_ranged:
        return []
    close = [weapon for weapon in weapons if not weapon.is_ranged]
    return [weapon for weapon in close if "melee" in weapon.pool.traits or not threat.harm]


def _rank_defence(edition: Edition[Any], character: Character, side: Side) -> tuple[int, int]:
    """Return a key that ranks defences by their dice, and then by their damage."""
    assert side.roll is not None
    return edition.dice_in(side.roll, character), side.weapon.rating if side.weapon else -1
