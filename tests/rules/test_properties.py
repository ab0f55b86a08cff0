"""What no run of play may break."""

import json
import random
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from bot.files import exports, reading
from bot.views.dice import TEXT_DICE
from bot.views.events import Sight, event_embed
from rules.basics.refusals import Refusal
from rules.core import actions as do
from rules.core.chronicle import Chronicle, HouseRule
from rules.core.events import Note, Rolled
from rules.core.play import Scene
from rules.core.resolve import rehearse, resolve
from rules.v5.sheet.character import V5Character
from rules.v20.character import V20Character
from tests import sheets

SHARED = [do.Blush(), do.Wake(), do.Mend(), do.Feed(), do.Feed(amount=3), do.Frenzy(), do.EndTurn()]
SHARED += [do.PassTime(span=span) for span in ("turn", "scene", "night", "session")]
SHARED += [
    do.Roll(pool="dex+brawl"),
    do.Damage(amount=1, kind="aggravated"),
    do.Edit(text="torpor=no"),
]
V5_ACTIONS = [
    *SHARED,
    *[do.Roll(pool="dex+brawl+surge vs 2"), do.Roll(power="Tenebrous Avatar")] * 2,
    do.Roll(power="Unseen Strike", surge="dex"),
    *(do.FollowUp(roll=1, choice=choice) for choice in ("keep", "failures", "compulsion")),
    *(do.Rouse(count=3), do.Rouse(forced=True), do.Rouse(level=1), do.Mend(damage="aggravated")),
    *(do.Damage(amount=5, kind="superficial"), do.Stain(count=3), do.Remorse(), do.Injury()),
]
V20_ACTIONS = [
    *SHARED,
    *(do.SpendBlood(amount=n) for n in (1, 2, 4)),
    *(do.Boost(attribute="dexterity", dots=n) for n in (1, 2)),
    *(
        do.Celerity(),
        do.Celerity(actions=2),
        do.Roll(pool="str+wp"),
        do.Damage(amount=3, kind="lethal"),
    ),
]


def played(character, actions, seed, **chronicle):
    """Every step that stood, with the number of dice that it drew."""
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
        if isinstance(action, do.PassTime) and action.span in ("night", "session"):
            chronicle = chronicle.but(night=chronicle.night + 1)


def made(character, *actions):
    for action in actions:
        character = rehearse(
            action, character, Scene(Chronicle(edition=character.edition), 1, 0, 1, True, 1)
        )
    return character


v5_characters = st.builds(
    lambda kind, potency: made(
        V5Character(name="Zoë O'Neil"),
        do.Create(name="", player=1, kind=kind, text=f"dex=3 (lithe) res=3 potency+{potency}"),
        *(
            do.Learn(power=name)
            for name in ("Tenebrous Avatar", "Unseen Strike", "Fluent Swiftness")
        ),
        do.SaveMacro(name="strike", roll=do.Roll(power="Unseen Strike", pool="+1 # now")),
        do.WriteStory(parts={"merits": "Beautiful 2", "portrait": "https://example.com/z.png"}),
    ),
    st.sampled_from(["vampire", "vampire", "thin-blood", "ghoul"]),
    st.integers(0, 9),
)
v20_characters = st.builds(
    lambda generation: made(
        V20Character(name="Ivo", player=1),
        do.Create(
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
    st.frozensets(st.sampled_from(HouseRule)),
)
def test_v5_hunger_moves_only_by_checks_and_every_check_is_one_embed(
    character, actions, seed, strict, house
):
    surges = surge_checks = 0
    for step, drawn in played(character, actions, seed, strict=strict, house_rules=house):
        character, events = step.character, step.events
        titles = [event_embed(event, "", Sight(TEXT_DICE)).title for event in events]
        checks = [event for event, title in zip(events, titles, strict=True) if "Rouse" in title]
        assert 0 <= character.hunger <= 5 and character == character.fitted()
        assert character.hunger - step.before.hunger <= sum(check.failed for check in checks)

        others = [event for event in events if isinstance(event, Note | Rolled)]
        if not any(getattr(event, "first_dice", ()) for event in others):
            shown = sum(len(e.dice) + len(getattr(e, "hunger_dice", ())) for e in others)
            assert drawn - shown == sum(len(check.dice) for check in checks)
        rolls = [event for event in others if isinstance(event, Rolled) and not event.first_dice]
        surges += sum("Surge" in dict(roll.parts) for roll in rolls)
        surge_checks += titles.count("Rouse Check: Blood Surge")
        assert surges == surge_checks + len(character.debts(lambda _: True))


@given(v20_characters, runs_of(V20_ACTIONS), st.integers())
def test_v20_keeps_its_pool_its_limit_and_its_ratings(first, actions, seed):
    spent = 0
    for step, _ in played(first, actions, seed):
        character = step.character
        spent = 0 if step.action and step.action.MOVES_CLOCK else spent
        spent += max(0, step.before.blood - character.blood)
        assert 0 <= character.blood <= first.vitae.pool and spent <= first.vitae.per_turn
        assert character.traits == first.traits and character.wounds <= 7
        assert character.rating("Dexterity") + character.boost("Dexterity") <= 6


@given(
    st.tuples(v5_characters, runs_of(V5_ACTIONS)) | st.tuples(v20_characters, runs_of(V20_ACTIONS)),
    st.integers(),
)
def test_export_then_import_gives_the_same_character(start, seed):
    character = start[0]
    for step, _ in played(*start, seed):
        character = step.character
    action = reading.read(exports.character_file(character).fp.read()).but(new=True)
    again = made(type(character)(name=character.name, player=1), action)
    fields = set(character.portable_fields())
    assert again.model_dump(include=fields) == character.model_dump(include=fields)


FILES = [sheets.progeny(), sheets.foundry_v5(), sheets.foundry_v20(), sheets.foundry_v20_pc()]
FILES.append(
    json.load(exports.character_file(made(V5Character(name="A"), do.Learn(power="Blink"))).fp)
)
junk = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text()
    | st.sampled_from(["a" * 300, "-", "Surge", "ß" * 50]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


@given(st.sampled_from(FILES), st.data())
def test_a_mangled_file_gives_a_legal_sheet_or_is_refused(file, data):
    file = parent = json.loads(json.dumps(file))
    while True:
        key = data.draw(
            st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent)))
        )
        if not (
            isinstance(parent[key], dict | list) and parent[key] and data.draw(st.integers(0, 4))
        ):
            break
        parent = parent[key]
    parent[key] = data.draw(junk)
    with suppress(Refusal):
        action = reading.read(json.dumps(file).encode()).but(new=True)
        sheet = made(type(action.sheet)(name="A", player=1), action)
        assert type(sheet).model_validate_json(sheet.model_dump_json()) == sheet.fitted()
