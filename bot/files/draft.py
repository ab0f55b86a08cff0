"""The draft of a character, which an importer fills in from another tool's file."""

import re
from collections.abc import Iterable
from string import capwords
from typing import Generic, NamedTuple

from bot.files import questions
from bot.files.node import Node, SizeBudget
from rules.model.events import Fact, fact
from rules.model.play import C
from rules.model.pool import Pool, Term
from rules.model.sheet import Kind
from rules.parsing.merits import merit_names, strip_decoration
from rules.parsing.pools import is_one_name
from rules.shared.edit_items import TOO_MANY_TRAITS
from rules.shared.imports import Import, SheetQuestion
from rules.shared.merits import with_whole_lists
from rules.shared.ratings import sheet_names, with_specialties
from rules.text import limits
from rules.text.common_refusals import TOO_MANY_SPECIALTIES
from rules.text.language import phrase, say
from rules.text.refusals import Mistake
from rules.text.typed import fold, require_at_most, straighten

MOST_CORRECTIONS = 12
MOST_NAMED = 20
MOST_TEXT = 40_000
MOST_XP = 100_000

_TOO_MANY_LINES = {
    "merits": phrase("The limit is {most} merits. Remove one first."),
    "flaws": phrase("The limit is {most} flaws. Remove one first."),
    "convictions": phrase("The limit is {most} convictions. Remove one first."),
    "touchstones": phrase("The limit is {most} touchstones. Remove one first."),
}
_TOO_MUCH_TEXT = phrase("That sheet's names and notes are over {most} characters long.")

_QUALIFIER = re.compile(r"[(\[:,•●]| [-–—] ")
_PLURALS = {"ally": "allies", "contact": "contacts", "retainer": "retainers"}
_NEW_WORD = re.compile(r"(?<=[a-z])(?<!\bMc)(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_MACRO_TERM = re.compile(r"(?P<trait>[^.()]+?)(?:\.(?P<dotted>\w+)| ?\((?P<bracketed>[^()]+)\))?")
# A second import replaces these even if the file has nothing in them.
_ALWAYS_READ = {"kind", "traits", "specialties", "pools", "merits", "gear"}


class MacroBlood(NamedTuple):
    """What another bot's macro does with the Blood."""

    checks: int
    rerolls: bool
    stains: bool
    without_hunger: bool


class Remarks:
    """What the player is told about an import: assumptions, corrections and what was not read."""

    def __init__(self) -> None:
        self._assumed: list[Fact] = []
        self._corrections: dict[object, Fact] = {}
        self._unread: list[Fact] = []
        self._lists: dict[str, tuple[Fact, list[str]]] = {}  # each remark, and its texts

    def add(self, id: str, /, **values: str | int) -> None:
        """Record a correction. The same one is recorded only once."""
        self._corrections[id, *values.values()] = fact(id, **values)

    def assume(self, what: Fact) -> None:
        """Record a value that was assumed because the file does not give it."""
        self._assumed.append(what)

    def withdraw(self, assumed: Fact) -> None:
        """Forget an assumption, because a later part of the file gives the value."""
        self._assumed.remove(assumed)

    def not_understood(self, text: str) -> None:
        """Record a line, or a part of one, that was left out."""
        self.add_to_list("file_not_understood", text)

    def own_trait(self, name: str) -> None:
        """Record a name that no catalogue has, and which became a custom trait."""
        self.add_to_list("file_own_traits", name)

    def add_to_list(self, id: str, text: str) -> None:
        """Add a text to a remark that lists the first few of them, and counts the others."""
        _, texts = self._lists.setdefault(id, (fact(id, items=()), []))
        texts.append(text[: limits.NOTE_LENGTH])

    def not_read(self, parts: Iterable[tuple[Fact, Node]]) -> None:
        """Record the parts of the file, such as a biography, that are filled in but not read."""
        filled = tuple(part for part, node in parts if node.value)
        if filled:
            self._unread.append(fact("file_not_read", parts=filled))

    def in_order(self) -> tuple[Fact, ...]:
        """Return what was not understood, the assumptions, the first corrections and the rest."""
        remarks = list(self._corrections.values())
        if len(remarks) > MOST_CORRECTIONS:
            more = fact("file_more_remarks", count=len(remarks) - MOST_CORRECTIONS)
            remarks[MOST_CORRECTIONS:] = [more]
        if self._assumed:
            remarks.insert(0, fact("file_assumed", things=tuple(self._assumed)))
        lists = (
            each.but(values={"items": _first_few(texts)}) for each, texts in self._lists.values()
        )
        every = (*remarks, *lists, *self._unread)
        return tuple(sorted(every, key=lambda each: each.id != "file_not_understood"))


class Draft(Generic[C]):
    """A character in the making, which fits a file's values to our sheet and remarks on changes."""

    def __init__(self, source: str, blank: C, name: Node) -> None:
        self.source = source
        self.character = blank
        self.remarks = Remarks()
        self.unknown: set[str] = set()  # fields that a second import must leave as they are
        self.taken_off: set[str] = set()  # armour that a second import must remove
        self.awaits_trackers = False  # they come in another message
        self._stated: set[str] = set()
        self._sizes: dict[str, int] = {}
        self._questions: list[SheetQuestion] = []
        self._lines: dict[str, list[str]] = {}
        self._specialties: list[tuple[str, str]] = []
        self._custom_traits: dict[str, str] = {}  # by folded name
        self._reserved = sheet_names(blank)
        self._text = SizeBudget(MOST_TEXT, _TOO_MUCH_TEXT)
        self.set(name=self.shorten(name.text))

    def set(self, **fields: object) -> None:
        self.character = self.character.but(**fields)
        self._stated.update(fields)

    def finish(
        self, description: str = "", *, is_current: bool = False, remarks: Iterable[Fact] = ()
    ) -> Import:
        """Add the specialties, lists and description, and return the action that imports it all.

        `is_current` says that the source shows the character as they are now, so that a second
        import takes its trackers and macros too.
        """
        for trait, specialty in self._specialties:
            self.character = with_specialties(self.character, trait, [specialty])
        self.write("description", description)
        self.character = with_whole_lists(self.character, self._lines)
        unstated = dict(self.character.sheet).keys() - self._stated - _ALWAYS_READ
        current = {"macros", *dict(self.character.state)} & self._stated - self.unknown
        return Import(
            character=self.character,
            source=self.source,
            keep=frozenset(self.unknown | unstated),
            current=frozenset(current if is_current else ()),
            sizes=self._sizes,
            taken_off=frozenset(self.taken_off),
            remarks=(*self.remarks.in_order(), *remarks),
            questions=(*self._lineage_questions(), *self._questions),
            awaits_trackers=self.awaits_trackers,
        )

    # Asking

    def ask(self, question: SheetQuestion) -> None:
        self._questions.append(question)

    def doubt_kind(self, kind: Kind) -> None:
        """Take the character for this kind until the player says which they are."""
        self.set(kind=kind)
        self.unknown.add("kind")
        self.remarks.assume(fact("assumed_kind", what="kind", kind=kind))
        self.ask(questions.kind(self.character))

    def _lineage_questions(self) -> tuple[SheetQuestion, ...]:
        character = self.character
        if not character.is_vampire or any(each.about == "kind" for each in self._questions):
            return ()
        comes_later = self.awaits_trackers and character.edition == "v20"  # with the trackers
        is_given = character.sheet.generation is not None and "generation" not in self.unknown
        return questions.lineage(character, has_generation=is_given or comes_later)

    # Fitting

    def shorten(self, text: str, most: int = limits.NAME_LENGTH) -> str:
        """Cut a text to its limit, with a remark, and count it against the file's budget of text.

        Every text that is stored or looked up must pass through here. It is counted in its
        straightened form, because some characters become several when names are compared.
        """
        if len(text) > most:
            self.remarks.add("file_text_cut", text=text[: limits.NOTE_LENGTH], most=most)
        self._text.spend(len(straighten(text[:most])))
        return text[:most].strip()

    def clamp(
        self, what: str, value: int, least: int, most: int, remark: str = "file_out_of_range"
    ) -> int:
        """Return the nearest number within the range, with a remark if that changes it."""
        fitted = max(least, min(most, value))
        if fitted != value:
            self.remarks.add(remark, what=what, value=value, fitted=fitted)
        return fitted

    def item_number(self, name: str, node: Node) -> int | None:
        """Read a number of a merit, a power or a weapon. Words, such as `1-5`, get a remark."""
        if node.text and not node.is_number:
            self.remarks.add("file_odd_number", item=name, typed=node.text)
            return None
        return node.number

    # Settings

    def set_number(self, field: str, value: int | None, most: int, least: int = 0) -> None:
        """Set a field to a number within its range, or mark it unknown if the file has none."""
        if value is None:
            self.unknown.add(field)
        else:
            self.set(**{field: self.clamp(field, value, least, most)})

    def set_needed_number(self, field: str, value: int | None, most: int, least: int = 0) -> None:
        """Set a number as `set_number` does, and say what was assumed if the file has none."""
        self.set_number(field, value, most, least)
        usual = self.character.value_of(field)
        if value is None and usual is not None:
            self.remarks.assume(fact("assumed_number", what=field, value=usual))

    def set_text(self, field: str, typed: str) -> None:
        """Set a field to a short text, and mark it unknown if the text is empty."""
        if not typed:
            self.unknown.add(field)
        self.set(**{field: self.shorten(typed)})

    def set_clan(self, typed: str) -> None:
        """Set the clan to a published one if the name matches, or else to the name as typed."""
        if not typed:
            self.unknown.add("clan")
        typed = self.shorten(typed)
        clans = self.character.CLANS.names
        clan = clans.exact(typed) or clans.exact(unqualified(typed))
        if clan and not clans.exact(typed):
            self.remarks.add("file_clan_became", typed=typed, clan=clan)
        self.set(clan=clan or typed)

    def set_generation(self, node: Node, less: int = 0) -> None:
        """Set the Generation from free text such as `14th`, lowered by `less`.

        Zero means that none was chosen.
        """
        found = re.fullmatch(r"\D*(\d{1,2})(?:\.0)?\D*", node.text)
        if node.text and not found:
            self.remarks.add("file_odd_generation", typed=node.text)
        generation = int(found[1]) - less if found and int(found[1]) else None
        self.set_needed_number("generation", generation, 20, least=1)

    def set_experience(self, earned: int, spent: int) -> None:
        self.set_number("xp_earned", earned, MOST_XP)
        self.set_number("xp_spent", spent, self.character.state.xp_earned)

    def set_unspent_experience(self, unspent: int | None, earned: int | None) -> None:
        if unspent is not None or earned is not None:
            earned = max(earned or 0, unspent or 0)
            self.set_experience(earned, earned - (unspent or 0))

    # Traits

    def standard_trait(self, typed: str) -> str | None:
        """Return the id of the edition's trait with this name, or None."""
        return self.character.TRAITS.names.exact(self.shorten(typed))

    def trait(self, typed: str) -> str | None:
        """Return a trait's key on our sheet: a standard trait's id, or a custom trait's name.

        A name that no custom trait may have gives None, and a remark.
        """
        name = self.shorten(capwords(typed) if typed.islower() else typed)
        character = self.character
        if known := character.TRAITS.names.exact(name) or self._custom_traits.get(fold(name)):
            return known
        if self._reserved.exact(name) or character.ROLLABLE.exact(name) or not is_one_name(name):
            self.remarks.add("file_unusable_name", typed=typed)
            return None
        self._custom_traits[fold(name)] = name
        require_at_most(self._custom_traits, limits.CUSTOM_TRAITS, TOO_MANY_TRAITS)
        return name

    def rate(self, typed: str, dots: int | None) -> None:
        """Set a trait's rating. A custom trait with no dots is not added."""
        if dots is None:
            return
        trait = self.trait(typed) if dots else self.standard_trait(typed)
        if trait:
            self._set_rating(trait, dots)

    def rate_one_of(self, trait: str, name: str, dots: int) -> None:
        """Rate a trait that may be held several times, such as Status, at its highest instance.

        The other instances, and any with a detail in its name, are listed among the merits.
        """
        held = self.character.rating(trait)
        self._set_rating(trait, max(dots, held))
        if name != unqualified(name):
            self.add_line("merits", f"{name} {dots}")
        elif held:
            self.add_line("merits", f"{name} {min(dots, held)}")

    def add_unsorted(self, name: str, dots: int | None) -> None:
        """Add a rating from a list that mixes traits, Backgrounds, merits and flaws."""
        if self.standard_trait(name) or not dots:
            self.rate(name, dots)
        elif self.is_listed_merit(name) or fold(name) in _PLURALS:
            self.add_advantage("merits", name, dots)
        elif trait := self.trait(name):
            self._set_rating(trait, dots)
            self.remarks.own_trait(trait)

    def is_listed_merit(self, name: str) -> bool:
        return merit_names(self.character).exact(name) is not None

    def _set_rating(self, trait: str, dots: int) -> None:
        least, most = self.character.lowest(trait), self.character.highest(trait)
        self.character = self.character.with_rating(trait, self.clamp(trait, dots, least, most))

    def add_specialties(self, typed: str, text: str) -> None:
        """Add the specialties that a text lists to the trait named `typed`."""
        names = [part.strip(" -") for part in re.split("[,;()]", text) if part.strip(" -")]
        if names and (trait := self.trait(typed)):
            self._specialties += [(trait, self.shorten(name)) for name in names]
            require_at_most(self._specialties, limits.SPECIALTIES, TOO_MANY_SPECIALTIES)

    def require_attributes(self) -> None:
        """Refuse a file with no Attributes, and remark on each one that is missing."""
        attributes = self.character.TRAITS.of_sort("attribute")
        missing = [each for each in attributes if each not in self.character.sheet.traits]
        if missing == attributes:
            empty = phrase("That {source} file has no Attributes. Export a finished character.")
            raise Mistake(say(empty, source=self.source))
        for attribute in filter(self.character.lowest, missing):  # a Nosferatu has no Appearance
            self.remarks.assume(fact("assumed_number", what=attribute, value=1))

    # The story

    def add_advantage(self, part: str, name: str, dots: int | None, note: str = "") -> None:
        """Add a Background as a trait that can be rolled, or else a line of merits or flaws."""
        name, dots_in_name, says_flaw = strip_decoration(name, self.character)
        if says_flaw:
            part = "flaws"
        dots = dots or dots_in_name
        if name and note:
            name += f" ({self.shorten(re.sub('[()]', '', note), limits.MERIT_NOTE_LENGTH)})"
        plain = self.shorten(unqualified(name), limits.NOTE_LENGTH)
        trait = self.character.TRAITS.names.exact(_PLURALS.get(plain.casefold(), plain))
        if dots and trait and part == "merits" and self.character.sort_of(trait) == "background":
            self.rate_one_of(trait, name, dots)
        elif name:
            self.add_line(part, f"{name} {dots}" if dots else name)

    def dots_of(self, advantage: str) -> int:
        """Return the dots that have been read so far for a Background, a merit or a flaw."""
        return with_whole_lists(self.character, self._lines).measure(advantage)

    def add_line(self, part: str, text: str) -> None:
        """Add a line to the merits, flaws, convictions or touchstones."""
        if text:
            self._lines.setdefault(part, []).append(self.shorten(text, limits.NOTE_LENGTH))
            require_at_most(self._lines[part], limits.STORY_LINES, _TOO_MANY_LINES[part])

    def write(self, part: str, text: str, most: int = limits.STORY_LENGTH) -> None:
        """Write a part of the story that is one text, such as the history."""
        if text:
            self.set(story=self.character.story.but(**{part: self.shorten(text, most)}))

    def set_particulars(self, **particulars: Node) -> None:
        """Set whichever of the Concept, Sire, Ambition and Desire are given."""
        for part, node in particulars.items():
            self.write(part, node.text, limits.NOTE_LENGTH)

    # Macros

    def add_macro(
        self, name: str, text: str, difficulty: int | None, note: str, blood: MacroBlood
    ) -> None:
        """Add another bot's macro, or leave it out with a remark if it cannot be one of ours."""
        name, macros = self.shorten(name), self.character.macros
        pool = self._macro_pool(self.shorten(text, limits.POOL_LENGTH))
        is_taken = sheet_names(self.character).exact(name) or self.character.ROLLABLE.exact(name)
        if pool is None or is_taken or not is_one_name(name) or len(macros) >= limits.MACROS:
            self.remarks.add_to_list("file_macros_left_out", name)
            return
        needed = self.clamp("typed_difficulty", difficulty or 0, 0, 10) or None
        pool = pool.but(difficulty=needed, note=self.shorten(note, limits.NOTE_LENGTH))
        if blood.checks and self.character.edition == "v5":
            pool = self._with_checks(name, pool, blood)
        self.set(macros=macros | {name: pool})
        if blood.without_hunger or (blood.checks and blood.stains):
            self.remarks.add_to_list("file_macros_differ", name)

    def _with_checks(self, name: str, pool: Pool, blood: MacroBlood) -> Pool:
        """Add a macro's Rouse Checks. Only a pool with a Discipline keeps their reroll."""
        checks = self.clamp(name, blood.checks, 0, limits.ROUSE_CHECKS, "file_cost_out_of_range")
        rerolls = blood.rerolls and "discipline" in map(self.character.sort_of, pool.traits)
        if blood.rerolls:
            self.remarks.add_to_list(
                "file_macros_reroll" if rerolls else "file_macros_differ", name
            )
        return pool.but(checks=checks or None, potency_reroll=rerolls)

    def _macro_pool(self, text: str) -> Pool | None:
        """Read a pool such as `Charisma + Performance.Cello - 1`, or return None."""
        terms, modifier = [], 0
        for sign, part in re.findall(r"([+-]) (.+?)(?= [+-] |$)", f"+ {text}"):
            found = _MACRO_TERM.fullmatch(part)
            if re.fullmatch(r"\d\d?", part):
                modifier += int(sign + part)
                continue
            if found is None or len(part) > limits.NAME_LENGTH:
                return None
            name = spaced(found["trait"])
            trait = self.character.ROLLABLE.exact(name) or self._custom_traits.get(fold(name))
            specialty = self.shorten(spaced(found["dotted"] or found["bracketed"] or ""))
            if trait is None:
                return None
            terms.append(Term(trait=trait, sign=-1 if sign == "-" else 1, specialty=specialty))
        is_a_pool = (terms or modifier > 0) and max(len(terms), abs(modifier)) <= limits.DICE
        return Pool(terms=tuple(terms), modifier=modifier) if is_a_pool else None


def _first_few(texts: list[str]) -> tuple[Fact, ...]:
    names = list(dict.fromkeys(texts))
    shown = [fact("file_item", name=name) for name in names[:MOST_NAMED]]
    if len(names) > MOST_NAMED:
        shown.append(fact("file_more_items", count=len(names) - MOST_NAMED))
    return tuple(shown)


def spaced(name: str) -> str:
    """Put the spaces back in a name such as `StainedGlass` or `Stray_Dogs`."""
    return (name.replace("_", " ") if "_" in name else _NEW_WORD.sub(" ", name)).strip()


def unqualified(name: str) -> str:
    """Return a name without its detail: `Status` for `Status (Anarchs)` or `Status: Anarchs`."""
    return _QUALIFIER.split(name, maxsplit=1)[0].strip()
