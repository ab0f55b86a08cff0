"""Facts in words. This folder has a sentence for each id that a rule can report."""

from collections.abc import Sequence

from bot.render.words import (
    approval,
    builder,
    chronicles,
    clock,
    coterie,
    editing,
    hunting,
    imports,
    posts,
    shared,
    ties,
    v5,
    v20,
)
from bot.render.words.trackers import tracker_text
from bot.render.words.wording import Plural, Sentence, Tone, Wording
from rules.model.events import Event, Fact, Rolled, RouseCheck, Shift, Switch, Value
from rules.model.offers import Offer
from rules.model.pool import Part, Pool
from rules.text.language import name_of, phrase, say, say_count

_TABLES = (
    shared,
    editing,
    imports,
    chronicles,
    v5,
    v20,
    hunting,
    ties,
    clock,
    approval,
    posts,
    builder,
    coterie,
)
NOTES: dict[str, Wording] = {
    key: wording for module in _TABLES for key, wording in module.NOTES.items()
}
FACTS = {key: sentence for module in _TABLES for key, sentence in module.FACTS.items()}

# The rerolls are short enough to share a row on a phone. `reroll_price` says what they cost.
_OFFERS = {
    "failures": phrase("Reroll"),
    "crits": phrase("Max crits"),
    "messy": phrase("Avoid messy"),
    "pick": phrase("Pick…"),
    "keep": phrase("Keep"),
    "compulsion": phrase("Compulsion"),
    "damage": phrase("Take {amount} Superficial"),
    "burns": phrase("Same bed within 7 nights"),
    "frays": phrase("Slept away from my charge"),
    "features": phrase("Bane: pick {amount} to lose a dot"),
    "afflicts": phrase("Bane: pick Physical, Social or Mental"),
    "affliction": phrase("Bestial failure: suffer the bane"),
    "bestial_toll": phrase("Bestial failure: lose {amount} Willpower"),
    "tolls": phrase("Just entered: spend {amount} Willpower"),
    "attacked_an_elder": phrase("Lower generation: spend {amount} Willpower"),
    "privation_mounts": phrase("The weakness applies"),
    "privation_ends": phrase("The weakness is relieved"),
    "willpower": phrase("Spend {amount} Willpower"),
    "stains": phrase("Take a Stain"),
}


def worded(fact: Fact) -> str:
    """Return a fact's sentence, or its title if it is a headline."""
    return _fill_in(FACTS.get(fact.id) or NOTES[fact.id].title, fact)


def title_of(event: Event) -> str:
    headline = event.headline
    return _fill_in(NOTES[headline.id].title, headline)


def text_of(event: Event) -> list[str]:
    """Return the sentence that follows an event's title, and then its remarks."""
    headline = event.headline
    lines = [_fill_in(NOTES[headline.id].text, headline), *map(worded, event.remarks)]
    return [line for line in lines if line]


def tone_of(event: Event) -> Tone:
    if isinstance(event, RouseCheck):
        return "blood" if event.failed else "plain"
    if isinstance(event, Rolled) and event.if_won:
        return NOTES[f"action_{event.if_won}"].tone
    return NOTES[event.headline.id].tone


def offer_label(offer: Offer) -> str:
    if offer.is_wound:
        return name_of(offer.choice)
    if offer.is_difficulty:
        return say("Difficulty {amount:+}: {source:name}", amount=offer.amount, source=offer.choice)
    if offer.is_modifier:
        return say("{amount:+} {source:name}", amount=offer.amount, source=offer.choice)
    return say(_OFFERS[offer.choice], amount=offer.amount)


def summed(parts: Sequence[Part], specialty: str = "") -> str:
    """Write a pool's parts as a sum, such as `Dexterity 3 + Melee 2 - Impaired 2`."""
    terms = []
    for source, amount in parts:
        name = name_of(source)
        if source == "specialty" and specialty:
            name = f"{name} ({specialty})"
        sign = "-" if amount < 0 else "+"
        terms.append(f"{sign} {name} {abs(amount)}" if name else f"{sign} {abs(amount)}")
    return " ".join(terms).removeprefix("+ ")


def _fill_in(sentence: Sentence, fact: Fact) -> str:
    if not sentence:
        return ""
    blanks = {key: _word_value(value) for key, value in fact.values.items()}
    if isinstance(sentence, Plural):
        count = blanks.pop("count")
        assert isinstance(count, int)
        return say_count(*sentence, count, **blanks)
    return say(sentence, **blanks)


def _word_value(value: Value) -> object:
    if isinstance(value, Fact):
        return worded(value)
    if isinstance(value, Pool):
        return value.full_text
    if not isinstance(value, tuple):
        return value
    if parts := [each for each in value if isinstance(each, tuple)]:
        return summed(parts)
    return [_word_item(each) for each in value]


def _word_item(item: object) -> object:
    if isinstance(item, Shift | Switch):
        return tracker_text(item)
    return worded(item) if isinstance(item, Fact) else item
