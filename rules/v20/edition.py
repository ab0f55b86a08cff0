"""V20: which rule answers each action."""

from rules.core import actions as do
from rules.core.edition import Edition
from rules.v20 import blood, conflict, damage, odds, prices, roll, topics, virtues
from rules.v20.character import V20Character

_NO_POWERS = "Rate the Discipline with `/character set`, and pay for it with `/blood spend`."

V20 = Edition(
    title="V20",
    character=V20Character,
    rules={
        do.Roll: roll.roll,
        do.SpendBlood: blood.spend_freely,
        do.Boost: blood.boost,
        do.Celerity: blood.celerity,
        do.Blush: blood.blush,
        do.Wake: blood.wake,
        do.Feed: blood.feed,
        do.Mend: damage.mend,
        do.Damage: damage.damage,
        do.Blow: damage.take_blow,
        do.Frenzy: virtues.resist,
        do.Remorse: virtues.degenerate,
        do.JoinConflict: conflict.join,
    },
    instead={
        do.Rouse: "It has no Hunger: use `/blood spend`.",
        do.FollowUp: "Its rolls are final. Spend Willpower beforehand, with `+ wp`.",
        do.Learn: _NO_POWERS,
        do.Forget: _NO_POWERS,
        do.Stain: "It has no Stains: after a sin, use `/remorse`.",
        do.Resonance: "It has no Resonance: use `/feed`.",
        do.Compulsion: "It has no Compulsions: the Beast comes through `/frenzy`.",
        do.Injury: "It has no injury table: `/damage` sets the wound penalty.",
    },
    house_rules=topics.HOUSE_RULES,
    modes=topics.MODES,
    owed=lambda _: None,
    expire=blood.expire,
    vet=roll.vet,
    price=prices.price,
    odds=odds.odds,
    topics=topics.topics,
    vocabulary={"trigger": lambda _: virtues.TRIGGERS},
    conflict_order=conflict.ORDER,
    stances={},
    harms=damage.WORST_FIRST[::-1],
    blow=damage.blow,
    tie=None,
)
