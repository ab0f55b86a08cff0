"""V5: which rule answers each action."""

from rules.core import actions as do
from rules.core.edition import Edition
from rules.v5 import topics
from rules.v5 import wounds as damage
from rules.v5.beast import compulsion, frenzy, humanity
from rules.v5.blood import feeding, mending, nights, surge
from rules.v5.fights import conflict, contest
from rules.v5.powers import catalogue
from rules.v5.powers import use as powers
from rules.v5.rolls import attempt, follow_up, odds, roll
from rules.v5.rolls.pool import RESONANCES
from rules.v5.sheet import prices
from rules.v5.sheet.character import V5Character

V5 = Edition(
    title="V5",
    character=V5Character,
    rules={
        do.Roll: roll.roll,
        do.FollowUp: follow_up.follow_up,
        do.Rouse: powers.bare_checks,
        do.Learn: powers.learn,
        do.Forget: powers.forget,
        do.Create: powers.create,
        do.Edit: powers.edit,
        do.Import: powers.take_in,
        do.Blush: nights.blush,
        do.Wake: nights.wake,
        do.Mend: mending.mend,
        do.Feed: feeding.feed,
        do.Resonance: feeding.resonance,
        do.Damage: damage.damage,
        do.Blow: contest.take_blow,
        do.Injury: damage.injury,
        do.Frenzy: frenzy.resist,
        do.Stain: humanity.stain,
        do.Remorse: humanity.remorse,
        do.Compulsion: compulsion.compulsion,
        do.JoinConflict: conflict.join,
    },
    instead={
        do.SpendBlood: "It has no Blood Pool: use `/rouse` or `/power`.",
        do.Boost: "To push an Attribute, use `/roll` with `surge`.",
        do.Celerity: "Use `/power` with a Celerity power.",
    },
    house_rules=topics.HOUSE_RULES,
    modes=topics.MODES,
    owed=surge.owed,
    expire=nights.expire,
    vet=attempt.vet,
    price=prices.price,
    odds=odds.odds,
    topics=topics.topics,
    vocabulary={
        "surge": lambda _: surge.ATTRIBUTES,
        "known power": lambda character: (power.name for power in character.powers),
        # Those of the character's own Disciplines come first.
        "new power": lambda character: sorted(
            catalogue.powers(),
            key=lambda name: (
                character.rating(catalogue.powers()[name].discipline)
                < catalogue.powers()[name].level
            ),
        ),
        "source": lambda _: feeding.SOURCES,
        "resonance": lambda _: RESONANCES,
        "trigger": lambda _: frenzy.TRIGGERS,
    },
    conflict_order=conflict.ORDER,
    stances=conflict.STANCES,
    harms=("superficial", "aggravated"),
    blow=contest.blow,
    tie=(1, 0),
)
