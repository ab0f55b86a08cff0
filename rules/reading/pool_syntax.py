"""The shapes of the things in a pool, whatever they turn out to mean."""

import re

_FLAG = r"(?:blood\s*)?surge|hunger|wp|spec(?:ialty)?"
_VERSUS = r"vs|versus|diff(?:iculty)?|(?:v|at|against)(?=\.?\s*\d)"
_NO_BOTCH, _EXTRA_ACTION = r"no[\s-]*botch", r"extra\s+action"
_V20 = rf"""(?P<auto>\d+) \s* auto(?:matic)? (?:\s+success(?:es)?)?
          | split \s* (?P<split>\d+(?:\s*/\s*\d+)*)
          | (?P<no_botch>{_NO_BOTCH}) | {_EXTRA_ACTION}"""
_RESERVED = rf"{_FLAG}|{_VERSUS}|{_NO_BOTCH}|{_EXTRA_ACTION}|split(?=\s*\d)"
_WORD = rf"(?!(?:{_RESERVED})(?![^\W\d]))[^\W\d_][\w']*+"
_WORDS = rf"{_WORD}(?:(?:\s+|\s*-\s*){_WORD})*"

TOKEN = re.compile(
    rf"""\s*(?: ,?\s*(?:@|(?:{_VERSUS})\.?) [\s:=]* (?P<difficulty>\d+)
              | (?P<sign>[+-]?) \s*
                (?: (?P<v20>{_V20}) \b
                  | (?P<number>\d+) (?: \s*(?P<unit>d10|dice|d)\b )?
                  | (?P<flag>{_FLAG}) (?![^\W\d])
                  | (?P<name>{_WORDS})
                    (?: \s*\.\s*(?P<dotted>{_WORDS}) | \s*\((?P<bracketed>[^()]*)\) )? ))""",
    re.VERBOSE | re.IGNORECASE,
)
NAME = re.compile(_WORDS, re.IGNORECASE)
ANOTHER_NAME = re.compile(rf"[\s+]*{_WORD}", re.IGNORECASE)
END_OF_NAME = re.compile(rf"[-+#@]|(?<!\d)\d|\b(?:{_VERSUS})(?![^\W\d])|$", re.IGNORECASE)
COUNT = re.compile(r"[\s:=]*\d")
NOTE = re.compile("[#＃]")
AT_SIGN = re.compile("[^#＃]*[@＠]")
LAST_TERM = re.compile(r"(?P<done>.*[+-]\s*|)(?P<term>[^+\-@#\d]*)")
LAST_COUNT = re.compile(
    r"(?P<done>[^#]*\+\s*\d{1,2})\s*a(?:u(?:to?)?)?\s*", re.IGNORECASE
)  # `+ 2 au`
