"""Lines that hold both a name and its ratings, cut so that each stands by itself."""

import re
from dataclasses import replace

from gloaming.exchange.imports.equipment import names_an_attack
from gloaming.exchange.imports.markup import BOLD, Line, split_list
from gloaming.exchange.imports.names import read_name
from gloaming.exchange.imports.sections import is_prose, is_title
from gloaming.exchange.imports.vocabulary import PROSE, Rated, Vocabulary
from gloaming.exchange.steps import Steps

_WHOLE = 5
"""Fewer Attributes than this after a word are one of a character's other forms: `Gauru: Strength 5, Dexterity 4`."""
_TRIM = " :,;|(-–—"
_AFTER_NAME = re.compile(r": | [-–—] |(?:(?<=[a-z]{4})|(?<=\)))\. (?=[A-Z])")
_CAPTION = re.compile(r"(?:\w+ )?(?:stats|statistics|attributes|traits|scores|form)", re.IGNORECASE)
_MINOR = re.compile(
    r"(?P<name>[^:]{1,80}?)(?::| [-–—]) "
    r"(?:(?:(?P<combat>combat )|dice )?pool:? |(?=[0-9]{1,2} dice))(?P<rest>[0-9].*)",
    re.IGNORECASE,
)
_ARMED = re.compile(
    r"(?P<name>[^:]{1,80}?)(?::| [-–—]) (?P<weapon>[^,:]{1,40}?) \(?(?P<pool>[0-9]{1,2}) dice\)?"
    r"(?P<rest>(?:[,;.] .*)?)\.?",
    re.IGNORECASE,
)
"""A foe with one attack: `Sniper: rifle 10 dice`."""
_AN_ATTACK = re.compile(r"\b(?:melee|ranged?|attacks?|combat|weapons?|primary|backup|close|if|when)\b", re.IGNORECASE)
_RANK = re.compile(r"(?:mini-?)?boss|foe|N?PC|enemy|villain|monster|leader|lieutenant", re.IGNORECASE)
COMPANY = re.compile(r"(?:the )?(?:player characters|N?PCs|party|foes|enemies|opposition|antagonists):?", re.IGNORECASE)
"""A title over several characters."""
PLACE = re.compile(
    r"(?:on|in|at|inside|outside|under|behind|upstairs|downstairs|encounter|scene|act|part|fight|round|wave|room"
    r"|location|session|reinforcements)\b",
    re.IGNORECASE,
)
"""How the title of a scene begins."""
_LOOKAHEAD = 3


def set_apart(words: Vocabulary, lines: list[Line]) -> Steps[list[Line]]:
    """The lines, with each name on one of its own and each row of Attributes at the start of one."""
    apart: list[Line] = []
    title: Line | None = None  # A name that has had no Attributes yet.
    for at, line in enumerate(lines):
        if at % 200 == 0:
            yield at / len(lines)
        if at and not line.opens and lines[at - 1].opens and COMPANY.fullmatch(lines[at - 1].text):
            line = replace(line, opens=True)
        if run := words.attribute_run(line.text):
            apart += _parted(words, line, run, title)
            title = None
        elif (minor := _MINOR.fullmatch(line.text)) and _is_minor_foe(words, line, minor):
            apart += (
                Line(line.number, minor["name"], line.level or BOLD, opens=True),
                Line(line.number, f"Combat pool {minor['rest']}"),
            )
        elif line.opens and (armed := _ARMED.fullmatch(line.text)) and _is_armed_foe(words, armed):
            pool = armed.expand(r"Combat pool \g<pool>, \g<weapon> (pool \g<pool>)\g<rest>")
            apart += Line(line.number, armed["name"], line.level or BOLD, opens=True), Line(line.number, pool)
        elif line.opens and (brief := _in_brief(words, line)):
            apart += brief
        else:
            apart += _above_attributes(words, line, lines[at + 1 : at + 1 + (_LOOKAHEAD if line.opens else 1)])
            if line.opens and _may_be_titled(words, line):
                title = line
    return apart


def _in_brief(words: Vocabulary, line: Line) -> list[Line]:
    """`Lookout: Wits 3, Dex 3, Firearms 2` has too few Attributes to make a row."""
    name, *rest = _AFTER_NAME.split(line.text, maxsplit=1)
    if not (rest and words.leads_with_dots(rest[0]) and _is_name(words, name)):
        return []
    attributes = (
        each for each in words.scan(rest[0]) if isinstance(each, Rated) and each.name.lower() in words.attributes
    )
    whole = len(list(attributes)) > 1 and words.has_skill(rest[0])
    return [Line(line.number, name, line.level or BOLD, opens=True), Line(line.number, rest[0])] if whole else []


def _may_be_titled(words: Vocabulary, line: Line) -> bool:
    name, _, about = line.text.partition(": ")
    name = about if _RANK.fullmatch(name) else line.text.removesuffix(":")
    return not (COMPANY.fullmatch(name) or PLACE.match(name)) and _is_name(words, name.partition(" (")[0])


def _above_attributes(words: Vocabulary, line: Line, below: list[Line]) -> list[Line]:
    """`Dock Thug:` and `Dock Thug: works the pier` look like labels, and `3x Dock Thug` like a wrapped rating."""
    name, colon, about = line.text.partition(":")
    about = about.strip()
    if line.opens and about and _RANK.fullmatch(name) and below and words.attribute_run(below[0].text):
        return [replace(line, text=f"{about} (PC)" if name.upper() == "PC" else about, level=line.level or BOLD)]
    numbered = name[:1].isdigit() and read_name(name).copies > 1
    marked = (not about or (line.opens and about[0].islower())) if colon else numbered
    if not (marked and _is_name(words, name) and any(words.attribute_run(each.text) for each in below)):
        return [line]
    return [replace(line, text=name, opens=True), *([Line(line.number, about, opens=True)] if about else [])]


def _is_minor_foe(words: Vocabulary, line: Line, found: re.Match[str]) -> bool:
    """`Sniper: combat pool 8` and `3 Gunmen: pool 5` are. `Bite: dice pool 9` and `Driving: 5 dice` are not."""
    name, armed = found["name"], line.opens and any(map(names_an_attack, split_list(found["rest"])[1:]))
    own = found["combat"] or read_name(name).copies > 1 or (armed and not names_an_attack(name))
    return _is_name(words, name) and bool(own)


def _is_armed_foe(words: Vocabulary, found: re.Match[str]) -> bool:
    """`Backup: knife 5 dice` is an attack of the character above."""
    name = found["name"]
    armed = names_an_attack(found["weapon"]) and not (names_an_attack(name) or _AN_ATTACK.search(name))
    return _is_name(words, name) and (armed or "health" in found["rest"].lower())


def _is_name(words: Vocabulary, text: str) -> bool:
    known = _CAPTION.fullmatch(text) or words.label.match(text) or words.has_trait(text) or words.is_cut_short(text)
    return is_title(text[:1].upper() + text[1:]) and not is_prose(text) and not known


def _parted(words: Vocabulary, line: Line, run: re.Match[str], title: Line | None) -> list[Line]:
    before, rest = line.text[: run.start()].rstrip(), line.text[run.start() :]
    if before.endswith("("):
        rest = run[0] + line.text[run.end() :].replace(")", ",", 1)
    lead = before.rstrip(_TRIM)
    if not lead or PROSE.fullmatch(lead) or (lead.lower().endswith("stats") and _CAPTION.fullmatch(lead)):
        return [replace(line, text=rest, opens=True)]
    stopped, lead = lead.endswith("."), lead.removesuffix(".")
    name, *about = _AFTER_NAME.split(lead, maxsplit=1)
    whole = words.count_attributes(run[0]) >= _WHOLE or words.has_skill(rest) or read_name(name).copies > 1
    named = _is_name(words, name)
    if title and not (words.label.match(line.text) or words.leads(line.text) or before.endswith(":")):
        unlike_a_name = not named or (lead[0].islower() and not line.opens)
        if (unlike_a_name and (stopped or whole)) or (stopped and (title.level or not line.opens)):
            return [Line(line.number, _described(lead)), Line(line.number, rest)]
    if not (whole and named):
        return [line]
    described = [Line(line.number, _described(each)) for each in about if not PROSE.fullmatch(each)]
    return [Line(line.number, name, line.level or BOLD, opens=True), *described, Line(line.number, rest)]


def _described(text: str) -> str:
    """A few words can be a concept. More are a sentence."""
    text = text[:1].upper() + text[1:]
    return f"{text}." if is_prose(text) or ". " in text else text
