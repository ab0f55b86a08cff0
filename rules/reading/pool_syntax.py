"""The shapes of the things in a pool, whatever they turn out to mean."""

import re

_FLAG = r"(?:blood\s*)?surge|hunger|wp|spec(?:ialty)?"
_VERSUS = r"vs|versus|diff(?:iculty)?|(?:v|at|against)(?=\.?\s*\d)"
_WORD = rf"(?!(?:{_FLAG}|{_VERSUS})(?![^\W\d]))[^\W\d_][\w']*+"
_WORDS = rf"{_WORD}(?:(?:\s+|\s*-\s*){_WORD})*"

TOKEN = re.compile(
    rf"""\s*(?: ,?\s*(?:@|(?:{_VERSUS})\.?) [\s:=]* (?P<difficulty>\d+)
              | (?P<sign>[+-]?) \s*
                (?: (?P<number>\d+) (?: \s*(?P<unit>d10|dice|d)\b )?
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
