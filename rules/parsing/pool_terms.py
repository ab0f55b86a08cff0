"""Summing the terms of a pool, one token at a time: traits, macros, numbers and keywords."""

import re
from functools import lru_cache
from itertools import takewhile
from typing import Any

from rules.model.character import Character
from rules.model.pool import FIRST_ATTRIBUTE, MOST_ACTIONS, Pool, Term, require_dice
from rules.parsing.listed_words import mistaken_for, which_is_meant
from rules.parsing.patterns import SpokenPattern, any_of, called, english
from rules.text import limits
from rules.text.catalogues import ids_in
from rules.text.common_refusals import NO_SUCH_SPECIALTY, POOL_TOO_LONG
from rules.text.glossary import aliases_of
from rules.text.language import Language, name_of, phrase, say, spoken
from rules.text.names import Names
from rules.text.refusals import Mistake
from rules.text.tidying import tidy
from rules.text.typed import check_length, fold, straighten_within

_FLAG = r"(?:blood\s*)?surge|hunger|wp|spec(?:ialty)?"
_VERSUS = r"vs|versus|diff(?:iculty)?|(?:v|at)(?=\.?\s*\d)"
COUNT = re.compile(r"[\s:=]*\d")
NOTE = re.compile("[#＃]")
AT_SIGN = re.compile("[^#＃]*[@＠]")
# A pool that ends in a half-typed `+ 2 auto`.
LAST_COUNT = re.compile(r"(?P<done>[^#]*\+\s*\d{1,2})\s*a(?:u(?:to?)?)?\s*", re.IGNORECASE)

_OTHER_DICE = re.compile(r"(?i)[\s+-]*(?P<dice>\d*[dw](?!10\b)(?:\d+\b|%))")
_FOR_PLAIN_DICE = phrase("To add up dice of any kind, use `/dice roll 2d6+1`.")

_SUGGESTED = ("1 auto", "2 auto", "3 auto", "split 2", "split 3", "no botch", "extra action")
_HOW_TO_WRITE = {
    "auto": phrase("Put the number of automatic successes first, as in `str + brawl + 2 auto`."),
    "split": phrase("Write `split 2` for two even actions, or `split 4/2` for the dice of each."),
}

EXAMPLE = phrase("Pools look like `dex + athletics - 1 vs 3`.")
ONE_SPEND = phrase(
    "A macro's Rouse Checks cannot share a roll with a power or other checks. Use them one at a "
    "time."
)
_EXAMPLE_WITH_NOTE = phrase("Pools look like `dex + athletics - 1 vs 3 # a note`.")
_MOST_HUNGER = 5
_ROLLED_ALONE = ("willpower", "humanity")


def _versus_pattern() -> str:
    """Return a pattern for the words that introduce a difficulty.

    An everyday word, such as `at`, counts only when a number follows it.
    """
    return rf"{_VERSUS}|{any_of(called('typed_against', 'typed_difficulty'))}(?=\.?[\s:=]*\d)"


END_OF_NAME = SpokenPattern(lambda: rf"(?i)[-+#@]|(?<!\d)\d|\b(?:{_versus_pattern()})(?![^\W\d])|$")


def _v20_patterns() -> tuple[str, str, str]:
    """Return the patterns for `split`, `no botch` and `extra action`."""
    no_botch, extra_action = any_of(called("typed_no_botch")), any_of(called("typed_extra_action"))
    return any_of(called("typed_split")), rf"no[\s-]*botch|{no_botch}", extra_action


def _word_pattern() -> str:
    """Return a pattern for one word of a name, which may not be a keyword.

    A word may be abbreviated to a letter and a slash, as in `Empatia c/ Animais`.
    """
    split, no_botch, extra_action = _v20_patterns()
    reserved = rf"{_FLAG}|{_versus_pattern()}|{no_botch}|{extra_action}|{split}(?=\s*\d)"
    return rf"(?!(?:{reserved})(?![^\W\d]))[^\W\d_](?:(?<=\s.)/(?=\s[^\W\d_])|[\w']*+)"


ANOTHER_NAME = SpokenPattern(lambda: rf"(?i)[\s+]*{_word_pattern()}")


def _name_pattern() -> str:
    return rf"{_word_pattern()}(?:(?:\s+|\s*-\s*){_word_pattern()})*"


NAME = SpokenPattern(lambda: f"(?i){_name_pattern()}")


def _token_pattern() -> str:
    """Return a pattern for one token: a difficulty, a V20 word, a number, a keyword or a name."""
    split, no_botch, extra_action = _v20_patterns()
    auto = rf"{any_of(called('typed_automatic'))} | auto(?:matic)? (?:\s+success(?:es)?)?"
    return rf"""(?xi) \s*
        (?: ,?\s*(?:@|(?:{_versus_pattern()})\.?) [\s:=]* (?P<difficulty>\d+)
          | (?P<sign>[+-]?) \s*
            (?: (?P<v20> (?P<auto>\d+) \s* (?:{auto})
                       | {split} \s* (?P<split>\d+(?:\s*/\s*\d+)*)
                       | (?P<no_botch>{no_botch}) | {extra_action} ) \b
              | (?P<number>\d+) (?: \s*(?P<unit>d10|{any_of(called("typed_dice"))}|d)\b )?
              | (?P<flag>{_FLAG}) (?![^\W\d])
              | (?P<name>{_name_pattern()})
                (?: \s*\.\s*(?P<dotted>{_name_pattern()}) | \s*\((?P<bracketed>[^()]*)\) )? ))"""


TOKEN = SpokenPattern(_token_pattern)


def _last_term_pattern() -> str:
    """Return a pattern that splits a half-typed pool before its last term.

    A hyphen inside a trait's name, such as `Sang-froid`, is not taken for a minus.
    """
    traits = called(*ids_in("rules.v5", "traits"), *ids_in("rules.v20", "traits"))
    halves = sorted({half for trait in traits for half in re.findall(r"(\w+)-", trait)})
    minus = "".join(rf"(?<!\b{half})" for half in halves) + "-"
    return rf"(?i)(?P<done>.*(?:\+|{minus})\s*|)(?P<term>[^+@#\d]*)"


LAST_TERM = SpokenPattern(_last_term_pattern)


class PoolReader:
    """A reader of one pool's text. Without a character, it knows only the edition's names."""

    def __init__(self, shape: type[Character], character: Character | None = None) -> None:
        self.shape = shape
        self._character = character
        self.used_the_sheet = False  # for more than its names
        self.keywords = keywords(shape)
        self.names = names_in_pools(character) if character else shape.ROLLABLE.plus(self.keywords)

        self.terms: list[Term] = []
        self.modifier = 0
        self.fields: dict[str, Any] = {}  # the pool's other fields
        self.macros: list[str] = []  # those that were named
        self.difficulties: set[int] = set()
        self.bare_numbers: list[int] = []
        self.perhaps_meant: str | None = None  # the trait, if a word for Potence is in doubt

        self.addends = 0  # how many names and numbers have been summed
        self.d10s = 0  # how many of those were written like `5d10`
        self.named = False
        self.summing = True  # until a difficulty or a bare number

    @property
    def character(self) -> Character | None:
        """Return the character, and note that the pool may depend on their sheet."""
        self.used_the_sheet = True
        return self._character

    def read(self, text: str) -> None:
        """Read each token of the text into this reader, without checking the whole."""
        sum_text, *note = NOTE.split(
            check_length(text, limits.POOL_LENGTH, POOL_TOO_LONG), maxsplit=1
        )
        sum_text = tidy(straighten_within(sum_text, limits.POOL_LENGTH, POOL_TOO_LONG)).rstrip(
            ".,; "
        )
        self.fields["extends"] = sum_text.startswith(("+", "-"))
        at = 0
        while at < len(sum_text):
            other = _OTHER_DICE.match(sum_text, at)
            if other and not self.names.matches(other["dice"]):
                raise Mistake(say("A pool has only ten-sided dice."), say(_FOR_PLAIN_DICE))
            token = TOKEN.match(sum_text, at)
            if token is None:
                raise Mistake(say("I cannot read {text:quoted}.", text=sum_text[at:]), say(EXAMPLE))
            self._read_token(token)
            at = token.end()
        if note:
            self.fields["note"] = tidy(note[0])

    def pool(self, text: str, difficulty: int | None) -> Pool:
        """Read the text, check the whole, and return its pool.

        `difficulty` is one that was given apart from the text.
        """
        self.read(text)
        self._settle_bare_numbers()
        self._settle_difficulty(difficulty)
        self._require_a_sound_sum()
        self._require_potence_meant()
        return Pool(terms=tuple(self.terms), modifier=self.modifier, **self.fields)

    def _read_token(self, token: re.Match[str]) -> None:
        joined = bool(token["sign"]) or not self.addends
        sign = -1 if token["sign"] == "-" else 1
        if token["difficulty"]:
            self.difficulties.add(_read_number(token["difficulty"]))
            self.summing = False
        elif token["v20"] and token["v20"][-1].isalpha() and self.names.exact(token["v20"]):
            self._add_name(token["v20"], sign, None)  # a name from another language
        elif token["v20"]:
            read_v20_word(token, self.shape, self.names, self.fields)
        elif keyword := token["flag"] or self._abbreviated_keyword(token):
            self._read_flag(fold(keyword), token, sign, joined=joined)
        elif token["number"] and not joined and not token["unit"]:
            self.bare_numbers.append(_read_number(token["number"]))
            self.summing = False
        elif not (self.summing and joined):
            raise self._misplaced_error(token)
        elif token["number"]:
            self.addends += 1
            self.modifier += sign * _read_number(token["number"])
            if token["unit"] and token["unit"].casefold() == "d10":
                self.d10s += 1
        else:
            self._add_names(token["name"], sign, token["dotted"] or token["bracketed"])

    def _misplaced_error(self, token: re.Match[str]) -> Mistake:
        """Make the refusal for a token that is not joined to the sum."""
        reason = say("I cannot tell where {text:quoted} belongs.", text=token[0])
        if token["name"] and not token["sign"] and not self.names.matches(token["name"]):
            pool = token.string[: token.start()]
            note = token.string[token.start() :].strip()
            way_out = say("If it is a note, write `{pool} # {note}`.", pool=pool, note=note)
            return Mistake(reason, way_out)
        way_out = say("Join the pool with `+` and `-`, and put the difficulty last.")
        return Mistake(reason, way_out, say(EXAMPLE))

    def _abbreviated_keyword(self, token: re.Match[str]) -> str | None:
        """Return the keyword that a name such as `surg` abbreviates, if nothing else fits."""
        if not token["name"] or token["dotted"] or token["bracketed"]:
            return None
        match self.names.matches(token["name"]):
            case [key] if key in self.keywords:
                return key
            case _:
                return None

    def _read_flag(self, word: str, token: re.Match[str], sign: int, *, joined: bool) -> None:
        rest = token.string[token.end() :]
        if word == "hunger" and COUNT.match(rest):
            raise Mistake(
                say("Hunger comes from the sheet, so a number after `hunger` is unclear."),
                say("For a difficulty use `vs`, as in `dex + brawl vs 3`."),
            )
        if word == "wp" and token.start() == 0 and sign > 0 and not ANOTHER_NAME.match(rest):
            self._add_trait("willpower", sign, None)  # by itself it is the rating
        else:
            self._apply_keyword(word, sign, joined=joined)

    def _apply_keyword(self, word: str, sign: int, *, joined: bool) -> None:
        if word == "hunger":
            self._check_hunger(joined=joined)
        elif sign < 0:
            reason = phrase("`{word}` can only be added. Write `+ {word}`, or leave it out.")
            raise Mistake(say(reason, word=word))
        elif word == "wp":
            self.fields["willpower"] = True
        elif word.endswith("surge"):
            self.fields["surge"] = FIRST_ATTRIBUTE
        else:
            self.fields["specialty"] = True

    def _check_hunger(self, *, joined: bool) -> None:
        """Accept the word in `dex + brawl hunger`, or refuse it where it could mislead.

        It changes nothing, since a vampire's roll has its Hunger dice anyway.
        """
        if not ("hunger" in self.keywords and self.character and self.character.is_vampire):
            raise Mistake(say("Only a V5 vampire's sheet has Hunger. Leave `hunger` out."))
        if joined:
            reason = phrase(
                "Hunger dice come from the sheet and replace dice in the pool, so Hunger is never "
                "added. Leave `hunger` out, or write the number of dice that you mean."
            )
            raise Mistake(say(reason))

    def _add_names(self, typed: str, sign: int, specialty: str | None) -> None:
        """Add one name, such as `animal ken`, or else several, such as `dex athletics`."""
        end = self._end_of_first_name(typed)
        rest = typed[end:].strip()
        self._add_name(typed[:end], sign, None if rest else specialty)
        if not rest:
            return
        filler = re.match(r"\w{1,3}\b", rest)  # `for` would otherwise be Fortitude
        if filler and not self.names.exact(filler[0]):
            reason = say("I cannot tell what {text:quoted} is for.", text=filler[0])
            raise Mistake(reason, say(_EXAMPLE_WITH_NOTE))
        if specialty is None and self.names.exact(rest) == "hunger":
            self._check_hunger(joined=rest.startswith("-"))
        else:
            self._add_names(rest.lstrip("- "), -1 if rest.startswith("-") else 1, specialty)

    def _end_of_first_name(self, typed: str) -> int:
        if self.names.matches(typed):
            return len(typed)
        words = re.finditer(r"[\w']+", typed[: limits.NAME_LENGTH + 1])
        ends = [word.end() for word in words if word.end() <= limits.NAME_LENGTH]
        begun = takewhile(lambda end: self.names.matches(typed[:end]), ends)
        whole = (end for end in ends if self.names.exact(typed[:end]))
        return max([*begun, *whole], default=len(typed))

    def _add_name(self, typed: str, sign: int, specialty: str | None) -> None:
        require_its_number(typed, self.shape, self.names)
        unknown = phrase("There is no trait or macro called {typed:quoted}.")
        key = self.names.find(typed, unknown, _EXAMPLE_WITH_NOTE)
        if key in self.keywords:
            if specialty is not None:
                raise Mistake(say("{word:name} takes nothing after it.", word=key), say(EXAMPLE))
            self._apply_keyword(fold(key), sign, joined=True)
        elif key not in self.shape.ROLLABLE and self.character and key in self.character.macros:
            if sign < 0 or specialty is not None:
                raise Mistake(
                    say(
                        "{name} is a macro, so it cannot be subtracted or take a specialty. Write "
                        "it like `{name} + 2`.",
                        name=key,
                    )
                )
            self._add_macro(key, current_macro(self.character, key))
        else:
            self.perhaps_meant = mistaken_for(key, typed) or self.perhaps_meant
            self._add_trait(key, sign, specialty)

    def _add_macro(self, name: str, macro: Pool) -> None:
        if macro.power and "power" in self.fields:
            raise Mistake(say("A roll can use only one power. Use them one at a time."))
        if (macro.power or macro.checks) and self.fields.keys() & {"power", "checks"}:
            raise Mistake(say(ONE_SPEND))
        require_dice(len(self.terms) + len(macro.terms))
        self.named = True
        self.addends += 1
        self.macros.append(name)
        self.terms += macro.terms
        self.modifier += macro.modifier
        self.fields["automatic"] = check_automatic(
            self.fields.get("automatic", 0) + macro.automatic
        )
        summed = {"terms", "modifier", "automatic", "builds_on"}
        self.fields |= macro.model_dump(exclude_defaults=True, exclude=summed)

    def _add_trait(self, trait: str, sign: int, specialty: str | None) -> None:
        held = "" if specialty is None else self._find_specialty(trait, specialty)
        self.named = True
        self.addends += 1
        self.terms.append(Term(trait=trait, sign=-1 if sign < 0 else 1, specialty=held))

    def _find_specialty(self, trait: str, typed: str) -> str:
        """Return the sheet's specialty that was typed after a trait, or refuse it."""
        if self.character:
            sort = self.character.sort_of(trait)
            held = self.character.sheet.specialties
        else:
            sort = self.shape.TRAITS.group_of(trait).sort
            held = {}
        if sort == "discipline":
            way_out = phrase(
                "Write `{trait:name}` with nothing after it. A power is paid for with `/power`."
            )
        else:
            way_out = phrase(
                "Add it with `/character set {trait:name} (name)`, or write `+ spec` to count a "
                "specialty on this roll only."
            )
        return Names(held.get(trait, ())).find(typed, NO_SUCH_SPECIALTY, way_out, trait=trait)

    def _settle_bare_numbers(self) -> None:
        """Take the numbers that follow the sum with no sign as Hunger or the difficulty."""
        meanings = ("difficulty",) if self.named else self.shape.BARE_NUMBERS
        if len(self.bare_numbers) > len(meanings):
            reason = phrase(
                "That is one number too many. Give only the pool and its difficulty, ending with "
                "`vs {number}`. The sheet supplies the rest."
            )
            raise Mistake(say(reason, number=self.bare_numbers[-1]))
        bare = dict(zip(meanings, self.bare_numbers, strict=False))
        if "hunger" in bare:
            if bare["hunger"] > _MOST_HUNGER:
                reason = phrase(
                    "The second number is Hunger, which runs from 0 to 5. For a difficulty, "
                    "write `{dice} vs {number}`."
                )
                raise Mistake(say(reason, dice=self.modifier, number=bare["hunger"]))
            self.fields["hunger"] = bare["hunger"]
        if "difficulty" in bare:
            self.difficulties.add(bare["difficulty"])

    def _settle_difficulty(self, given_apart: int | None) -> None:
        if given_apart is not None:
            self.difficulties.add(given_apart)
        if len(self.difficulties) > 1:
            reason = phrase("That gives the difficulty as {numbers:and}. Give it once.")
            raise Mistake(say(reason, numbers=map(str, sorted(self.difficulties))))
        if self.difficulties:
            self.fields["difficulty"] = self.difficulties.pop()

    def _require_potence_meant(self) -> None:
        """Ask what was meant by a word for Potence that may be Strength or Blood Potency.

        It is in doubt if the character has no Potence, or if it stands where Strength would.
        """
        other = self.perhaps_meant
        traits = [term.trait for term in self.terms]
        if other is None or other in traits or other not in self.names:
            return
        sorts = {self.shape.TRAITS.group_of(trait).sort for trait in traits}
        lacks_potence = not (self.character and self.character.rating("potence"))
        if other == "strength":
            is_unclear = lacks_potence or ("skill" in sorts and "attribute" not in sorts)
        else:  # Blood Potency is not rolled with a Skill
            is_unclear = lacks_potence and "skill" not in sorts
        if is_unclear:
            raise which_is_meant(other)

    def _require_a_sound_sum(self) -> None:
        if 0 < self.d10s < self.addends:
            raise Mistake(
                say("A pool counts successes, so nothing is added to what a d10 shows."),
                say("For more dice, leave out `d10`, as in `5 + 2`."),
                say(_FOR_PLAIN_DICE),
            )
        if self.addends and not (self.named or self.fields["extends"]) and self.modifier < 1:
            raise Mistake(say("That comes to no dice. Say what to roll."), say(EXAMPLE))
        require_dice(self.modifier)
        require_dice(len(self.terms))
        if len(self.terms) > 2 and any(term.trait in _ROLLED_ALONE for term in self.terms):
            reason = phrase(
                "Willpower and Humanity are rolled by themselves. To spend Willpower, add `+ wp` "
                "in V20, or use the buttons under the roll in V5."
            )
            raise Mistake(say(reason))
        if self.modifier and not self.terms and self.character:
            for name in self.macros:
                if self.character.macros[name].skips_roll:
                    reason = phrase("{name} rolls no dice, so there is nothing to add to.")
                    raise Mistake(say(reason, name=name), say("Use it alone."))


def keywords(shape: type[Character]) -> tuple[str, ...]:
    """Return the ids of the words, such as `surge`, that this edition's pools may hold."""
    words = [*shape.POOL_WORDS, "specialty"]
    if "surge" in words:
        words.append("blood_surge")
    if "hunger" in shape.BARE_NUMBERS:
        words.append("hunger")
    return tuple(words)


def names_in_pools(character: Character) -> Names:
    """Return every name that this character's pools may use.

    Keywords and traits are in one set, so that an abbreviation that fits both is refused as
    unclear.
    """
    return _with_keywords(
        character.pool_names(), type(character), _rated_merits(character), spoken()
    )


def merits_in_pools(character: Character) -> Names:
    """Return the names of the merits that this character can add to a pool."""
    return Names.of_ids(_merit_aliases(_rated_merits(character), character.pool_names()).values())


def current_macro(character: Character, name: str) -> Pool:
    """Return a macro without any specialty that the sheet has lost since it was saved."""
    macro = character.macros[name]
    return macro.but(terms=tuple(_with_current_specialty(character, term) for term in macro.terms))


def has_v20_words(shape: type[Character]) -> bool:
    """Say whether this edition's pools take `auto`, `split`, `no botch` and `extra action`.

    They belong to the edition that also declares Willpower in the pool, as `+ wp`.
    """
    return "wp" in shape.POOL_WORDS


def suggest_v20_words(begun: str, shape: type[Character]) -> list[str]:
    """Return the V20 words that begin with this text, for autocomplete."""
    begun = begun.strip().casefold()
    if not (begun and has_v20_words(shape)):
        return []
    return [word for word in _SUGGESTED if word.lstrip("123 ").startswith(begun)]


def read_v20_word(
    token: re.Match[str], shape: type[Character], names: Names, fields: dict[str, Any]
) -> None:
    """Add what a word such as `2 auto` or `split 3` asks for to a pool's `fields`."""
    word = token["v20"]
    if not has_v20_words(shape):
        raise Mistake(say("{word:quoted} belongs to V20. Leave it out.", word=word))
    if token["sign"] == "-":
        reason = phrase("`{word}` can only be added. Write `+ {word}`, or leave it out.")
        raise Mistake(say(reason, word=word))
    if token["split"] and names.exact("split"):
        reason = phrase(
            "This sheet has a trait or macro called `split`, so {text:quoted} is unclear. Rename "
            "it, or give a difficulty with `vs`."
        )
        raise Mistake(say(reason, text=word))
    if token["auto"]:
        fields["automatic"] = check_automatic(fields.get("automatic", 0) + int(token["auto"]))
    elif token["split"]:
        fields["split"] = _read_split(token["split"])
    elif token["no_botch"]:
        fields["no_botch"] = True
    else:
        fields["extra_action"] = True


def require_its_number(typed: str, shape: type[Character], names: Names) -> None:
    """Refuse `auto` or `split` without a number, unless it begins a name on the sheet."""
    way_out = _HOW_TO_WRITE.get(typed.casefold())
    if way_out and has_v20_words(shape) and not names.matches(typed):
        raise Mistake(say(way_out))


def check_automatic(successes: int) -> int:
    """Return a number of automatic successes, or refuse it if it is too large."""
    if successes > limits.DICE:
        raise Mistake(say("A roll has {most} automatic successes at most.", most=limits.DICE))
    return successes


def _rated_merits(character: Character) -> tuple[str, ...]:
    return tuple(each.id for each in character.sheet.merits if each.dots)


# With five merits on the sheet, reading a pool takes 18 µs with this cache and 50 µs without.
@lru_cache(maxsize=64)
def _with_keywords(
    names: Names, shape: type[Character], rated: tuple[str, ...], _: Language
) -> Names:
    """Add keywords and merits to a sheet's names. The language is only part of the cache's key."""
    return names.plus(keywords(shape), _merit_aliases(rated, names))


def _merit_aliases(rated: tuple[str, ...], taken: Names) -> dict[str, str]:
    """Return the id of each merit that has dots, by every name of it that is not taken.

    A merit adds its dots to a pool. Only its whole name finds it, so that it hides no trait.
    """
    names = {name: key for key in rated for name in (english(key), name_of(key))}
    names = aliases_of(rated) | names
    return {name: key for name, key in names.items() if not taken.matches(name)}


def _with_current_specialty(character: Character, term: Term) -> Term:
    """Return a term with its specialty as the sheet now spells it, or with none if it is gone."""
    held = character.sheet.specialties.get(term.trait, ())
    if not term.specialty or term.specialty in held:
        return term
    return term.but(specialty=Names(held).exact(term.specialty) or "")


def _read_split(typed: str) -> tuple[int, ...]:
    """Read what follows `split`: a number of actions, or the dice of each, as in `4/2`."""
    numbers = tuple(map(int, typed.split("/")))
    actions = len(numbers) if len(numbers) > 1 else numbers[0]
    if not 2 <= actions <= MOST_ACTIONS or not all(0 < n <= limits.DICE for n in numbers):
        reason = phrase("A pool splits into 2 to {most} actions, each with 1 to {dice} dice.")
        raise Mistake(say(reason, most=MOST_ACTIONS, dice=limits.DICE), say(_HOW_TO_WRITE["split"]))
    return numbers


def _read_number(digits: str) -> int:
    if len(digits) > 3:
        raise Mistake(
            say("{text:quoted} is too large.", text=digits),
            say("A pool holds {most} dice at most.", most=limits.DICE),
        )
    return int(digits)
