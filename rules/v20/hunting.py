"""Hunting: an hour's search and a Perception roll, which finds one die's worth of blood."""

from rules.model.actions import Action, Damage, Feed, Frenzy, Roll
from rules.model.events import Note, fact
from rules.model.hunting import (
    Drink,
    Hunting,
    Meal,
    Plan,
    Toll,
    adds_to_the_pool,
    grounds_of,
)
from rules.model.play import Dice
from rules.model.pool import total
from rules.parsing.pools import read_roll
from rules.shared.editing import Edit
from rules.text.language import phrase, say
from rules.text.refusals import Mistake
from rules.v20.character import V20Character
from rules.v20.dice import DIFFICULTIES
from rules.v20.feeding import APPETITES, BLOODS, is_affected_by_kind_of_blood

GROUNDS = grounds_of("v20")
EASIEST = 3  # Fame and Domain cannot lower a difficulty below this
SATED = 7  # prey tempts a vampire whose blood is below this minus Self-Control
SAFE, HOSPITAL, DEATH = 2, 5, 10  # points taken from a human


class V20Hunting(Hunting[V20Character]):
    grounds = GROUNDS
    kill_warning = phrase("The victim dies, which may call for a degeneration roll.")

    def roll(self, character: V20Character, plan: Plan) -> Roll:
        """Return the hunting roll, with a die added for each dot of Herd.

        Fame and Domain lower a hunting ground's difficulty, but not a difficulty that was typed.
        """
        action = plan.roll
        if adds_to_the_pool(action):
            action = action.but(pool=f"perception {action.pool}")
        pool = read_roll(action, character)
        difficulty = pool.difficulty
        if not difficulty and plan.ground:
            known = character.measure("fame") + character.measure("domain")
            difficulty = max(EASIEST, GROUNDS[plan.ground] - known)
        herd = 0 if "herd" in pool.traits else character.measure("herd")
        return action.but(difficulty=difficulty, extra=(("herd", herd),) if herd else ())

    def catch(self, character: V20Character, plan: Plan, d10: Dice) -> Note:
        """Roll one die for the blood points that the hunt finds."""
        die = d10()
        return Note(id="found_blood", values={"amount": die}, dice=(die,))

    def temptation(self, character: V20Character) -> Action | None:
        """Return a roll against hunger frenzy, if blood is below 7 minus Self-Control."""
        hungry = character.state.blood < SATED - character.rating(character.virtue("self_control"))
        return Frenzy(kind="hunger") if hungry and not character.state.frenzy else None

    def drinks(self, character: V20Character, plan: Plan, found: Note) -> list[Drink]:
        """Return the amounts to stop at: while it is safe, or just short of each worse harm.

        Ruling: the blood is all one vessel's.
        """
        most = min(found.dice[0], character.vitae.pool - character.state.blood)
        amounts = {min(most, amount) for amount in (SAFE, HOSPITAL - 1, DEATH - 1, DEATH)}
        return [_drink(character, amount) for amount in sorted(amounts) if amount]

    def meal(self, character: V20Character, action: Feed) -> Meal:
        """Return all that follows from a feeding, by the kind of blood and the drinker's clan.

        A source is the player's own words. Any but a word for an animal or a vampire is human.
        """
        words, amount = [BLOODS.exact(action.source) or "human"], action.amount or 1
        for source, _ in APPETITES.known(character, "nothing", words):
            reason = phrase(
                "Because of {source:name}, that blood gives no nourishment. Choose another "
                "`source`."
            )
            raise Mistake(say(reason, source=source))
        actions: list[Action] = [action]
        remarks = []
        if (
            action.source
            and not BLOODS.exact(action.source)
            and is_affected_by_kind_of_blood(character)
        ):
            remarks.append(fact("taken_as_human_blood"))
        for source, each in APPETITES.known(character, "lethal", words):
            actions.append(Damage(amount=each * amount, kind="lethal", exact=True))
            remarks.append(fact("blood_burns", source=source, amount=each))
        for source, each in APPETITES.known(character, "harms", words):
            remarks.append(fact("bite_wounds", source=source, count=each, amount=each * amount))
        if APPETITES.known(character, "infects", words):
            remarks.append(fact("clan_weakness", of=character.weakness.id))
        for _, base in APPETITES.known(character, "tempts", words):
            if not character.is_down:
                actions.append(
                    Frenzy(kind="weakness", difficulty=min(DIFFICULTIES[-1], base + amount))
                )
        tolls = APPETITES.asked(character, "willpower", words)
        if gained := min(amount, character.vitae.pool - character.state.blood):
            tolls += [
                toll.but(amount=gained) for toll in APPETITES.asked(character, "nothing", words)
            ]
        return Meal(actions, tolls, remarks)

    def pay(self, toll: Toll) -> Action:
        """Return the edit that takes the Willpower or the blood that a feeding cost."""
        tracker = "wp" if toll.effect == "willpower" else "blood"
        return Edit(text=f"{tracker}-{toll.amount}")


def _drink(character: V20Character, amount: int) -> Drink:
    """Return the choice to drink this much, with what it does to the vessel.

    The vessel loses a point for each point drunk, or more if the clan's bite wounds.
    """
    lost = amount * max(1, total(APPETITES.known(character, "harms", ["human"])))
    if lost >= DEATH:
        cost = fact("vessel_dies")
    elif lost >= HOSPITAL:
        cost = fact("vessel_needs_hospital")
    elif lost > amount:
        cost = fact("vessel_wounded", levels=lost)
    elif lost > SAFE:
        cost = fact("vessel_weakened")
    else:
        cost = fact("vessel_safe")
    is_full = character.state.blood + amount == character.vitae.pool
    costs = (cost, fact("fills_the_pool")) if is_full else (cost,)
    label = fact("feed_points", amount=amount)
    harms, kills = lost >= HOSPITAL, lost >= DEATH
    return Drink(feed=Feed(amount=amount), label=label, costs=costs, harms=harms, kills=kills)
