"""The steps of making a V20 character, in the order that they are asked."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import permutations, product

from rules.model.builder import Asking, Build, Creation, Option, Question, Section, Stock, TextBox
from rules.model.edition import Price
from rules.model.events import Fact, fact
from rules.parsing.merits import default_merit, listed_merits
from rules.shared import builder
from rules.shared.builder import pick_one
from rules.shared.merits import with_merits
from rules.shared.summaries import ETHICS
from rules.text.language import ENGLISH
from rules.v20 import catalogue, creation, legality, xp
from rules.v20.character import V20Character
from rules.v20.creation import GENERATION, ORIGINS, ceiling, dots_of
from rules.v20.sheet import USUAL_GENERATION
from rules.v20.traits import CLAN_ROWS, CLANLESS, TRAITS, virtues_by_path

V20Build = Build[V20Character]
Ceilings = Callable[[str], int]

SPECIALTY_AT = 4
_MOST_BOXES = 5
# These change the generation to one that only a Storyteller can give.
_THIN_BLOODED = ("fourteenth_generation", "fifteenth_generation")


def _kind(build: V20Build) -> Asking[None]:
    options = [Option(key, suits=2 * (key == "vampire")) for key in ORIGINS]
    build.origin = yield from pick_one(fact("ask_kind"), options)
    kind = ORIGINS[build.origin].kind
    build.change(kind=kind, generation=USUAL_GENERATION if kind == "vampire" else None)


def _clan(build: V20Build) -> Asking[None]:
    shelves = {row.id: row.topic for row in CLAN_ROWS}
    options = [
        Option(clan, shelf=shelves[clan], suits=shelves[clan] == "clans" and clan not in CLANLESS)
        for clan in builder.allowed_clans(build.start, shelves)
    ]
    if build.character.is_vampire:
        yield from builder.pick_clan(build, fact("ask_clan"), options)
    elif build.character.sheet.kind == "ghoul":
        yield from builder.pick_clan(build, fact("ask_domitor"), options)
    builder.lean_toward_clan(build)


def _attributes(build: V20Build) -> Asking[None]:
    groups, dots = creation.ATTRIBUTE_GROUPS, ORIGINS[build.origin].attributes
    ranked = yield from _rank(build, fact("ask_attribute_priorities"), groups, dots)
    for group, extra in ranked.items():
        free = {trait: build.character.lowest(trait) for trait in groups[group]}
        yield from _share_out(build, fact("ask_share", group=group, dots=extra), free, extra)


def _rank(
    build: V20Build, prompt: Fact, groups: Mapping[str, Sequence[str]], dots: Sequence[int]
) -> Asking[dict[str, int]]:
    """Ask which of three groups comes first, second and third, and return each one's dots."""
    fit = {group: sum(map(build.suits, traits)) for group, traits in groups.items()}
    options = []
    for order in permutations(groups):
        shares = tuple(zip(order, dots, strict=True))
        suits = sum(fit[group] * share for group, share in shares) / 4
        options.append(Option(".".join(order), shares, suits=suits))
    value = yield from pick_one(prompt, options)
    return dict(zip(value.split("."), dots, strict=True))


def _share_out(build: V20Build, prompt: Fact, free: Mapping[str, int], dots: int) -> Asking[None]:
    """Offer every way to add these dots to three traits, so that nobody has to count."""
    highest = [ceiling(build.character, trait) for trait in free]
    options = []
    for ratings in product(*(range(most, 0, -1) or [0] for most in highest)):
        if sum(ratings) == sum(free.values()) + dots:
            names = tuple(each for each in zip(free, ratings, strict=True) if each[1])
            suits = sum(build.suits(trait) * rating - rating**2 for trait, rating in names)
            options.append(Option(".".join(map(str, ratings)), names, suits=suits))
    value = yield from pick_one(prompt, options)
    build.rate(dict(zip(free, map(int, value.split(".")), strict=True)))


def _abilities(build: V20Build) -> Asking[None]:
    groups, dots = creation.ABILITY_GROUPS, ORIGINS[build.origin].abilities
    ranked = yield from _rank(build, fact("ask_ability_priorities"), groups, dots)
    for group, left in ranked.items():
        yield from _rate_from_the_top(build, group, left)


def _rate_from_the_top(build: V20Build, group: str, left: int) -> Asking[None]:
    """Ask which Abilities are at 3, then 2, then 1. A rating is skipped only if the rest fit."""
    free, rating = list(creation.ABILITY_GROUPS[group]), creation.HIGHEST_FREE_ABILITY
    while left:
        rating = min(rating, left)
        picks = yield Question(
            fact("ask_abilities", group=group, dots=rating),
            [Option(trait, suits=build.suits(trait) + 0.1) for trait in free],
            most=left // rating,
            usual=max(1, left // (2 * rating - 1)),
            instead=fact("none_at", dots=rating) if left <= (rating - 1) * len(free) else None,
            left=fact("dots_left", count=left),
        )
        build.rate(dict.fromkeys(picks, rating))
        free = [trait for trait in free if trait not in picks]
        left -= rating * len(picks)
        if left <= (rating - 1) * len(free):
            rating -= 1


def _disciplines(build: V20Build) -> Asking[None]:
    """Spend the dots in clan. A ghoul has Potence, and one dot of the domitor's."""
    dots, prompt = ORIGINS[build.origin].disciplines, fact("ask_clan_discipline")
    if build.character.sheet.kind == "ghoul":
        build.rate({"potence": 1})
        dots, prompt = dots - 1, fact("ask_ghouls_discipline")
    yield from _spend_dots(build, prompt, _open_disciplines, dots)


def _open_disciplines(character: V20Character) -> list[str]:
    """Return the clan's Disciplines. Where it has a choice, taking one rules out the others."""
    slots = creation.clan_slots(character)
    return [
        key for slot in slots for key in [each for each in slot if character.rating(each)] or slot
    ]


def _backgrounds(build: V20Build) -> Asking[None]:
    dots = ORIGINS[build.origin].backgrounds
    yield from _spend_dots(build, fact("ask_background"), lambda _: creation.BACKGROUNDS, dots)


def _spend_dots(
    build: V20Build, prompt: Fact, traits: Callable[[V20Character], Sequence[str]], dots: int
) -> Asking[None]:
    """Ask for a trait and for its rating, until the dots are spent."""
    while dots:
        character, left = build.character, fact("dots_left", count=dots)
        options = [
            Option(
                key,
                shelf=_shelf_of(key),
                suits=0 if dots_of(character, key) else 1 + build.suits(key),
            )
            for key in traits(character)
            if dots_of(character, key) < ceiling(character, key)
        ]
        key = yield from pick_one(prompt, options, left)
        has = dots_of(character, key)
        costs = {n: n - has for n in range(has + 1, min(ceiling(character, key), has + dots) + 1)}
        rating = yield from builder.pick_rating(key, costs, left, partial(_power_at, key))
        _set_trait(build, key, rating)
        dots -= costs[rating]


def _power_at(discipline: str, level: int) -> str:
    """Return the power that this dot of a Discipline gives, if it has one of its own."""
    powers = catalogue.powers().values()
    return next((p.id for p in powers if p.school == discipline and p.level == level), "")


@cache
def _shelf_of(trait: str) -> str:
    if trait == GENERATION:
        return "backgrounds"
    if trait in V20Character.PURCHASES:
        return "virtues"
    group = TRAITS.group_of(trait)
    return "attributes" if group.sort == "attribute" else group.id


def _set_trait(build: V20Build, trait: str, dots: int) -> None:
    if trait == GENERATION:
        build.change(generation=build.character.generation_bought(dots))
    elif trait in V20Character.PURCHASES:
        build.change(**{trait: dots})
    else:
        build.rate({trait: dots})


def _virtues(build: V20Build) -> Asking[None]:
    """Ask for a Path and the Virtues, which give Humanity or the Path's rating, and Willpower."""
    if build.character.is_vampire:
        paths = [Option(path, about=path + ETHICS) for path in virtues_by_path()]
        path = yield from pick_one(fact("ask_path"), [Option("humanity", suits=2), *paths])
        build.change(path="" if path == "humanity" else ENGLISH.names[path])
    free = creation.free_virtues(build.character)
    yield from _share_out(build, fact("ask_virtues"), free, creation.VIRTUE_DOTS)
    first, second, courage = map(build.character.rating, free)
    humanity = min(first + second, ceiling(build.character, "humanity"))
    build.change(humanity=humanity, willpower=courage)


def _flaws(build: V20Build) -> Asking[None]:
    while points := creation.MOST_FLAW_POINTS - _flaw_points(build.character):
        options = list(_merit_options(build, "flaw", points))
        left = fact("flaw_points_left", count=points)
        picks = yield Question(
            fact("ask_v20_flaw"), options, instead=fact("no_more_flaws"), left=left
        )
        if not picks:
            return
        _add_merit(build, picks[0])


def _flaw_points(character: V20Character) -> int:
    return sum(each.dots for each in character.sheet.merits if each.flaw)


def _merit_options(build: V20Build, sort: str, most: int) -> Iterator[Option]:
    """Yield each rating of each merit or flaw that the character lacks, up to so many points."""
    closed = {*_THIN_BLOODED, *(each.id for each in build.character.sheet.merits)}
    if not build.character.is_vampire:
        closed |= creation.VAMPIRES_ONLY
    for key, dots, option in _every_rating(sort):
        if dots <= most and key not in closed:
            yield option


@cache
def _every_rating(sort: str) -> list[tuple[str, int, Option]]:
    """Return each rating of each merit or flaw, as its id, its points and its option."""
    shelf, ratings = "flaws" if sort == "flaw" else "merits", []
    for key, row in listed_merits("v20").items():
        for dots in row.dots if row.sort == sort else ():
            cost = dots if sort == "merit" else 0
            option = Option(f"{key}.{dots}", ((key, dots),), cost=cost, shelf=shelf)
            ratings.append((key, dots, option))
    return ratings


def _add_merit(build: V20Build, value: str) -> int:
    """Put the merit or flaw of an option on the sheet, and return its points."""
    key, _, dots = value.partition(".")
    merit = default_merit(build.character, key).but(dots=int(dots))
    build.character = with_merits(build.character, [*build.character.sheet.merits, merit])
    return merit.dots


def _freebies(build: V20Build) -> Asking[None]:
    """Sell a dot or a merit at a time. A Path's Willpower is paid for first.

    Ruling: a Virtue bought here raises neither Humanity nor Willpower.
    """
    left = ORIGINS[build.origin].freebies + build.start.freebies + _flaw_points(build.character)
    if build.character.sheet.path:
        left -= creation.WILLPOWER_FOR_A_PATH - build.character.sheet.willpower
        build.change(willpower=creation.WILLPOWER_FOR_A_PATH)
    ceilings = _ceilings(build.character)
    while left:
        stock = Stock(build, partial(_for_freebies, ceilings, left))
        picks = yield Question(fact("ask_freebie"), stock, left=fact("freebies_left", count=left))
        if not picks:
            return
        if dot := next(_next_dots(ceilings, build, picks[0]), None):
            _set_trait(build, picks[0], dots_of(build.character, picks[0]) + 1)
            left -= dot.cost
        else:
            left -= _add_merit(build, picks[0])


def _ceilings(character: V20Character) -> Ceilings:
    """Return a look-up of each trait's ceiling, which no purchase changes."""
    return cache(partial(ceiling, character))


def _for_freebies(ceilings: Ceilings, left: int, build: V20Build, only: str) -> Iterator[Option]:
    yield from (option for option in _next_dots(ceilings, build, only) if option.cost <= left)
    yield from _merit_options(build, "merit", left)


def _next_dots(ceilings: Ceilings, build: V20Build, only: str) -> Iterator[Option]:
    """Yield the next dot of each trait that can rise, or of `only` one, priced in freebies."""
    character, origin = build.character, ORIGINS[build.origin]
    costs = creation.FREEBIES_A_DOT
    own = _open_disciplines(character)
    for traits, cost in (
        (["willpower"], costs["willpower"]),
        (["humanity"], origin.humanity_cost),
        (creation.free_virtues(character), costs["virtue"]),
        (creation.BACKGROUNDS, costs["background"]),
        (TRAITS.of_sort("attribute"), costs["attribute"]),
        (TRAITS.of_sort("skill"), costs["skill"]),
        (dict.fromkeys([*own, *creation.DISCIPLINES]), origin.discipline_cost),
    ):
        for trait in traits:
            if only and trait != only:
                continue
            dots = dots_of(character, trait) + 1
            if dots > ceilings(trait):
                continue
            shelf = _shelf_of(trait)
            suits = build.suits(trait) - dots / 2
            if trait == "willpower":
                suits = 4 if dots <= 6 else 0
            elif shelf == "disciplines":
                suits = 4 - dots / 2 if trait in own[:4] else -5
            shown = legality.shown_as(character, trait)
            yield Option(trait, ((shown, dots),), cost=cost, shelf=shelf, suits=suits)


def _experience(build: V20Build) -> Asking[None]:
    on_sale = partial(_on_sale, _ceilings(build.character))
    yield from builder.spend_xp(build, build.start.xp, on_sale, _acquire)


def _on_sale(ceilings: Ceilings, build: V20Build, only: str) -> Iterator[tuple[Option, Price]]:
    for option in _next_dots(ceilings, build, only):
        trait = option.value
        if _shelf_of(trait) != "backgrounds":
            price = xp.price(build.character, trait, dots_of(build.character, trait) + 1)
            if price:
                yield option._replace(cost=price.xp), price


def _acquire(build: V20Build, trait: str) -> Asking[str]:
    _set_trait(build, trait, dots_of(build.character, trait) + 1)
    yield from ()  # a dot brings nothing more to ask about
    return trait


def _blood_magic(build: V20Build) -> Asking[None]:
    """Ask a Thaumaturge or a Necromancer for their primary path, and a first ritual."""
    for school, discipline in catalogue.RITUALS.items():
        dots = catalogue.magic(build.character.sheet, discipline)
        if not dots:
            continue
        first = catalogue.usual_paths()[discipline]
        paths = [path for path, its in catalogue.paths().items() if its == discipline]
        options = [Option(path, suits=path == first) for path in paths]
        path = yield from pick_one(fact("ask_magic_path", discipline=discipline), options)
        build.change(paths=(*build.character.sheet.paths, (path, dots)))
        rituals = [p for p in catalogue.powers().values() if p.school == school and p.level == 1]
        options = [Option(ritual.id, suits=1) for ritual in rituals]
        prompt = fact("ask_rite", discipline=discipline, rite=school)
        for key in (yield Question(prompt, options, instead=fact("no_ritual"))):
            build.change(powers=(*build.character.sheet.powers, catalogue.powers()[key]))


def _specialties(build: V20Build) -> Asking[None]:
    traits = (*TRAITS.of_sort("attribute"), *TRAITS.of_sort("skill"))
    boxes = [TextBox(trait) for trait in traits if build.character.rating(trait) >= SPECIALTY_AT]
    for first in range(0, len(boxes), _MOST_BOXES):
        yield from builder.write_specialties(build, boxes[first : first + _MOST_BOXES])


def _story(build: V20Build) -> Asking[None]:
    """Ask who they are. Ruling: they start with a full Blood Pool, as any new character does."""
    build.character = build.character.at_the_start()
    story = ["concept", "sire"] if build.character.is_vampire else ["concept"]
    yield from builder.write_particulars(build, story, ["nature", "demeanor"])


CREATION = Creation(
    sections=(
        Section("kind", _kind),
        Section("clan", _clan, ("kind",)),
        Section("attributes", _attributes, ("clan",)),
        Section("abilities", _abilities, ("kind",)),
        Section("disciplines", _disciplines, ("clan",)),
        Section("backgrounds", _backgrounds, ("clan",)),
        Section("virtues", _virtues, ("kind",)),
        Section("flaws", _flaws, ("kind",)),
        Section(
            "freebies",
            _freebies,
            ("attributes", "abilities", "disciplines", "backgrounds", "virtues", "flaws"),
        ),
        Section("experience", _experience, ("freebies",)),
        Section("blood_magic", _blood_magic, ("experience",)),
        Section("specialties", _specialties, ("experience",)),
        Section("story", _story, ("kind",)),
    ),
    audit=legality.audit,
)
