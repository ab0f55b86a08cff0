"""Rules that hold after any random series of actions."""

import random
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.model.actions import (
    Blush,
    Damage,
    Feed,
    FollowUp,
    Frenzy,
    Learn,
    Mend,
    Remorse,
    Roll,
    Wake,
)
from rules.model.changes import tracker_changes
from rules.model.chronicle import Chronicle
from rules.model.events import Note, Rolled, RouseCheck
from rules.model.play import Scene
from rules.resolve import dry_run, resolve
from rules.shared.clock import EndTurn, PassTime
from rules.shared.editing import Create, Edit
from rules.shared.macros import SaveMacro
from rules.shared.story import WriteStory
from rules.text.refusals import Refusal
from rules.v5.character import V5Character
from rules.v5.house_rules import HOUSE_RULES
from rules.v5.humanity import Stain
from rules.v5.powers import Rouse
from rules.v5.wounds import Injury
from rules.v20.blood import Boost, Celerity, SpendBlood
from rules.v20.character import V20Character

SHARED = [Blush(), Wake(), Mend(), Feed(), Feed(amount=3), Frenzy(), EndTurn()]
SHARED += [PassTime(span=span) for span in ("turn", "scene", "night", "session")]
SHARED += [
    Roll(pool="dex+brawl"),
    Damage(amount=1, kind="aggravated"),
    Edit(text="torpor=no"),
]
V5_ACTIONS = [
    *SHARED,
    *[Roll(pool="dex+brawl+surge vs 2"), Roll(power="Tenebrous Avatar")] * 2,
    Roll(power="Unseen Strike", surge="dex"),
    *(FollowUp(roll=1, choice=choice) for choice in ("keep", "failures", "compulsion")),
    *(Rouse(count=3), Rouse(forced=True), Rouse(level=1), Mend(damage="aggravated")),
    *(Damage(amount=5, kind="superficial"), Stain(count=3), Remorse(), Injury()),
]
V20_ACTIONS = [
    *SHARED,
    *(SpendBlood(amount=n) for n in (1, 2, 4)),
    *(Boost(attribute="dexterity", dots=n) for n in (1, 2)),
    *(
        Celerity(),
        Celerity(actions=2),
        Roll(pool="str+wp"),
        Damage(amount=3, kind="lethal"),
    ),
]


def played(character, actions, seed, **chronicle):
    """Play the actions, and give each step that was not refused with the dice that it rolled."""
    rng, drawn = random.Random(seed), []
    chronicle = Chronicle(edition=character.edition, **chronicle)

    def die():
        drawn.append(rng.randint(1, 10))
        return drawn[-1]

    for action in actions:
        with suppress(Refusal):
            for step in resolve(action, character, Scene(chronicle, 1, 0, 1, True, 1), die):
                character = step.character
                yield step, len(drawn)
                drawn.clear()
        assert not drawn, "a die was rolled and then thrown away by a refusal"
        if isinstance(action, PassTime) and action.span in ("night", "session"):
            chronicle = chronicle.but(night=chronicle.night + 1)


def made(character, *actions):
    for action in actions:
        character = dry_run(
            action, character, Scene(Chronicle(edition=character.edition), 1, 0, 1, True, 1)
        )
    return character


v5_characters = st.builds(
    lambda kind, potency: made(
        V5Character(name="Zoë O'Neil"),
        Create(name="", player=1, kind=kind, text=f"dex=3 (lithe) res=3 potency+{potency}"),
        *(Learn(power=name) for name in ("Tenebrous Avatar", "Unseen Strike", "Fluent Swiftness")),
        SaveMacro(name="strike", roll=Roll(power="Unseen Strike", pool="+1 # now")),
        WriteStory(parts={"merits": "Beautiful 2", "portrait": "https://example.com/z.png"}),
    ),
    st.sampled_from(["vampire", "vampire", "thin-blood", "ghoul"]),
    st.integers(0, 9),
)
v20_characters = st.builds(
    lambda generation: made(
        V20Character(name="Ivo", player=1),
        Create(
            name="", player=1, text=f"gen={generation} dex=4 celerity=2 haggling=2", confirmed=True
        ),
    ),
    st.integers(8, 13),
)


def runs_of(actions):
    return st.lists(st.sampled_from(actions), min_size=10, max_size=40)


@given(
    v5_characters,
    runs_of(V5_ACTIONS),
    st.integers(),
    st.booleans(),
    st.frozensets(st.sampled_from(list(HOUSE_RULES))),
)
def test_v5_hunger_moves_only_by_checks_and_every_check_is_one_event(
    character, actions, seed, strict, house
):
    surges = surge_checks = 0
    for step, drawn in played(character, actions, seed, strict=strict, house_rules=house):
        character, events = step.character, step.events
        checks = [event for event in events if isinstance(event, RouseCheck)]
        assert 0 <= character.state.hunger <= 5 and character == character.made_legal()
        assert character.state.hunger - step.before.state.hunger <= sum(
            check.failed for check in checks
        )

        others = [event for event in events if isinstance(event, Note | Rolled)]
        if not any(getattr(event, "first_dice", ()) for event in others):
            shown = sum(len(e.dice) + len(getattr(e, "hunger_dice", ())) for e in others)
            assert drawn - shown == sum(len(check.dice) for check in checks)
        rolls = [event for event in others if isinstance(event, Rolled) and not event.first_dice]
        surges += sum("surge" in dict(roll.parts) for roll in rolls)
        surge_checks += [check.purpose for check in checks].count("blood_surge")
        assert surges == surge_checks + len(character.debts())


@given(v20_characters, runs_of(V20_ACTIONS), st.integers())
def test_v20_play_stays_within_the_blood_pool_and_turn_limit_and_keeps_ratings(
    first, actions, seed
):
    spent = 0
    for step, _ in played(first, actions, seed):
        character = step.character
        spent = 0 if step.action and step.action.MOVES_CLOCK else spent
        spent += max(0, step.before.state.blood - character.state.blood)
        assert 0 <= character.state.blood <= first.vitae.pool and spent <= first.vitae.per_turn
        assert character.sheet.traits == first.sheet.traits and character.wounds <= 7
        assert character.rating("dexterity") + character.boost("dexterity") <= 6


@given(
    st.tuples(v5_characters, runs_of(V5_ACTIONS)) | st.tuples(v20_characters, runs_of(V20_ACTIONS)),
    st.integers(),
)
@settings(max_examples=30)
def test_no_tracker_or_condition_depends_on_the_now_field(run, seed):
    first, actions = run
    for step, _ in played(first, actions, seed):
        assert tracker_changes(step.character.but(now=first.now), step.character) == ()


@given(
    st.tuples(v5_characters, runs_of(V5_ACTIONS)) | st.tuples(v20_characters, runs_of(V20_ACTIONS)),
    st.integers(),
)
def test_a_sessions_end_changes_only_those_who_await_it(character_and_actions, seed):
    for step, _ in played(*character_and_actions, seed):
        if not step.character.awaits_the_sessions_end:
            after = made(step.character, PassTime(span="session"))
            assert after.equals_apart_from_now(step.character)
