"""The moves that both editions put on a panel."""

from collections.abc import Iterator, Mapping, Sequence

from rules.model.actions import Damage, Frenzy, Harm, Roll, TrackName
from rules.model.character import Character
from rules.model.edition import Move, MoveAnswers, MoveQuestion, numbers
from rules.model.pool import Term
from rules.shared.frenzy import KINDS, Trigger
from rules.text.language import name_of, say

WORST_WOUND = 20


def is_starving(character: Character) -> bool:
    """Return whether a vampire is at Hunger 5, or has no blood, and so can spend none."""
    if not character.is_vampire:
        return False
    thirst = character.trackers()[0]
    return thirst.value == (thirst.size if thirst.id == "hunger" else 0)


def macros(character: Character) -> Iterator[Move]:
    """Return a move for each of a character's macros."""
    return (Move(f"macro/{name}", name, Roll(pool=name)) for name in character.macros)


def frenzies() -> Iterator[Move]:
    """Yield a move to resist each kind of frenzy."""
    for kind in KINDS:
        yield Move(kind, say("Resist {kind:name}", kind=kind), Frenzy(kind=name_of(kind)))


def provocations(triggers: Mapping[str, Trigger], _: Character) -> Iterator[Move]:
    """Yield a move to resist each listed trigger, labelled with its difficulty."""
    for key, trigger in triggers.items():
        label = say("{trigger:name} · difficulty {number}", trigger=key, number=trigger.difficulty)
        yield Move(key, label, Frenzy(kind=name_of(key)))


def wound(tracks: Sequence[TrackName], harms: Sequence[Harm]) -> Move:
    """Return the move that asks for a kind and an amount of damage, and then deals it."""
    kinds = [
        (f"{track}/{harm}", f"{name_of(harm)} · {name_of(track)}")
        for track in tracks
        for harm in harms
    ]
    kinds += [
        ("health/blade", say("Blade")),
        ("health/bullet", say("Bullet")),
        ("health/fire", say("Fire")),
        ("health/sunlight", say("Sunlight")),
    ]
    amounts = numbers(range(1, WORST_WOUND + 1))
    questions = [
        MoveQuestion("kind", say("Kind of damage"), kinds),
        MoveQuestion("amount", say("How much, before halving or soak"), amounts),
    ]
    return Move("wound", say("Damage…"), Damage(amount=0, kind="blade"), False, questions, _damage)


def first_terms(character: Character) -> list[Term]:
    """Return the terms that a panel offers for the first half of a pool."""
    virtues = filter(character.rating, character.TRAITS.of_sort("virtue"))
    traits = (*character.TRAITS.of_sort("attribute"), "willpower", "humanity", *virtues)
    return [Term(trait=trait) for trait in traits]


def second_terms(character: Character) -> list[Term]:
    """Return the terms that a panel offers for the second half of a pool.

    The likeliest come first: rated traits with their specialties, then the other Skills, then the
    Attributes.
    """
    of_sort = character.TRAITS.of_sort
    sheet = character.sheet
    skills = of_sort("skill")
    others = (*of_sort("discipline"), *of_sort("background"), *character.custom_traits)
    rated = [trait for trait in (*skills, *others) if _is_held(character, trait)]
    return [
        Term(trait=trait, specialty=specialty)
        for trait in dict.fromkeys((*rated, *skills, *of_sort("attribute")))
        for specialty in ("", *sheet.specialties.get(trait, ()))
    ]


def _damage(answers: MoveAnswers) -> Damage:
    track, _, kind = answers["kind"].partition("/")
    return Damage.model_validate({"amount": answers["amount"], "kind": kind, "track": track})


def _is_held(character: Character, trait: str) -> bool:
    return bool(character.rating(trait) or character.sheet.specialties.get(trait))
