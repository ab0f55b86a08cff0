"""A sheet being read from another tool's file, with a remark on each liberty taken."""

import re
from string import capwords
from typing import Any, Generic

from bot.files.node import Allowance, Node
from rules.basics import limits
from rules.basics.language import listed, quoted
from rules.basics.refusals import Mistake
from rules.basics.text import fold, require_at_most, straighten
from rules.core.actions import Import
from rules.core.character import Story
from rules.core.play import C
from rules.reading.pool_text import is_one_name
from rules.sheet.editing import sheet_names, with_specialties

DOTS = "•●○: "  # around a name
NO_PLACE = "Left out, with no place on the sheet: {names}."
MOST_REMARKS = 12
MOST_TEXT = 40_000
_QUALIFIER = re.compile(r"[(\[:,•●]| [-–—] ")
_ONE_OF = {"ally": "Allies", "contact": "Contacts", "retainer": "Retainers"}


def unqualified(name: str) -> str:
    """`Status`, of `Status (Anarchs)` or `Status: Anarchs`."""
    return _QUALIFIER.split(name, maxsplit=1)[0].strip()


class Draft(Generic[C]):
    def __init__(self, source: str, sheet: C, name: Node) -> None:
        self.source, self.sheet = source, sheet
        self.remarks: list[str] = []
        self.unknown: set[str] = set()  # fields that the file does not give
        self.assumed: list[str] = []
        self.unread: list[str] = []  # remarks that are never cut short
        self.lines: dict[str, list[str]] = {}
        self.specialties: list[tuple[str, str]] = []
        self._text = Allowance(MOST_TEXT, "characters of names and notes")
        self._reserved = sheet_names(sheet)
        self._custom: dict[str, str] = {}  # by folded name
        self.set(name=self.short(name.text))

    def set(self, **fields: Any) -> None:
        self.sheet = self.sheet.but(**fields)

    def short(self, text: str, most: int = limits.NAME_LENGTH) -> str:
        """All that is kept or looked up passes here. Some characters grow when compared."""
        if len(text) > most:
            self.remarks.append(f"{quoted(text)} was cut to {most} characters.")
        self._text.spend(len(straighten(text[:most])))
        return text[:most].strip()

    def within(self, label: str, value: int, least: int, most: int) -> int:
        fitted = max(least, min(most, value))
        if fitted != value:
            self.remarks.append(f"{label} {value} is out of range, and became {fitted}.")
        return fitted

    def number(
        self, field: str, value: int | None, most: int, label: str = "", least: int = 0
    ) -> None:
        """With a `label`, a missing value is worth a remark."""
        if value is not None:
            self.set(**{field: self.within(label or field.replace("_", " "), value, least, most)})
            return
        self.unknown.add(field)
        if label:
            self.assumed.append(f"{label} {getattr(self.sheet, field)}")

    def clan(self, text: str) -> None:
        if not text:
            self.unknown.add("clan")
        text = self.short(text)
        clans = self.sheet.CLANS.names
        clan = clans.exact(text)
        if not clan and (clan := clans.exact(unqualified(text))):
            self.remarks.append(f"The clan {quoted(text)} became {clan}.")
        self.set(clan=clan or text)

    def generation(self, node: Node, less: int = 0) -> None:
        """It may be free text, such as `14th`. Zero means that none was chosen."""
        found = re.fullmatch(r"\D*(\d{1,2})(?:\.0)?\D*", node.text)
        if node.text and not found:
            self.remarks.append(f"Left out: the generation, {quoted(node.text)}.")
        generation = int(found[1]) - less if found and int(found[1]) else None
        self.number(
            "generation", generation, 20, "generation" * bool(self.sheet.generation), least=1
        )

    def experience(self, earned: int, spent: int) -> None:
        self.number("xp_earned", earned, 100_000)
        self.number("xp_spent", spent, self.sheet.xp_earned)

    def trait(self, typed: str) -> str | None:
        """Its name on our sheet: a standard one, or else a custom trait's."""
        name = self.short(capwords(typed) if typed.islower() else typed)
        if known := self.sheet.TRAITS.names.exact(name) or self._custom.get(fold(name)):
            return known
        if self._reserved.exact(name) or self.sheet.ROLLABLE.exact(name) or not is_one_name(name):
            self.remarks.append(f"Left out: {quoted(typed)}, whose name would not work in a pool.")
            return None
        self._custom[fold(name)] = name
        require_at_most(self._custom, limits.CUSTOM_TRAITS, "custom traits")
        return name

    def rate(self, typed: str, dots: int | None) -> None:
        if dots is None or not (dots or self.sheet.TRAITS.names.exact(self.short(typed))):
            return
        if name := self.trait(typed):
            dots = self.within(name, dots, self.sheet.lowest(name), self.sheet.highest(name))
            # The draft's sheet is its own, and `finish` validates it: once, not for each trait.
            self.sheet.traits[name] = dots
            if not dots:
                del self.sheet.traits[name]

    def specialty(self, typed: str, text: str) -> None:
        held = [part.strip(" -") for part in re.split("[,;()]", text) if part.strip(" -")]
        if held and (name := self.trait(typed)):
            self.specialties += [(name, self.short(part)) for part in held]
            require_at_most(self.specialties, limits.SPECIALTIES, "specialties")

    def advantage(self, part: str, name: str, dots: int | None) -> None:
        """A Background becomes a trait that can be rolled. Merits and flaws are lines of text."""
        name = name.strip(DOTS)
        plain = self.short(unqualified(name), limits.NOTE_LENGTH)
        trait = self.sheet.TRAITS.names.exact(_ONE_OF.get(plain.casefold(), plain))
        if dots and trait and part == "merits" and self.sheet.sort_of(trait) == "background":
            self.rate_one_of(trait, name, dots)
        elif name:
            self.line(part, f"{name} {dots}" if dots else name)

    def rate_one_of(self, trait: str, name: str, dots: int) -> None:
        """A trait that may be held several times takes the highest. A line keeps the rest."""
        held = self.sheet.rating(trait)
        self.rate(trait, max(dots, held))
        if name != unqualified(name):
            self.line("merits", f"{name} {dots}")
        elif held:
            self.line("merits", f"{name} {min(dots, held)}")

    def line(self, part: str, text: str) -> None:
        if text:
            self.lines.setdefault(part, []).append(self.short(text, limits.NOTE_LENGTH))
            require_at_most(self.lines[part], limits.STORY_LINES, part)

    def leave_out(self, items: list[Node], remark: str = NO_PLACE) -> None:
        """Name the items that our sheet has no place for, such as weapons."""
        if names := listed(dict.fromkeys(quoted(item["name"].text) for item in items), most=20):
            self.unread.append(remark.format(names=names))

    def leave_out_parts(self, parts: dict[str, Node]) -> None:
        """Name those parts of the file, such as a biography, that hold something."""
        if filled := [label for label, node in parts.items() if node.value]:
            self.unread.append(f"Not read from the file: {listed(filled)}.")

    def require_attributes(self) -> None:
        attributes = self.sheet.TRAITS.of_sort("attribute")
        missing = [name for name in attributes if name not in self.sheet.traits]
        if missing == attributes:
            raise Mistake(
                f"That {self.source} file has no Attributes. Export a finished character."
            )
        self.assumed += [f"{name} 1" for name in missing]

    def finish(self, description: str = "") -> Import:
        for trait, specialty in self.specialties:
            self.sheet = with_specialties(self.sheet, trait, [specialty])
        story = self.lines | {"description": self.short(description, limits.STORY_LENGTH)}
        self.set(story=Story.model_validate(story))

        remarks = list(dict.fromkeys(self.remarks))
        if len(remarks) > MOST_REMARKS:
            remarks[MOST_REMARKS:] = [f"And {len(remarks) - MOST_REMARKS} more. Check the sheet."]
        if self.assumed:
            remarks.insert(0, f"Not in the file, so assumed: {listed(self.assumed)}.")
        return Import(
            sheet=self.sheet,
            source=self.source,
            keep=frozenset(self.unknown),
            remarks=(*remarks, *self.unread),
        )
