"""Reading a pool as players type it: `dex + melee.swords - 1 vs 3 # a note`."""

import re
from itertools import takewhile
from typing import Any

from rules.basics import limits
from rules.basics.language import listed, quoted
from rules.basics.names import Names, names_of
from rules.basics.refusals import Mistake
from rules.basics.text import fold, limited, straighten, straightened
from rules.basics.tidying import tidy
from rules.core.actions import Roll
from rules.core.character import Character
from rules.core.pool import FIRST_ATTRIBUTE, Pool, Term, require_dice

EXAMPLE = "Pools look like `dex + athletics - 1 vs 3`."
_EXAMPLE_WITH_NOTE = "Pools look like `dex + athletics - 1 vs 3 # a note`."

_FLAG = r"(?:blood\s*)?surge|hunger|wp|spec(?:ialty)?"
_VERSUS = r"vs|versus|diff(?:iculty)?|(?:v|at|against)(?=\.?\s*\d)"
_WORD = rf"(?!(?:{_FLAG}|{_VERSUS})(?![^\W\d]))[^\W\d_][\w']*+"
_WORDS = rf"{_WORD}(?:(?:\s+|\s*-\s*){_WORD})*"
_TOKEN = re.compile(
    rf"""\s*(?: ,?\s*(?:@|(?:{_VERSUS})\.?) [\s:=]* (?P<difficulty>\d+)
              | (?P<sign>[+-]?) \s*
                (?: (?P<number>\d+) (?: \s*(?P<unit>d10|dice|d)\b )?
                  | (?P<flag>{_FLAG}) (?![^\W\d])
                  | (?P<name>{_WORDS})
                    (?: \s*\.\s*(?P<dotted>{_WORDS}) | \s*\((?P<bracketed>[^()]*)\) )? ))""",
    re.VERBOSE | re.IGNORECASE,
)
_ANOTHER_NAME = re.compile(rf"[\s+]*{_WORD}", re.IGNORECASE)
_COUNT = re.compile(r"[\s:=]*\d")
_END_OF_NAME = re.compile(rf"[-+#@]|(?<!\d)\d|\b(?:{_VERSUS})(?![^\W\d])|$", re.IGNORECASE)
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


def says_no_roll(action: Roll) -> bool:
    return bool(action.power) and fold(action.pool) == "none"


def read_pool(text: str, character: Character, difficulty: int | None = None) -> Pool:
    reader = _Reader(character, difficulty)
    reader.read(text)
    return reader.pool()


def macros_in(text: str, character: Character) -> list[str]:
    reader = _Reader(character, None)
    reader.read(text)
    return reader.macros


def macro_now(character: Character, name: str) -> Pool:
    """A macro without any specialty that the sheet has lost since it was saved."""
    macro = character.macros[name]
    return macro.but(terms=[_as_held(character, term) for term in macro.terms])


def _as_held(character: Character, term: Term) -> Term:
    held = character.specialties.get(term.trait, ())
    if not term.specialty or term.specialty in held:
        return term
    return term.but(specialty=names_of(*held).exact(term.specialty) or "")


def names_in_pools(character: Character) -> Names:
    """Keywords share one set of names with traits, so a beginning never picks between them."""
    return character.pool_names().plus(_keywords(character))


def _keywords(character: Character) -> list[str]:
    words = [*character.POOL_WORDS, "Specialty"]
    if "Surge" in words:
        words.append("Blood Surge")
    if _has_hunger(character):
        words.append("Hunger")
    return words


def _has_hunger(character: Character) -> bool:
    return "hunger" in character.BARE_NUMBERS


def split_power(text: str, character: Character, powers: Names) -> tuple[str, str]:
    """The power that the text begins with, if any, and the pool that is left: `compel + 2`."""
    straight = _if_short(text) or ""
    names = names_in_pools(character)
    for end in reversed([match.start() for match in _END_OF_NAME.finditer(straight)]):
        typed, rest = straight[:end].strip(), straight[end:].strip()
        if re.search("[+#@]|-$", typed):  # folding would drop the sign
            continue
        # A whole name wins over a beginning, and the sheet's own names win a tie.
        taken = names.exact(typed) or (names.matches(typed) and not powers.exact(typed))
        if powers.matches(typed) and not taken:
            return powers.find(typed, "power"), f"vs {rest}" if rest[:1].isdecimal() else rest
    return "", text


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
        self.names = names_in_pools(character)
        self.fields: dict[str, Any] = {}
        self.terms: list[Term] = []
        self.modifier = 0
        self.macros: list[str] = []
        self.addends = 0  # how many names and numbers have been summed
        self.d10s = 0  # how many of those were written like `5d10`
        self.named = False
        self.summing = True  # until a difficulty or a bare number
        self.bare_numbers: list[int] = []
        self.difficulties = set() if difficulty is None else {difficulty}

    def read(self, text: str) -> None:
        sum_text, *note = _NOTE.split(limited(text, limits.POOL_LENGTH, "A pool"), maxsplit=1)
        sum_text = tidy(straightened(sum_text, limits.POOL_LENGTH, "A pool")).rstrip(".,; ")
        self.fields["extends"] = sum_text.startswith(("+", "-"))
        at = 0
        while at < len(sum_text):
            token = _TOKEN.match(sum_text, at)
            if token is None:
                raise Mistake(f"I cannot read {quoted(sum_text[at:])}. {EXAMPLE}")
            self._token(token)
            at = token.end()
        if note:
            self.fields["note"] = tidy(note[0])

    def pool(self) -> Pool:
        self._settle_bare_numbers()
        if len(self.difficulties) > 1:
            both = listed(map(str, sorted(self.difficulties)))
            raise Mistake(f"That gives the difficulty as {both}. Give it once.")
        if self.difficulties:
            self.fields["difficulty"] = self.difficulties.pop()
        self._require_a_sound_sum()
        return Pool(terms=tuple(self.terms), modifier=self.modifier, **self.fields)

    def _settle_bare_numbers(self) -> None:
        meanings = ("difficulty",) if self.named else self.character.BARE_NUMBERS
        if len(self.bare_numbers) > len(meanings):
            raise Mistake(
                "That is one number too many. Give only the pool and its difficulty, ending with "
                f"`vs {self.bare_numbers[-1]}`. The sheet supplies the rest."
            )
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

    def _require_a_sound_sum(self) -> None:
        if 0 < self.d10s < self.addends:
            raise Mistake(
                "A pool counts successes, so nothing is added to what a d10 shows. For more dice, "
                "leave out `d10`, as in `5 + 2`."
            )
        if self.addends and not (self.named or self.fields["extends"]) and self.modifier < 1:
            raise Mistake(f"That comes to no dice. Say what to roll. {EXAMPLE}")
        require_dice(self.modifier)
        require_dice(len(self.terms))
        if len(self.terms) > 2 and any(t.trait in ("Willpower", "Humanity") for t in self.terms):
            raise Mistake(
                "Willpower and Humanity are rolled by themselves. To spend Willpower, add `+ wp` "
                "in V20, or use the buttons under the roll in V5."
            )
        for name in self.macros:
            if self.character.macros[name].skips_roll and self.modifier and not self.terms:
                raise Mistake(f"{name} rolls no dice, so there is nothing to add to. Use it alone.")

    def _token(self, token: re.Match[str]) -> None:
        joined = bool(token["sign"]) or not self.addends
        sign = -1 if token["sign"] == "-" else 1
        if token["difficulty"]:
            self.difficulties.add(_number(token["difficulty"]))
            self.summing = False
        elif keyword := token["flag"] or self._keyword_begun(token):
            self._flag(fold(keyword), token, sign, joined=joined)
        elif token["number"] and not joined and not token["unit"]:
            self.bare_numbers.append(_number(token["number"]))
            self.summing = False
        elif not (self.summing and joined):
            raise self._misplaced(token)
        elif token["number"]:
            self.addends += 1
            self.modifier += sign * _number(token["number"])
            if token["unit"] and token["unit"].casefold() == "d10":
                self.d10s += 1
        else:
            self._names(token["name"], sign, token["dotted"] or token["bracketed"])

    def _misplaced(self, token: re.Match[str]) -> Mistake:
        if token["name"] and not token["sign"] and not self.names.matches(token["name"]):
            before, after = token.string[: token.start()], token.string[token.start() :].strip()
            return Mistake(
                f"I cannot tell where {quoted(token[0])} belongs. If it is a note, write "
                f"`{before} # {after}`."
            )
        return Mistake(
            f"I cannot tell where {quoted(token[0])} belongs. Join the pool with `+` and `-`, and "
            f"put the difficulty last. {EXAMPLE}"
        )

    def _keyword_begun(self, token: re.Match[str]) -> str | None:
        """The keyword that a name such as `surg` can only be the beginning of."""
        if not token["name"] or token["dotted"] or token["bracketed"]:
            return None
        match self.names.matches(token["name"]):
            case [name] if name in _keywords(self.character):
                return name
            case _:
                return None

    def _flag(self, word: str, token: re.Match[str], sign: int, *, joined: bool) -> None:
        rest = token.string[token.end() :]
        if word == "hunger" and _COUNT.match(rest):
            raise Mistake(
                "Hunger comes from the sheet, so a number after `hunger` is unclear. For a "
                "difficulty use `vs`, as in `dex + brawl vs 3`."
            )
        if word == "wp" and token.start() == 0 and sign > 0 and not _ANOTHER_NAME.match(rest):
            self._name("Willpower", 1, None)  # by itself it is the rating
        else:
            self._keyword(word, sign, joined=joined)

    def _keyword(self, word: str, sign: int, *, joined: bool) -> None:
        if word == "hunger":
            self._hunger(joined=joined)
        elif sign < 0:
            raise Mistake(f"`{word}` can only be added. Write `+ {word}`, or leave it out.")
        elif word == "wp":
            self.fields["willpower"] = True
        elif word.endswith("surge"):
            self.fields["surge"] = FIRST_ATTRIBUTE
        else:
            self.fields["specialty"] = True

    def _hunger(self, *, joined: bool) -> None:
        """`dex + brawl hunger` asks for the Hunger dice that a vampire's roll has anyway."""
        if not (_has_hunger(self.character) and self.character.is_vampire):
            raise Mistake("Only a V5 vampire's sheet has Hunger. Leave `hunger` out.")
        if joined:
            raise Mistake(
                "Hunger is not summed into a pool: its dice come from the sheet and replace "
                "others. Leave `hunger` out, or write the number of dice that you mean."
            )

    def _names(self, typed: str, sign: int, specialty: str | None) -> None:
        """One name, such as `animal ken`, or else several, such as `dex athletics`."""
        if self.names.matches(typed):
            self._name(typed, sign, specialty)
            return
        ends = [word.end() for word in re.finditer(r"[\w']+", typed[: limits.NAME_LENGTH + 1])]
        ends = [end for end in ends if end <= limits.NAME_LENGTH]
        begun = takewhile(lambda end: self.names.matches(typed[:end]), ends)
        whole = (end for end in ends if self.names.exact(typed[:end]))
        end = max([*begun, *whole], default=len(typed))
        rest = typed[end:].strip()
        self._name(typed[:end], sign, None if rest else specialty)
        filler = re.match(r"\w{1,3}\b", rest)  # `for` would otherwise be Fortitude
        if filler and not self.names.exact(filler[0]):
            raise Mistake(f"I cannot tell what {quoted(filler[0])} is for. {_EXAMPLE_WITH_NOTE}")
        if rest:
            self._names(rest.lstrip("- "), -1 if rest.startswith("-") else 1, specialty)

    def _name(self, typed: str, sign: int, specialty: str | None) -> None:
        name = self.names.find(typed, "trait or macro", _EXAMPLE_WITH_NOTE)
        if name in _keywords(self.character):
            if specialty is not None:
                raise Mistake(f"{name} takes nothing after it. {EXAMPLE}")
            self._keyword(fold(name), sign, joined=True)
            return
        self.named = True
        self.addends += 1
        if name not in self.character.macros:
            held = self._specialty(name, specialty) if specialty is not None else ""
            self.terms.append(Term(trait=name, sign=-1 if sign < 0 else 1, specialty=held))
        elif sign < 0 or specialty is not None:
            raise Mistake(f"{name} is a macro. Add to it, as in `{name} + 2`.")
        else:
            self._macro(name)

    def _macro(self, name: str) -> None:
        macro = macro_now(self.character, name)
        if macro.power and "power" in self.fields:
            raise Mistake("One roll can use one power. Use them one at a time.")
        require_dice(len(self.terms) + len(macro.terms))
        self.macros.append(name)
        self.terms += macro.terms
        self.modifier += macro.modifier
        summed = {"terms", "modifier", "builds_on"}
        self.fields |= macro.model_dump(exclude_defaults=True, exclude=summed)

    def _specialty(self, trait: str, typed: str) -> str:
        if self.character.sort_of(trait) == "discipline":
            way_out = (
                f"Write `{trait}` with nothing after it. A power is paid for with `/power` in V5, "
                "or `/blood spend` in V20."
            )
        else:
            way_out = f"Add one with `/character set {trait} (name)`, or claim one with `+ spec`."
        held = Names(self.character.specialties.get(trait, ()))
        return held.find(typed, f"{trait} specialty", way_out)


def _number(digits: str) -> int:
    if len(digits) > 3:
        raise Mistake(f"{quoted(digits)} is too large. A pool holds {limits.DICE} dice at most.")
    return int(digits)
