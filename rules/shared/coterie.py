"""Coteries and packs: what their members share, and a chronicle's Tenets."""

import re

from rules.model.actions import Action
from rules.model.character import Character
from rules.model.events import Audience, Fact, Note
from rules.model.play import Play
from rules.model.pool import Part
from rules.model.sheet import Coterie
from rules.text import limits
from rules.text.language import name_of, phrase, say
from rules.text.names import Names
from rules.text.refusals import Mistake
from rules.text.tidying import tidy
from rules.text.typed import check_length

HIGHEST_RATING = {"v5": 5, "v20": 10}  # V20's pooled Backgrounds may pass five dots

_RATED_TRAIT = re.compile(r"(?P<name>[^\d:=+-]+)[\s:=]*(?P<dots>[0-9]{1,3})")


class SetCoterie(Action):
    """A member's copy of their coterie is replaced, perhaps by another member.

    So it leaves their roll open, and any check still owed.
    """

    ID, CLOSES_ROLL, PAYS_DEBTS, WHILE_RETIRED = "set_coterie", False, False, True
    coterie: Coterie | None
    changes: tuple[Fact, ...]


def set_coterie(play: Play[Character], action: SetCoterie) -> None:
    play.change(coterie=action.coterie)
    play.tell(Note(id="coterie_changed", remarks=action.changes, audience=Audience.OWNER))


def shareable(character: Character) -> list[str]:
    """Return the traits that this character's coterie can have: any Domain, then Backgrounds."""
    return [*character.DOMAIN, *character.TRAITS.of_sort("background")]


def read_traits(text: str, character: Character) -> tuple[Part, ...]:
    """Return the shared traits in text such as `Haven 2, Chasse 1`. Any at 0 are left out."""
    traits = shareable(character)
    names = Names.of_ids(traits)
    most = HIGHEST_RATING[character.edition]
    ratings: dict[str, int] = {}
    for item in filter(None, map(tidy, re.split(r"[,;\n]", text))):
        rated = _RATED_TRAIT.fullmatch(item)
        if rated is None:
            reason = phrase(
                "I cannot read {text:quoted}. Write each trait with its dots, and put commas "
                "between: `Contacts 2, Herd 1`."
            )
            raise Mistake(say(reason, text=item))
        trait = names.find(
            rated["name"].strip(),
            phrase("{typed:quoted} is not a trait that can be shared."),
            phrase("These can: {traits:all}. Anything else can go in the notes."),
            traits=[name_of(each) for each in traits],
        )
        if trait in ratings:
            raise Mistake(say("{trait:name} is there twice. Keep one.", trait=trait))
        if int(rated["dots"]) > most:
            raise Mistake(say("A shared trait has {most} dots at most.", most=most))
        ratings[trait] = int(rated["dots"])
    return tuple((trait, ratings[trait]) for trait in traits if ratings.get(trait))


def write_traits(traits: tuple[Part, ...]) -> str:
    """Return shared traits as `read_traits` reads them."""
    return ", ".join(f"{name_of(trait)} {dots}" for trait, dots in traits)


def read_tenets(text: str) -> tuple[str, ...]:
    """Return the Tenets in a text that has one on each line."""
    too_long = phrase("A Tenet can be {most} characters long, and this has {count}.")
    lines = filter(None, map(tidy, text.splitlines()))
    tenets = tuple(check_length(line, limits.NOTE_LENGTH, too_long) for line in lines)
    if len(tenets) > limits.TENETS:
        raise Mistake(say("A chronicle can have {most} Tenets.", most=limits.TENETS))
    return tenets
