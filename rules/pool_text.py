"""Reading a pool as players type it: `dex + melee.swords - 1 vs 3 # a note`."""

import re
from typing import Any

from rules import limits
from rules.actions import Roll
from rules.character import Character
from rules.names import Names
from rules.pool import FIRST_ATTRIBUTE, Pool, Term
from rules.refusals import Mistake
from rules.text import fold, limited, listed, quoted, straighten, straightened, tidy

EXAMPLE = "Pools look like `dex + athletics - 1 vs 3`."

_FLAG = r"(?:blood\s*)?surge|hunger|wp|spec(?:ialty)?"
_VERSUS = r"vs|versus|diff(?:iculty)?|(?:v|at|against)(?=\.?\s*\d)"
_WORD = rf"(?!(?:{_FLAG}|{_VERSUS})(?![^\W\d]))[^\W\d_][\w']*+"
_WORDS = rf"{_WORD}(?:(?:\s+|\s*-\s*){_WORD})*"
_TOKEN = re.compile(
    rf"""\s*(?: ,?\s*(?:@|(?:{_VERSUS})\.?) [\s:=]* (?P<difficulty>\d+)
              | (?P<sign>[+-]?) \s*
                (?: (?P<number>\d+) (?: \s*(?:d10|dice|d)\b )?
                  | (?P<flag>{_FLAG}) (?![^\W\d]) (?=(?P<count>[\s:=]*\d))?
                  | (?P<name>{_WORDS})
                    (?: \s*\.\s*(?P<dotted>{_WORDS}) | \s*\((?P<bracketed>[^()]*)\) )? ))""",
    re.VERBOSE | re.IGNORECASE,
)
_ANOTHER_NAME = re.compile(rf"[\s+]*{_WORD}", re.IGNORECASE)
_NOTE = re.compile("[#＃]")
_LAST_TERM = re.compile(r"(.*[+-]\s*|)([^+\-@#\d]*)")


class NeedsSheet(Mistake):
    """The pool names a trait, and there is no character to read it from."""


def read_roll(action: Roll, character: Character) -> Pool:
    """The pool that a roll asks for, from its text and its options together."""
    pool = read_pool(action.pool, character, action.difficulty)
    if character.is_stand_in and (pool.terms or action.power):
        raise NeedsSheet("That pool needs a sheet.")
    if action.power and pool.power:
        raise Mistake("That macro has a power of its own. Use it with `/roll`.")
    options = {
        "surge": limited(action.surge, limits.NAME_LENGTH, "An Attribute's name"),
        "willpower": action.willpower,
        "note": limited(action.note, limits.NOTE_LENGTH, "A note"),
        "power": limited(action.power, limits.NAME_LENGTH, "A power's name"),
        "checks": action.checks,
    }
    given = {option: value for option, value in options.items() if value}
    return pool.but(**given) if given else pool


def read_pool(text: str, character: Character, difficulty: int | None = None) -> Pool:
    sum_text, *note = _NOTE.split(limited(text, limits.POOL_LENGTH, "A pool"), maxsplit=1)
    reader = _Reader(character, difficulty)
    reader.read(tidy(straightened(sum_text, limits.POOL_LENGTH, "A pool")).rstrip(".,; "))
    if note:
        reader.fields["note"] = tidy(note[0])
    return reader.pool()


def has_at_sign(text: str) -> bool:
    """`7@6` is how V20 writes a difficulty."""
    return re.match("[^#＃]*[@＠]", text) is not None


def is_one_name(text: str) -> bool:
    """Whether a pool would read this as a single name, as it must a macro's or a trait's."""
    name = _if_short(text)
    return name is not None and re.fullmatch(_WORDS, name, re.IGNORECASE) is not None


def _if_short(text: str) -> str | None:
    """The text straightened, unless it is too long for any pool."""
    straight = straighten(text[: limits.POOL_LENGTH + 1])
    return straight if max(len(text), len(straight)) <= limits.POOL_LENGTH else None


def complete_pool(text: str, character: Character) -> list[str]:
    """The text with the term being typed finished, in each way that it could be."""
    straight = _if_short(text)
    typing = None if straight is None else _LAST_TERM.fullmatch(straight)
    if typing is None:
        return []
    done, term = typing.groups()
    names = character.pool_names().plus(character.POOL_WORDS if done else ())
    trait, *specialty = re.split(r"[.(]", term, maxsplit=1)
    if specialty:
        return [
            f"{done}{name} ({held})"
            for name in names.matches(trait)
            for held in Names(character.specialties.get(name, ())).suggest(specialty[0])
        ]
    found = names.suggest(term)
    if not term.strip():  # the likeliest first: macros to begin with, rated Skills after that
        rated = [t for t in character.traits if character.sort_of(t) != "attribute"]
        found = list(dict.fromkeys([*(rated if done else character.macros), *found]))
    return [
        f"{done}{name}{ending}"
        for name in found
        for ending in ("", *(f" ({held})" for held in character.specialties.get(name, ())))
    ]


class _Reader:
    def __init__(self, character: Character, difficulty: int | None) -> None:
        self.character = character
        self.names = character.pool_names()
        self.fields: dict[str, Any] = {}
        self.terms: list[Term] = []
        self.modifier = 0
        self.named = False
        self.bare_numbers: list[int] = []
        self.difficulties = set() if difficulty is None else {difficulty}

    def read(self, text: str) -> None:
        self.fields["extends"] = text.startswith(("+", "-"))
        at, summing = 0, True
        while at < len(text):
            token = _TOKEN.match(text, at)
            if token is None:
                raise Mistake(f"I cannot read {quoted(text[at:])}. {EXAMPLE}")
            joined = bool(token["sign"]) or not (self.named or self.modifier)
            sign = -1 if token["sign"] == "-" else 1
            if token["difficulty"]:
                self.difficulties.add(_number(token["difficulty"]))
                summing = False
            elif token["flag"]:
                self._flag(token, sign)
            elif token["number"] and not joined:
                self.bare_numbers.append(_number(token["number"]))
                summing = False
            elif not (summing and joined):
                raise Mistake(
                    f"I cannot tell where {quoted(token[0])} belongs. Join the pool with `+` "
                    f"and `-`, and put the difficulty last. {EXAMPLE}"
                )
            elif token["number"]:
                self.modifier += sign * _number(token["number"])
            else:
                self._names(token["name"], sign, token["dotted"] or token["bracketed"])
            at = token.end()

    def pool(self) -> Pool:
        meanings = ("difficulty",) if self.named else self.character.BARE_NUMBERS
        if len(self.bare_numbers) > len(meanings):
            raise Mistake(f"That is one number too many. Write the difficulty with `vs`. {EXAMPLE}")
        bare = dict(zip(meanings, self.bare_numbers, strict=False))
        if "hunger" in bare:
            if bare["hunger"] > 5:
                raise Mistake(
                    f"The second number is Hunger, which runs from 0 to 5. For a difficulty, "
                    f"write `{self.modifier} vs {bare['hunger']}`."
                )
            self.fields["hunger"] = bare["hunger"]
        if "difficulty" in bare:
            self.difficulties.add(bare["difficulty"])
        if len(self.difficulties) > 1:
            both = listed(map(str, sorted(self.difficulties)))
            raise Mistake(f"That gives the difficulty as {both}. Give it once.")
        if self.difficulties:
            self.fields["difficulty"] = self.difficulties.pop()
        if abs(self.modifier) > limits.DICE or len(self.terms) > limits.DICE:
            raise Mistake(f"A pool holds {limits.DICE} dice at most.")
        if len(self.terms) > 2 and any(t.trait in ("Willpower", "Humanity") for t in self.terms):
            raise Mistake(
                "Willpower and Humanity are rolled by themselves. To spend Willpower, add `+ wp` "
                "in V20, or use the buttons under the roll in V5."
            )
        return Pool(terms=tuple(self.terms), modifier=self.modifier, **self.fields)

    def _flag(self, token: re.Match[str], sign: int) -> None:
        word = fold(token["flag"])
        if word == "hunger" and token["count"]:
            raise Mistake(
                "Hunger comes from the sheet, so a number after `hunger` is unclear. For a "
                "difficulty use `vs`, as in `dex + brawl vs 3`."
            )
        if sign < 0:
            raise Mistake(f"`{word}` can only be added. Write `+ {word}`, or leave it out.")
        if (
            word == "wp"
            and token.start() == 0
            and not _ANOTHER_NAME.match(token.string, token.end())
        ):
            self._names("Willpower", 1, None)  # by itself it is the rating
        elif word == "wp":
            self.fields["willpower"] = True
        elif word.endswith("surge"):
            self.fields["surge"] = FIRST_ATTRIBUTE
        elif word != "hunger":
            self.fields["specialty"] = True

    def _names(self, typed: str, sign: int, specialty: str | None) -> None:
        """One name, such as `animal ken`, or else several, such as `dex athletics`."""
        self.named = True
        if self.names.matches(typed):
            self._name(typed, sign, specialty)
            return
        ends = [word.end() for word in re.finditer(r"[\w']+", typed)]
        ends = [end for end in ends if end <= limits.NAME_LENGTH]
        end = next((end for end in reversed(ends) if self.names.matches(typed[:end])), len(typed))
        rest = typed[end:].strip()
        self._name(typed[:end], sign, None if rest else specialty)
        filler = re.match(r"\w{1,3}\b", rest)  # `for` would otherwise be Fortitude
        if filler and not self.names.exact(filler[0]):
            raise Mistake(f"I cannot tell what {quoted(filler[0])} is for. {EXAMPLE}")
        if rest:
            self._names(rest.lstrip("- "), -1 if rest.startswith("-") else 1, specialty)

    def _name(self, typed: str, sign: int, specialty: str | None) -> None:
        name = self.names.find(typed, "trait or macro", EXAMPLE)
        macro = self.character.macros.get(name)
        if macro is None:
            held = self._specialty(name, specialty) if specialty is not None else ""
            self.terms.append(Term(trait=name, sign=-1 if sign < 0 else 1, specialty=held))
            return
        if sign < 0 or specialty is not None:
            raise Mistake(f"{name} is a macro. Add to it, as in `{name} + 2`.")
        if macro.power and "power" in self.fields:
            raise Mistake("One roll can use one power. Use them one at a time.")
        self.terms += macro.terms
        self.modifier += macro.modifier
        self.fields |= macro.model_dump(exclude_defaults=True, exclude={"terms", "modifier"})

    def _specialty(self, trait: str, typed: str) -> str:
        way_out = f"Add one with `/character set {trait} (name)`, or claim one with `+ spec`."
        held = Names(self.character.specialties.get(trait, ()))
        return held.find(typed, f"{trait} specialty", way_out)


def _number(digits: str) -> int:
    if len(digits) > 3:
        raise Mistake(f"{quoted(digits)} is too large. A pool holds {limits.DICE} dice at most.")
    return int(digits)
