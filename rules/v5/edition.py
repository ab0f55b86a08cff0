"""V5: which rule answers each action."""

from rules.core import actions as do
from rules.core.edition import Edition
from rules.v5 import (
    attempt,
    catalogue,
    compulsion,
    conflict,
    contest,
    damage,
    feeding,
    follow_up,
    frenzy,
    humanity,
    mending,
    nights,
    odds,
    powers,
    prices,
    roll,
    surge,
    topics,
)
from rules.v5.character import V5Character
from rules.v5.pool import RESONANCES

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
