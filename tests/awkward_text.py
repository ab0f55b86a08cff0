"""The longest and most awkward text that each parser can be sent.

`tests/test_cost.py` counts the work that these inputs take.
"""

import json
import random
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from itertools import cycle
from typing import NamedTuple

from bot.files import exports, layout, node, reading
from bot.render.form import STEPS
from rules.model.actions import Learn, Roll
from rules.model.chronicle import Chronicle
from rules.model.play import Scene
from rules.model.pool import Pool, Term
from rules.parsing.pools import complete_pool, split_power
from rules.resolve import dry_run
from rules.shared.editing import Edit
from rules.shared.macros import SaveMacro
from rules.shared.xp import SpendXp
from rules.text import limits
from rules.text.language import name_of
from rules.text.names import Names, names_of
from rules.text.refusals import Refusal
from rules.text.typed import fold
from rules.v5 import catalogue
from rules.v5.character import V5Character
from rules.v20.character import V20Character
from tests import sheets

WORD_LENGTH = 100  # an option that takes a name
FILE_SIZE = reading.LARGEST * 2**20

# Normalising makes 18 characters of the first, 6 of the second and 3 of the third. The fourth
# becomes two accents, and a run of those has to be sorted.
GROWING = ("ﷺ", "㌖", "ﬃ ", "\u0f73")
UNITS = (*GROWING, "a", "a ", "a-", " ", "1", "(", "*a ", "a=b ", "dex ", "dex+", "skills ")


class Parser(NamedTuple):
    name: str
    longest: int
    read: Callable[[str], object]
    texts: Callable[[random.Random, int], dict[str, str]]  # each under a short description

    def inputs(self, seed=0):
        return self.texts(random.Random(seed), self.longest)

    def answer(self, text):
        """Parse the text with empty caches, and ignore a refusal."""
        fold.cache_clear()
        names_of.cache_clear()
        with suppress(Refusal):
            self.read(text)


def filled(unit, length, start="", end=""):
    return start + (unit * length)[: length - len(start) - len(end)] + end


def words(rng, count, length):
    """Return random names of this length, which are all very like each other."""
    return ["Q" + "".join(rng.choices("abc", k=length - 1)) for _ in range(count)]


def joined(parts, length, between):
    """Join as many whole parts as fit in this length."""
    return between.join(parts)[: length + len(between)].rpartition(between)[0]


@cache
def largest(shape=V5Character):
    """Return a character whose sheet is at every size limit."""
    rng = random.Random(1)
    long_names = partial(words, rng, length=limits.NAME_LENGTH)
    specialties = long_names(limits.SPECIALTIES)
    term = Term(trait="melee", specialty=specialties[-1])
    macro = Pool(terms=[term] * (limits.DICE - 1), modifier=1, builds_on=["m"])
    character = shape(name="Inez", player=1).but(
        xp_earned=1000,
        traits=dict.fromkeys(long_names(limits.CUSTOM_TRAITS), 1),
        specialties={"melee": specialties},
        macros=dict.fromkeys(long_names(limits.MACROS - 1), macro) | {"m": Pool(modifier=1)},
    )
    if shape is V5Character:
        character = character.but(powers=list(catalogue.powers().values())[: limits.POWERS])
    return character.at_the_start()


@cache
def roomy():
    """Return the largest character with no traits, specialties or powers, so text can add them."""
    return largest().but(traits={}, specialties={}, powers=())


def play(action, character):
    scene = Scene(Chronicle(edition=character.edition), 1, 0, 1, True, 1)
    return dry_run(action, character, scene)


def runs(rng, length, start="", end=""):
    """Return texts that repeat one awkward unit, or a mix of three, keyed by a short label."""
    mixed = ["".join(rng.sample(UNITS, 3)) for _ in range(3)]
    texts = {unit: filled(unit, length, start, end) for unit in (*UNITS, *mixed)}
    return {ascii(start + unit + "..." + end): text for unit, text in texts.items()}


def name_texts(rng, length):
    near = {"a near miss": words(rng, 1, limits.NAME_LENGTH)[0], "its beginning": "Q"}
    return runs(rng, length) | near


def pool_texts(rng, length):
    special = {
        "one trait": "dex",
        "a macro, many times": joined(["m"] * length, length, "+"),
        "an unknown specialty": f"melee.{words(rng, 1, limits.NAME_LENGTH)[0]}",
    }
    return name_texts(rng, length) | runs(rng, length, end="!") | special


def sheet_texts(rng, length):
    def items(names, form):
        return joined([form.format(name) for name in names], length, "\n")

    known = cycle(map(name_of, V5Character.TRAITS.standard))
    many = ",".join(words(rng, limits.SPECIALTIES, 30))
    return (
        runs(rng, length)
        | runs(rng, length, "clan=", " b=1")
        | {
            "a word that grows to the limit": filled("ﷺ", length // 18, "clan=", " b=1"),
            "short unknown names": items(words(rng, length, 4), "{}=1"),
            "long unknown names": items(words(rng, limits.CUSTOM_TRAITS + 1, 50), "{}=1"),
            "known names": items([next(known) for _ in range(200)], "{}=1"),
            "specialties": f"brawl ({many})",
            "specialties, one by one": items(words(rng, 100, 30), "brawl ({})"),
            "powers": items(map(name_of, list(catalogue.powers())[-limits.POWERS :]), "{}"),
        }
    )


def file_texts(rng, size):
    def own(characters):
        head = {"format": layout.FORMAT, "version": layout.VERSION}
        return head | {"characters": characters}

    sheet = json.load(exports.character_file(largest()).fp)["characters"][0]
    growing = "ﷺ" * (size // 4)
    power = {"discipline": "auspex", "level": 1, "rouseChecks": 1, "dicePool": "Wits + Qabc"}
    names = words(rng, limits.CHARACTERS_PER_CHRONICLE, limits.NAME_LENGTH)
    most = [name[:30] for name in names[: node.MOST_ENTRIES - 100]]
    files = {
        "the largest sheet": own([sheet]),
        "many characters": own([{"name": name} for name in names]),
        "many values": own([sheet | {"sheet": {"traits": {name: [[1] * 20] for name in names}}}]),
        "a huge name": sheets.progeny(name=growing),
        "a huge clan": sheets.progeny(clan=growing),
        "a huge specialty": sheets.progeny(
            skillSpecialties=[{"skill": "craft", "name": "a;" * (size // 3)}]
        ),
        "many skills": sheets.progeny(skills=dict.fromkeys(most, 0)),
        "many powers": sheets.progeny(
            disciplines=[power | {"name": name} for name in most[: limits.POWERS]]
        ),
        "many items": sheets.foundry_v5(items=[{"type": "gear", "name": n} for n in most[:400]]),
        "many abilities": sheets.foundry_v20_pc()
        | {"items": [{"type": "Ability", "name": n, "system": {"value": 0}} for n in most[:400]]},
    }
    texts = {what: json.dumps(file, ensure_ascii=False) for what, file in files.items()}
    zeros = [0] * (size // len(names) // 4)  # each is written in three characters
    lines = (json.dumps({"name": name, "sheet": zeros}) for name in names)
    listing = "[\n" + ",\n".join(lines) + "\n]"
    return texts | {
        "a whole chronicle": f'{{"format": "{layout.FORMAT}",\n"characters": {listing}}}',
        "brackets": "[" * size,
        "empty lists": filled("[],", size - 2, "[", "[]]"),
        "cut off": filled("a", size, '["'),
    }


def fill_form(step, text):
    """Submit one page of the sheet form with this text, cut to fit, in every blank."""
    character = roomy()
    answers = {blank.key: text[: blank.most] for blank in STEPS[step].blanks(character)}
    for action in STEPS[step].actions(character, answers):
        character = play(action, character)


def pick_name(text):
    city().suggest(text)
    city().find(text, "There is no character called {typed:quoted}.")


@cache
def city():
    return Names(words(random.Random(2), limits.CHARACTERS_PER_CHRONICLE, limits.NAME_LENGTH))


def _acting(make, shape=V5Character):
    return lambda text: play(make(text), largest(shape))


def _saved(name="new", pool="dex"):
    return SaveMacro(name=name, roll=Roll(pool=pool))


def _edited(text):
    return play(Edit(text=text, confirmed=True), roomy())


POOL, SHEET = limits.POOL_LENGTH, limits.SHEET_TEXT_LENGTH
PARSERS = [
    Parser("V5 pool", POOL, _acting(lambda text: Roll(pool=text)), pool_texts),
    Parser("V20 pool", POOL, _acting(lambda text: Roll(pool=text), V20Character), pool_texts),
    Parser("Pool autocomplete", POOL, lambda text: complete_pool(text, largest()), pool_texts),
    Parser(
        "A power in /odds",
        POOL,
        lambda text: split_power(text, largest(), catalogue.names()),
        pool_texts,
    ),
    Parser("A macro's pool", POOL, _acting(lambda text: _saved("m", text)), pool_texts),
    Parser("A macro's name", limits.NAME_LENGTH, _acting(_saved), name_texts),
    Parser("A character's name", WORD_LENGTH, pick_name, name_texts),
    Parser("A power's name", WORD_LENGTH, _acting(lambda text: Learn(power=text)), name_texts),
    Parser("/xp spend", WORD_LENGTH, _acting(lambda text: SpendXp(trait=text)), name_texts),
    Parser("Sheet text", SHEET, _edited, sheet_texts),
    *(Parser(f"Form: {step}", SHEET, partial(fill_form, step), sheet_texts) for step in STEPS),
    Parser("Import", FILE_SIZE, lambda text: reading.read(text.encode(), "v5", "Qab"), file_texts),
]
