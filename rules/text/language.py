"""Translating sentences with gettext, and filling in their blanks.

Each sentence is whole and has named blanks, so that a translator can change its word order.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from gettext import NullTranslations
from typing import Any

from rules.text.glossary import column, names_by_context
from rules.text.tidying import tidy

MOST_LISTED = 12

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})
# Spanish writes `y` as `e` before the sound of i, and `o` as `u` before the sound of o.
_BEGINS_WITH_I = re.compile(r"\W*h?[ií](?![aeou])", re.IGNORECASE)
_BEGINS_WITH_O = re.compile(r"\W*h?[oó]", re.IGNORECASE)


class Language:
    """A translation for one edition, since the editions translate some names differently."""

    def __init__(self, translations: NullTranslations, edition: str = "") -> None:
        self.translations = translations
        self._edition = edition

    @cached_property
    def names(self) -> dict[str, str]:
        """Return the name that is shown for each id."""
        if self is ENGLISH:
            return column("name")
        return {key: forms.partition("|")[0] for key, forms in self._forms.items()}

    def forms_of(self, key: str) -> list[str]:
        """Return every way to type an id's name, beginning with the one that is shown.

        A translation may give several, with bars between, and `ö` may be typed as `oe`.
        """
        forms = self._forms[key].split("|") if key in self._forms else []
        return list(dict.fromkeys([*forms, *(form.translate(_UMLAUTS) for form in forms)]))

    @cached_property
    def _forms(self) -> dict[str, str]:
        """Return each id's translation, which may be several forms with bars between.

        A name that both editions use gets this edition's translation, whichever lists the id.
        """
        contexts = names_by_context()
        ours = set(contexts.get(self._edition, {}).values())
        forms = {}
        # This edition goes last, so that its name wins for an id that both editions list.
        for context in sorted(contexts, key=lambda each: each == self._edition):
            for key, name in contexts[context].items():
                is_ours = context != "rules" and name in ours
                forms[key] = self.translations.pgettext(self._edition if is_ours else context, name)
        return forms


ENGLISH = Language(NullTranslations())
_spoken = ContextVar("language", default=ENGLISH)


class _Blank:
    """What fills a blank. It adds our own formats, such as `{trait:name}`, to Python's."""

    def __init__(self, value: Any) -> None:
        self._value = value

    def __format__(self, format_spec: str) -> str:
        value = self._value
        match format_spec:
            case "name":
                return name_of(value)
            case "lower":
                return name_of(value).lower()
            case "names":
                return listed(map(name_of, value))
            case "meaning":  # a catalogue's line on what it does
                return say(column("meaning")[value]) if value in column("meaning") else ""
            case "ordinal":  # only generations are counted so, and the glossary has each
                return name_of(f"ordinal_{value}")
            case "and" | "or":
                return listed(value, format_spec)
            case "all":  # like "and", for a list that is already cut to length
                words = list(value)
                return listed(words, most=len(words))
            case "dotted":
                return " · ".join(value)
            case "slashed":
                return "/".join(map(name_of, value))
            case "lines":
                return "\n".join(value)
            case "quoted":
                return quoted(value)
        return format(value, format_spec)


def _fill_in(text: str, blanks: dict[str, object]) -> str:
    return text.format_map({name: _Blank(value) for name, value in blanks.items()})


def spoken() -> Language:
    """Return the language of the interaction that is being handled."""
    return _spoken.get()


def speak(language: Language) -> None:
    """Set the language for the rest of this task, which handles one interaction."""
    _spoken.set(language)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Use a language inside a `with` block, and then go back to the one before."""
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def phrase(text: str) -> str:
    """Mark a sentence for translation and return it unchanged, for `say` to word later."""
    return text


def say(sentence: str, /, **blanks: object) -> str:
    """Translate a sentence and fill in its blanks.

    A blank may name a format, as in `say("{name} has no {typed:quoted}.", ...)`. The formats are
    listed in `_Blank`.
    """
    text = _spoken.get().translations.gettext(sentence)
    return _fill_in(text, blanks) if blanks else text


def say_count(one: str, many: str, count: int, /, **blanks: object) -> str:
    """Translate a sentence in the singular or the plural, and fill in `{count}` and the rest."""
    text = _spoken.get().translations.ngettext(one, many, count)
    return _fill_in(text, blanks | {"count": count})


def name_of(key: str) -> str:
    """Return an id's name in the current language. A user's own name comes back unchanged."""
    return _spoken.get().names.get(key, key)


def own_name(typed: str) -> str:
    """Return a user's name for something, capitalised if it could be mistaken for an id.

    That is enough to tell them apart, because no id has a capital.
    """
    return typed.capitalize() if typed in column("name") else typed


def quoted(text: str) -> str:
    """Return a user's words in quotation marks, cut short if they are long."""
    text = tidy(text)
    return say("“{words}”", words=f"{text[:60]}…" if len(text) > 60 else text)


def labelled(label: str, text: object) -> str:
    """Return `label: text`. It is translated because French puts a space before the colon."""
    return say("{label}: {text}", label=label, text=text)


def listed(items: Iterable[str], joiner: str = "and", most: int = MOST_LISTED) -> str:
    """Join items as `a, b and c` or `a, b or c`. Any beyond `most` are only counted."""
    words = list(items)
    if len(words) > most:
        words[most:] = [say("{count} more", count=len(words) - most)]
    if len(words) < 2:
        return "".join(words)
    others = ", ".join(words[:-1])
    last = words[-1]
    if spoken().translations.info().get("language") == "es":
        if joiner == "and" and _BEGINS_WITH_I.match(last):
            return f"{others} e {last}"
        if joiner == "or" and _BEGINS_WITH_O.match(last):
            return f"{others} u {last}"
    if joiner == "or":
        return say("{others} or {last}", others=others, last=last)
    return say("{others} and {last}", others=others, last=last)
