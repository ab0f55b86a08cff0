"""A pseudo-language, made from English letter for letter, which reveals untranslated text.

The bot replies in it, and simcord is given each message turned back into English. So any test can
run in it unchanged, and anything that the bot sent in Latin letters was never translated.
"""

import json
import re
from functools import cache
from gettext import NullTranslations
from string import ascii_letters

from simcord.http import router

from bot.interactions import languages
from rules.text.glossary import column
from rules.text.language import Language

_LETTERS = "".join(chr(first + at) for first in (0x430, 0x410) for at in range(26))  # Cyrillic
_THERE, _BACK = str.maketrans(ascii_letters, _LETTERS), str.maketrans(_LETTERS, ascii_letters)
_LEFT_ALONE = re.compile(r"(\{[^{}]*\}|`[^`]*`)")
_NO_WORDS = re.compile(r"`[^`]*`|<[@#:at][^<>]*>|https?://\S+|“[^”]*”")
_WORD = re.compile(r"[A-Za-z]{2,}")
_OWN_WORDS = re.compile(r"\(.*?\)|#.*")  # a specialty or a note
_SHOWN = {"content", "title", "description", "name", "value", "text", "label", "placeholder"}
_INTERACTION = "INTERACTION_CREATE"
_TERMS = {"traits", "pool", "trait", "clan", "kind", "discipline", "attribute", "surge", "mode"}
TRANSLATED = re.compile(f"[{_LETTERS}][{_LETTERS} ]*")


class _Translations(NullTranslations):
    def gettext(self, message):
        parts = _LEFT_ALONE.split(message)
        parts[::2] = [part.translate(_THERE) for part in parts[::2]]
        return "".join(parts)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)

    def pgettext(self, context, message):
        return self.gettext(message)


@cache
def _language(code, edition=""):
    return Language(_Translations(), edition)


def in_english(text):
    return text.translate(_BACK)


class Pseudo:
    """Makes the bot reply in the pseudo-language, and records the text that it sends."""

    def __init__(self, game, monkeypatch):
        self.game, self.said = game, []  # each the part that holds a text, its key, and the text
        self._checked = 0
        self.pass_on = router.dispatch
        monkeypatch.setattr(languages, "language", _language)
        monkeypatch.setattr(router, "dispatch", self._overhear)

    def _overhear(self, backend, method, path, **request):
        if request.get("json") and not path.startswith("/applications"):
            self.said += _texts(request["json"])
            request["json"] = json.loads(
                in_english(json.dumps(request["json"], ensure_ascii=False))
            )
        return self.pass_on(backend, method, path, **request)

    def untranslated(self):
        """Return each untyped word in Latin letters sent since the last call, with its line.

        The game's own words count as typed only where a user may name things, as in a note.
        """
        backend, found = self.game.env.backend, {}
        events = [payload for _, event, payload in backend.transcript if event == _INTERACTION]
        typed = [pair for event in events for pair in _typed(event, backend)]
        backend.transcript.clear()
        free = (
            " ".join(_OWN_WORDS.findall(text)) if key in _TERMS else text for key, text in typed
        )
        own = set(_WORD.findall(" ".join(free)))
        loose = set(_WORD.findall(" ".join(text for _, text in typed).lower())) - _games_words()
        for _, _, text in self.said[self._checked :]:
            for line in text.splitlines():
                for word in _WORD.findall(_NO_WORDS.sub("", line.replace("\\", ""))):
                    if not (word in own or word.lower() in loose):
                        found.setdefault(word, in_english(line))
        self._checked = len(self.said)
        return found


@cache
def _games_words():
    return set(_WORD.findall(" ".join(column("name").values()).lower()))


def _typed(part, backend):
    """Yield the name and text of each option or blank, and user, role and file names."""
    if isinstance(part, list):
        for each in part:
            yield from _typed(each, backend)
    elif isinstance(part, dict):
        if isinstance(part.get("value"), str):
            yield part.get("name") or part["custom_id"], part["value"]
        if "username" in part or "permissions" in part:
            yield "name", part.get("username") or part.get("name") or ""
        if "filename" in part:
            yield "file", backend.cdn.get(part["url"]).decode(errors="replace")
        for key, value in part.items():
            if key != "message":
                yield from _typed(value, backend)


def _texts(part):
    if isinstance(part, list):
        for each in part:
            yield from _texts(each)
    elif isinstance(part, dict):
        for key, value in part.items():
            is_id = key == "value" and "label" in part  # of a menu's option
            if not isinstance(value, str):
                yield from _texts(value)
            elif key in _SHOWN and not is_id:
                yield part, key, value
