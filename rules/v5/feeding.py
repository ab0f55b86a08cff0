"""Feeding, and the Resonance of a victim's blood."""

from typing import Annotated, Literal

from pydantic import Field

from rules.model.actions import Action, Feed, Frenzy
from rules.model.events import Fact, Note, fact
from rules.model.hunting import Appetites, require_no_amount_in_source
from rules.model.modifiers import Hook
from rules.model.play import Dice, Play
from rules.model.pool import total
from rules.model.traits import DisciplineId
from rules.text.catalogues import Aliased, Catalogue, Named, Several, ids_in, refers_to
from rules.text.glossary import aliases_in
from rules.text.language import name_of, phrase, say
from rules.text.names import Names
from rules.text.refusals import Forbidden, Mistake
from rules.v5 import frenzy, wounds
from rules.v5.character import V5Character
from rules.v5.traits import FEEDING_MODIFIERS


class ResonanceRow(Named):
    disciplines: Several[DisciplineId]  # those that it helps


_RESONANCES = Catalogue(ResonanceRow, "rules.v5", "resonances")
DISCIPLINES_OF = {row.id: row.disciplines for row in _RESONANCES}
HUMOUR_BY_DIE = ("phlegmatic",) * 3 + ("melancholy",) * 3 + ("choleric",) * 2 + ("sanguine",) * 2


class Resonance(Action):
    ID, NEEDS_WAKEFULNESS = "resonance", True


_BACKGROUNDS = ids_in("rules.v5", "traits", sort="background")


class Vessel(Aliased):
    slakes: int = Field(ge=1, le=5)
    most: int = Field(ge=1, le=5)
    blood: Literal["human", "vampire", "animal"]  # a bag slakes as an animal does
    # The merit or Background without which it is no food.
    needs: Annotated[str, refers_to("merits", also=_BACKGROUNDS)] = ""
    weekly: bool = False  # it gives as much in a week as that has dots

    @property
    def words(self) -> tuple[str, str]:
        """Return the words by which a modifier's row can name this source of blood."""
        return self.id, self.blood


SOURCES = {row.id: row for row in Catalogue(Vessel, "rules.v5", "sources")}
_NAMES = Names.of_ids(SOURCES, aliases_in(SOURCES.values()))
APPETITES = Appetites(FEEDING_MODIFIERS)
TEMPTATION = 2  # the difficulty of a frenzy that a drink provokes, before the bane
WEEK = 7


def resonance(play: Play[V5Character], _: Resonance) -> None:
    """Roll the Resonance of a victim's blood."""
    found = roll_resonance(play.d10, least=play.character.blood.less_per_human + 1)
    if len(found.dice) > 1:
        legend = fact("resonance_dice", count=len(found.dice) - 1)
        found = found.but(remarks=(legend, *found.remarks))
    play.tell(found)


def roll_resonance(d10: Dice, least: int = 1) -> Note:
    """Roll a Resonance: a die for the temperament, and then one for the humour.

    The first die gives none on 1 to 5, and a fleeting one on 6 to 8. On a 9 or 10 another die makes
    it intense, or acute on a 9 or 10. `least` is the smallest drink that would slake anything.
    """
    dice = [d10()]
    if dice[0] <= 5:
        return Note(id="no_resonance", dice=tuple(dice))
    if dice[0] >= 9:
        dice.append(d10())
    dice.append(d10())
    humour = HUMOUR_BY_DIE[dice[-1] - 1]
    disciplines = DISCIPLINES_OF[humour]

    advice = "resonance_from_a_sip" if least == 1 else "resonance_from_a_drink"
    remarks = [fact(advice, disciplines=disciplines, humour=humour, least=least)]
    if dice[0] < 9:
        key, remarks = "fleeting_resonance", [fact("only_a_flavour", disciplines=disciplines)]
    elif dice[1] < 9:
        key = "intense_resonance"
    else:
        key, remarks = "acute_resonance", [*remarks, fact("dyscrasia")]
    return Note(id=key, values={"humour": humour}, dice=tuple(dice), remarks=tuple(remarks))


def feed(play: Play[V5Character], action: Feed) -> None:
    """Slake Hunger and take on any Resonance, and then pay what a bane or a flaw charges."""
    character = play.character
    source, amount = meal_of(character, action)
    resonance = _named_resonance(action)
    if not character.is_vampire:
        reason = phrase("{name} is a {kind:name}, with no Hunger.")
        raise Forbidden(
            say(reason, name=character.name, kind=character.sheet.kind), title=say("Not a vampire")
        )

    _draw_on_advantage(play, *_read_meal(action), action)

    slakes, workings = worth(character, source, amount)
    if len(workings) > 1:  # the drink's usual worth is news only beside what changes it
        for working in workings:
            play.explain(working.id, **working.values)
    _slake(play, source, slakes)
    if slakes:
        play.change(resonance=resonance)
    elif resonance:
        play.explain("too_thin_to_resonate")
    if play.character.state.hunger == character.state.hunger:
        play.explain("hunger_unchanged", hunger=character.state.hunger)

    deeds = {"feedings": 1}
    if source.id == "harmful_drink":
        play.remark("victim_harmed", count=amount)
    if source.id == "kill":
        play.remark("victim_dies")
        deeds["kills"] = 1
    _pay_willpower(play, source)
    play.note("fed", source=source.id, deeds=deeds)
    for modifier, most in APPETITES.known(character, "shares", source.words):
        play.explain("shares_the_wounds", source=modifier, most=most)
        wounds.wound(play, min(amount, most), "aggravated")
    tempted = total(APPETITES.known(character, "frenzy", source.words))
    can_resist = not (character.state.frenzy or character.is_down)
    if tempted and can_resist and play.character.state.hunger < character.state.hunger:
        frenzy.resist(play, Frenzy(kind="hunger", difficulty=TEMPTATION + tempted))


def meal_of(character: V5Character, action: Feed) -> tuple[Vessel, int]:
    """Return the source and the amount of a drink, as this character takes it.

    Some cannot drink from a human without doing harm, however little they take.
    """
    source, amount = _read_meal(action)
    if source.id != "kill" and APPETITES.known(character, "harms", source.words):
        return SOURCES["harmful_drink"], amount
    return source, amount


def worth(character: V5Character, source: Vessel, amount: int) -> tuple[int, list[Fact]]:
    """Return what a drink slakes for them, and the workings."""
    slakes, why = _slaked_at_potency(character, source, amount)
    workings = [fact("drink_is_worth", amount=amount), *why]
    for modifier, _ in APPETITES.known(character, "harms", source.words):
        workings.append(fact("always_harms", source=modifier))
    for modifier, more in character.modifiers(Hook.FEEDING, source.words):
        workings.append(fact("modifier_adds", source=modifier, amount=more))
        slakes = max(0, slakes + more)
    return slakes, workings


def relief(character: V5Character, source: Vessel, amount: int, hunger: int) -> int:
    """Return how far a drink would bring that Hunger down."""
    slakes, _ = worth(character, source, amount)
    return max(0, min(slakes, hunger - hunger_floor(character, source)))


def hunger_floor(character: V5Character, source: Vessel) -> int:
    """Return the lowest Hunger that this source can bring them to.

    Only a kill takes Hunger below its floor, and for some not even that.
    """
    usual = 0 if source.id == "kill" else character.blood.lowest_hunger
    return max(usual, total(APPETITES.known(character, "floor", source.words)))


def _draw_on_advantage(play: Play[V5Character], source: Vessel, amount: int, action: Feed) -> None:
    """Refuse a source that needs an advantage they lack, and count a Herd's weekly blood.

    Ruling: a week begins with its first drink.
    """
    character, night = play.character, play.scene.chronicle.night
    if not source.needs:
        return
    dots = character.measure(source.needs)
    if not (dots or character.has("merit", source.needs)):
        reason = phrase("That takes {needs:name}, which is not on {name}'s sheet.")
        raise Mistake(say(reason, needs=source.needs, name=character.name))
    if not source.weekly:
        return
    until, taken = character.standing.weeks_blood
    if night >= until:
        until, taken = night + WEEK, 0
    by_others = action.drawn_by_others if character.feeds_on_shared_herd else 0
    left = max(0, dots - taken - by_others)
    if amount and not left and by_others:
        raise Mistake(say("The coterie shares that Herd, which can slake no more this week."))
    if amount and not left:
        reason = phrase("{source:name} can slake no more Hunger before night {night}.")
        raise Mistake(say(reason, source=source.id, night=until))
    if amount > left and by_others:
        reason = phrase(
            "The coterie shares that Herd, which can slake only {left} more Hunger this week."
        )
        raise Mistake(say(reason, left=left))
    if amount > left:
        reason = phrase("{source:name} can slake {left} more Hunger before night {night}.")
        raise Mistake(say(reason, source=source.id, left=left, night=until))
    for_others = tuple((key, theirs + until - night) for key, theirs in action.others_nights)
    play.change(weeks_blood=(until, taken + amount), herd_recovers_for=for_others)
    if left > amount:
        play.explain("left_this_week", source=source.id, left=left - amount, night=until)
    else:
        play.explain("none_left_this_week", source=source.id, night=until)


def _pay_willpower(play: Play[V5Character], source: Vessel) -> None:
    for modifier, cost in APPETITES.known(play.character, "willpower", source.words):
        play.explain("feeding_costs_willpower", source=modifier, amount=cost)
        play.change(**play.character.willpower.marked("superficial", cost).fields)


def _read_meal(action: Feed) -> tuple[Vessel, int]:
    """Return the source and the amount that were asked for.

    With no source it is a drink from a human, as deep as the amount, and never a kill.
    """
    require_no_amount_in_source(action)
    if action.source.casefold() in ("", "human"):
        key = {None: "sip", 1: "sip", 2: "safe_drink"}.get(action.amount, "harmful_drink")
    else:
        key = _NAMES.find(
            action.source,
            phrase("There is no source of blood called {typed:quoted}."),
            phrase("Try: {sources:or}."),
            sources=map(name_of, SOURCES),
        )
    source = SOURCES[key]
    if action.amount and action.amount > source.most:
        reason = phrase(
            "That source ({source:lower}) slakes {most} Hunger at most. For more, choose another "
            "`source`."
        )
        raise Mistake(say(reason, source=key, most=source.most))
    return source, action.amount or source.slakes


def _named_resonance(action: Feed) -> str:
    unknown = phrase("There is no Resonance called {typed:quoted}.")
    return action.resonance and Names.of_ids(DISCIPLINES_OF).find(action.resonance, unknown)


def _slaked_at_potency(
    character: V5Character, source: Vessel, amount: int
) -> tuple[int, list[Fact]]:
    """Return what a drink slakes at their Blood Potency, and why.

    Rulings: half rounds down, and the cut for each human applies to a kill too.
    """
    blood, potency = character.blood, character.sheet.potency
    if source.blood == "human" and blood.less_per_human:
        why = fact("less_from_humans", potency=potency, less=blood.less_per_human)
        return max(0, amount - blood.less_per_human), [why]
    if source.blood == "animal" and blood.animal_blood == "half":
        return amount // 2, [fact("half_from_animals", potency=potency)]
    if source.blood == "animal" and blood.animal_blood == "none":
        return 0, [fact("nothing_from_animals", potency=potency)]
    return amount, []


def _slake(play: Play[V5Character], source: Vessel, slakes: int) -> None:
    """Lower Hunger as far as its floor. Any fall ends a Hunger Compulsion.

    Ruling: feeding never raises Hunger to its floor.
    """
    character = play.character
    before = character.state.hunger
    floor = hunger_floor(character, source)
    after = min(before, max(floor, before - slakes))
    play.change(hunger=after)
    if before - after < slakes and source.id == "kill":
        for modifier, _ in APPETITES.known(character, "floor", source.words):
            play.explain("never_sated", source=modifier, floor=floor)
    elif before - after < slakes and floor == 1:
        play.explain("hunger_floor")
    elif before - after < slakes and floor > 1:
        play.explain("potent_hunger_floor", floor=floor, potency=character.sheet.potency)
    if after < before and character.state.compulsion == "hunger":
        play.change(compulsion="")
