"""Undoes what editors, word processors and hurried fingers do to a TOML file."""

import codecs
import re
import unicodedata
from typing import Final

STRING: Final = (
    r'"""(?:[^\\]|\\[\s\S])*?(?:"{3,5}|\\?\Z)'
    r"|'''[\s\S]*?(?:'{3,5}|\Z)"
    r'|"(?:[^"\\\n]|\\.)*"?'
    r"|'[^'\n]*'?"
)
"""Matches an unclosed string too, so that a scan never goes back over the text."""
COMMENT: Final = r"#.*"

_TYPOGRAPHY: Final = (
    dict.fromkeys([0x201C, 0x201D, 0x201E, 0x201F, 0xAB, 0xBB], '"')
    | dict.fromkeys([0x2018, 0x2019, 0x201A, 0x201B], "'")
    | dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
    | dict.fromkeys([0xFEFF, 0x200B, 0x200C, 0x200D, 0x200E, 0x200F, 0x2060, 0xAD, 0x1A], "")
)
_CODE_FENCE: Final = re.compile(r"^```\w*[ \t]*(?=\r?$)", re.MULTILINE)
_SLIPS: Final = re.compile(
    rf"{STRING}|{COMMENT}|(?P<gap>(?<=\w)[ \t]+(?=\w))|(?P<truth>\b(?i:true|false)\b)"
)


def decoded(data: bytes) -> str:
    """A file's text, in whichever encoding Notepad or a shell saved it."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def repaired(text: str) -> str:
    """Every line keeps its number."""
    text = unicodedata.normalize("NFKC", re.sub(r"\r+\n?", _line_ends, text))
    return _SLIPS.sub(_mend, unfenced(text.translate(_TYPOGRAPHY)))


def unfenced(text: str) -> str:
    """As it was before it was pasted into a chat."""
    return _CODE_FENCE.sub("", text)


def _line_ends(ends: re.Match[str]) -> str:
    return "\n" if ends[0].endswith("\n") else "\n" * len(ends[0])


def _mend(slip: re.Match[str]) -> str:
    if slip["gap"]:
        return "-"  # Between bare words, as in the key `Code of Laws`.
    return slip[0].lower() if slip["truth"] else slip[0]


def squashed(name: str) -> str:
    """What all the spellings of a name have in common."""
    return re.sub(r"[\s_-]+", "", name.lower())
