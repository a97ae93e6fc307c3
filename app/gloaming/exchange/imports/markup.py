"""Lines of pasted text, without the markup of the wiki, forum or PDF that they came from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from gloaming.exchange.steps import Steps

BOLD = 7
"""The heading level of a line that is only set in bold."""
DOTS = "•●⬤∙·◉■"

_STAND_INS = str.maketrans(
    dict.fromkeys("\u00a0\u2007\u2009\u202f", " ")
    | dict.fromkeys("\u200b\ufeff\u00ad", "")
    | dict(zip("０１２３４５６７８９．，＋－", "0123456789.,+-", strict=True))
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "：": ":", "−": "-"}
)
_HEADING = re.compile(r"(#{1,6}|={2,6}|\+{1,4}(?= ))\s*(?=[^\s#=])")
_BULLET = re.compile(
    rf"(?:[-*+–◦▪{DOTS}]|\d{{1,3}}[.)])\s+(?=[^\W\d]|[*_'\[“\"])|[-*+–]\s+(?=\.?[0-9]{{1,3}}(?:x|mm)? [^\W\d])"
)
_RULE = re.compile(r"([-=_*~`])(?: ?\1){2,}\w*")
_DIVIDER = re.compile(r"([-~–—])\1+ ?([^\W_][^:]{0,78}?) ?\1{2,}")
"""A title between dashes."""
_MARKED = re.compile(r"[*_`\[\\]|''")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|'{2,5}|`)(?=[^\s*_,;])(.{0,300}?[^\s*])\1")
_LOOSE_BOLD = re.compile(r"^\*{2,3} +([^*]{1,80}?) *\*{2,3}")
_LINK = re.compile(r"\[([^][]{1,200})\]\((?:https?:|[./#])[^()\s]{0,500}\)|\[\[(?:[^][|]{0,200}\|)?([^][|]{1,200})\]\]")
_FORUM = re.compile(r"\[/?(?:b|i|u|list|\*|code|quote|spoiler|size|color|url)(?:=[^][]{0,200})?\]", re.IGNORECASE)
_ESCAPE = re.compile(r"\\([][*_|#+.()-]|$)")
_CELL = re.compile(r" ?\|[| ]*")
_TABLE_FRAME = re.compile(r"\{\||\|\}|\|-(?: [a-z]+=.*)?$|! ?(?:Mental|Physical|Social)\b[^0-9]*$")
_RATING_CELL = re.compile(rf"\|(?= {{0,40}}[0-9{DOTS}])")
_NUMBERED = re.compile(r"([0-9]{1,3})[.)] ")
_COUNTED = re.compile(r"([0-9]{1,3}) ?[x×] (\D.*)|(.+?) (?:[(\[]?[x×] ?([0-9]{1,3})|[(\[]([0-9]{1,3}) ?[x×])[)\]]?")
_WIDTHS = (30, 80)
"""The narrowest and the widest that text is taken to be wrapped at."""
_FULL = 0.8
"""Letters differ in width, so a printed line may be full with this share of the longest one's."""
_BROKEN_WORD = re.compile(r"[a-z][-\u00ad]$")


@dataclass
class Line:
    number: int
    text: str
    level: int = 0
    """Of its heading, or 0."""
    bullet: bool = False
    opens: bool = False
    """It starts a paragraph."""
    afresh: bool = False
    """Its first word would have fitted on the line above, so no wrapping put it here."""


def tidy(text: str) -> str:
    return " ".join((text if text.isascii() else text.translate(_STAND_INS)).split())


def plain(text: str) -> str:
    if _MARKED.search(text):
        text = _LINK.sub(lambda link: link[1] or link[2], _FORUM.sub("", text))
        text = _ESCAPE.sub(r"\1", _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text)))
    return tidy(text).replace(" -- ", " - ")


def clean(numbered: list[tuple[int, str]]) -> Steps[list[Line]]:
    """The lines that say something. A word that was broken over two lines is whole again."""
    lines: list[Line] = []
    opens, broken, place, unwrapped = True, False, 0, set(_unwrapped(numbered))
    for done, (number, raw) in enumerate(numbered):
        if done % 200 == 0:
            yield done / len(numbered)
        raw = raw.strip().lstrip("> ")
        if _RULE.fullmatch(raw):
            if lines and not opens and lines[-1].opens and raw[0] in "=-" and ":" not in lines[-1].text:
                lines[-1].level = 1 if raw[0] == "=" else 2
            raw = ""
        if _TABLE_FRAME.match(raw):
            continue
        if raw.startswith("|"):
            # A wiki's table of traits reads as a list of them.
            raw = "* " + cells if (cells := _CELL.sub(", ", _RATING_CELL.sub(" ", raw.strip("| ")))) else ""
        listed = _NUMBERED.match(raw)
        in_turn = bool(listed and place and int(listed[1]) == place + 1)
        line = _line(number, raw, opens, opens or in_turn or lines[-1].bullet if lines else True)
        line.afresh = number in unwrapped
        place = int(listed[1]) if listed and line.bullet else place
        if broken and line.text[:1].islower():
            rest, _, line.text = line.text.partition(" ")
            lines[-1].text = lines[-1].text.removesuffix("-") + rest
        if line.text:
            lines.append(line)
        opens, broken = not raw or bool(line.level), bool(line.text and _BROKEN_WORD.search(raw[-2:]))
    return lines


def _unwrapped(numbered: list[tuple[int, str]]) -> Iterator[int]:
    for _, run in groupby(numbered, key=lambda each: not each[1].strip()):
        paragraph = [(number, raw.strip()) for number, raw in run]
        width = min(max(_WIDTHS[0], *(len(raw) for _, raw in paragraph)), _WIDTHS[1])
        for (_, above), (number, raw) in pairwise(paragraph):
            if len(above) + len(raw.partition(" ")[0]) < _FULL * width:
                yield number


def _line(number: int, raw: str, opens: bool, may_count: bool) -> Line:
    """`may_count` is off where a leading `1.` is more likely a rating that was wrapped."""
    if heading := _HEADING.match(raw):
        return Line(number, plain(raw[heading.end() :].rstrip("#= ")), len(heading[1]), opens=True)
    if raw[-1:] in "-~–—" and opens and (divider := _DIVIDER.fullmatch(raw)):
        return Line(number, plain(divider[2]), 2, opens=True)
    raw = _LOOSE_BOLD.sub(r"**\1**", raw)
    bullet = _BULLET.match(raw) if may_count or not raw[:1].isdigit() else None
    if bullet:
        raw = raw[bullet.end() :]
    text = plain(raw)
    bold = raw in (f"**{text}**", f"__{text}__", f"'''{text}'''", f"[b]{text}[/b]") and ":" not in text
    return Line(number, text, BOLD if bold and text else 0, bool(bullet), opens)


def counted(text: str) -> tuple[str, int]:
    """`Thug (x3)`, `Thug x3` and `3x Thug` are 3 of Thug."""
    found = _COUNTED.fullmatch(text)
    return (found[2] or found[3], int(found[1] or found[4] or found[5])) if found else (text, 1)


def quoted(text: str, most: int = 60) -> str:
    text = " ".join(text.split())
    return f"“{text if len(text) <= most else text[: most - 1] + '…'}”"


def split_list(text: str, separators: str = ",;") -> list[str]:
    """The items of a list. A separator inside brackets does not count."""
    items, depth, start = [], 0, 0
    for mark in re.finditer(rf"[][(){separators}]", text):
        if mark[0] in "([":
            depth += 1
        elif mark[0] in ")]":
            depth = max(0, depth - 1)
        elif not depth:
            items.append(text[start : mark.start()])
            start = mark.end()
    return [item for each in (*items, text[start:]) if (item := " ".join(each.split()))]
