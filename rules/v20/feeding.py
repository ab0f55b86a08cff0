"""Feeding: the kinds of blood, and filling the Blood Pool."""

from rules.model.actions import Feed
from rules.model.hunting import (
    Appetites,
    require_no_amount_in_source,
)
from rules.model.play import Play
from rules.text import limits
from rules.text.catalogues import Catalogue, Row, Several
from rules.text.language import phrase, say
from rules.text.names import Names
from rules.text.refusals import Mistake
from rules.text.typed import check_length
from rules.v20.blood_pool import require_a_pool
from rules.v20.character import V20Character
from rules.v20.traits import FEEDING_EFFECTS, FEEDING_MODIFIERS, Blood


class Vessel(Row):
    """A kind of blood, and the words for it."""

    KEY = ("blood",)

    blood: Blood
    words: Several[str]


APPETITES = Appetites(FEEDING_MODIFIERS)
_VESSELS = Catalogue(Vessel, "rules.v20", "vessels")
SOURCES = [row.blood for row in _VESSELS]
BLOODS = Names.of_ids(SOURCES, {word: row.blood for row in _VESSELS for word in row.words})


def feed(play: Play[V20Character], action: Feed) -> None:
    """Add blood to the pool, up to its maximum."""
    character, amount = play.character, action.amount or 1
    if action.resonance:
        raise Mistake(say("Resonance belongs to V5. Give just the `amount`."))
    require_no_amount_in_source(action)
    require_a_pool(character)
    too_long = phrase("A source can be {most} characters long, and this has {count}.")
    play.quote(check_length(action.source, limits.NOTE_LENGTH, too_long))
    gained, room = amount, character.vitae.pool - character.state.blood
    if gained > room:
        play.explain("pool_has_room")
        gained = room
    play.change(blood=character.state.blood + gained)
    if character.is_npc:  # the number would tell the table how full the pool was
        play.note("drank_unmeasured", deeds={"feedings": 1})
    else:
        play.note("drank", amount=gained, deeds={"feedings": 1} if gained else {})


def is_affected_by_kind_of_blood(character: V20Character) -> bool:
    """Return whether an animal's or a vampire's blood would do other than a human's to them."""

    def results(blood: str) -> list[object]:
        asks = (APPETITES.known, APPETITES.asked)
        return [ask(character, effect, [blood]) for effect in FEEDING_EFFECTS for ask in asks]

    return any(results(blood) != results("human") for blood in SOURCES)
