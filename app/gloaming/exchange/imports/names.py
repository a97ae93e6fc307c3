"""A character's name as notes and forum posts give it: on the Attributes' line, with a count, with a concept."""

import re
from dataclasses import replace
from typing import NamedTuple

from gloaming.exchange.imports.equipment import NUMBERS, names_an_attack
from gloaming.exchange.imports.markup import BOLD, Line, counted, split_list
from gloaming.exchange.imports.sections import SMALL_WORDS, is_prose, is_title
from gloaming.exchange.imports.vocabulary import PROSE, Rated, Vocabulary
from gloaming.exchange.steps import Steps
from gloaming.rules.character import Role

_WHOLE = 5
"""Fewer Attributes than this after a word are one of a character's other forms: `Gauru: Strength 5, Dexterity 4`."""
_TRIM = " :,;|(-–—"
_AFTER_NAME = re.compile(r": | [-–—] |(?:(?<=[a-z]{4})|(?<=\)))\. (?=[A-Z])")
_NUMBERED = re.compile(r"^#?[0-9]{1,3}[.)] ")
_CAPTION = re.compile(r"(?:\w+ )?(?:stats|statistics|attributes|traits|scores|form)", re.IGNORECASE)
_INITIALS = re.compile(
    r"(?!MRS|DR$|MR$|MS$|SGT|LT$)[B-DF-HJ-NP-TVWXZ]{2,4}|I{2,3}|[XV]I{1,3}|I[VX]|SWAT|FBI|CIA|DEA|ATF"
)
_MINOR = re.compile(
    r"(?P<name>[^:]{1,80}?)(?::| [-–—]) "
    r"(?:(?:(?P<combat>combat )|dice )?pool:? |(?=[0-9]{1,2} dice))(?P<rest>[0-9].*)",
    re.IGNORECASE,
)
_ARMED = re.compile(
    r"(?P<name>[^:]{1,80}?)(?::| [-–—]) (?P<weapon>[^,:]{1,40}?) \(?(?P<pool>[0-9]{1,2}) dice\)?"
    r"(?P<rest>,.*\bhealth\b.*)",
    re.IGNORECASE,
)
"""A foe with one attack and their own Health: `Sniper: rifle 10 dice, Health 7`."""
_SPELLED = re.compile(r"^(?i:two|three|four|five|six)(?= (?:[a-z]+ )?[a-z]+(?:s|men)\b)")
"""`Two cops` are a group, and `Two Guns` is a name."""
_LISTED = re.compile(r" \(([^()]{1,80}[,;] [^()]{1,80})\)")
_HOW_MANY = re.compile(r"[x×] ?([0-9]{1,2})|([0-9]{1,2})(?: ?[x×]| of them)|([2-6])", re.IGNORECASE)
_OF_THEM = re.compile(
    r"(?:, | \(| [-–—] )(?:([0-9]{1,2}) of the(?:m|se)|(?:(?:pack|group|gang|squad) of|there are) ([0-9]{1,2}))\)?",
    re.IGNORECASE,
)
_SQUARE = re.compile(r" \[([^\W\d][^][]{1,60})\]")
_NPC = re.compile(r" \(NPC\)|(?<=\()NPC[,;] ", re.IGNORECASE)
_PLAYED_FIRST = re.compile(r"\((PC|played by [^(),;]{1,60})[,;] (?!played by|player:)([^()]{1,80})\)", re.IGNORECASE)
_RANK = re.compile(r"(?:mini-?)?boss|foe|N?PC|enemy|villain|monster|leader|lieutenant", re.IGNORECASE)
_COMPANY = re.compile(
    r"(?:the )?(?:player characters|N?PCs|party|foes|enemies|opposition|antagonists):?", re.IGNORECASE
)
"""A title over several characters."""
PLACE = re.compile(
    r"(?:on|in|at|inside|outside|under|behind|upstairs|downstairs|encounter|scene|act|part|fight|round|wave|room"
    r"|location|session|reinforcements)\b",
    re.IGNORECASE,
)
"""How the title of a scene begins."""
_FROM_ONE = re.compile(r"(?<=s) #?1[-–]([2-9]|1[0-9])\b")
_LOOKAHEAD = 3
_EPITHET = re.compile(r"([^(),]+?(?: ?\([^()]*\))?)(?:, | [-–—/|] |—)((?i:the|an?) .+|(?:\S+ ){0,3}[a-z].*)")
_CALLING = re.compile(
    r"(\S+ [^(),]+?(?: ?\([^()]*\))?)(?: [-–—] |—|(?:, (?![JS]r\b|Esq\b|[A-Z.]+$|Ph\.?D)))([^\W\d].+)"
)
"""An epithet with capitals, as in `Silas Crowe - Smuggler King`."""
CLANS = re.compile(r"(?:Nosferatu|Daeva|Strigoi|Ventrue|Gangrel|Mekhet)\b", re.IGNORECASE)
"""Kinds of vampire."""
_ASIDE = re.compile(
    r"(\S+ [^(),]+|[^(),\s]+(?= \([^()]* ))"
    rf" \(((?:[^\s()]+ ){{0,3}}[a-z][a-z][^()]*|{CLANS.pattern}[^()]*)\)"
)
"""One word after one word is a kind, as in `Wolf (dire)`."""
_NAMELESS = re.compile(r" ?(?:[(\[]|, | [-–—] )(?:extra|minion|mook|template)s?(?:[)\]]|$)", re.IGNORECASE)
_PLAYED = re.compile(
    r" ?(?:\(|, | [-–—] )(?:(?:PC|player character)(?:[,:;] | [-–—] )?)?"
    r"(?:(?:played by|player:) ([^()]{1,60}?)|(?<=PC)|(?<=character))(?:\)|$|(?= [-–—] [^()]*$))",
    re.IGNORECASE,
)
_GROUP = re.compile(r"([0-9]{1,2}) (\D+)|(\D+?) ?[(\[]([0-6])[)\]]")
"""A higher number in brackets may be an age: `James (9)`."""
_QUALIFIER = re.compile(r"(?= (?:of|in|with|from|on) | ?\()", re.IGNORECASE)
_ENDS_IN_IE = (
    r"(?:zomb|junk|rook|book|road|town|hood|yupp|hipp|group|pix|nix|selk|faer|brown|kelp|tech|newb|comm|carn|cabb"
    r"|badd|drugg|hom|valkyr|gen|mount|coll|magp|ghoul|beast|tough|goon|mean|crust|boog)ie"
)
_SINGULARS = (
    (r"(?<=[Mm])en", "an"),
    (r"(?<=[Cc]hild)ren", ""),
    (r"(?:(?<=l)|(?<=ie))ves", "f"),
    (rf"(?i)({_ENDS_IN_IE})s", r"\1"),
    (r"ies", "y"),
    (r"(?:(?<=ch|sh|ss)|(?<=x))es", ""),
    (r"(?<=[^\Wisu])s", ""),
)


class Heading(NamedTuple):
    name: str
    copies: int
    concept: str
    role: Role
    player: str


def read_name(text: str, *, variant: bool = False) -> Heading:
    """Such as `2 Dock Thugs, the hired help`. A `variant` needs its ending to tell it from another."""
    text = _SPELLED.sub(lambda found: str(NUMBERS[found[0].lower()]), text)
    text = _LISTED.sub(_count_first, _NPC.sub("", _SQUARE.sub(r" (\1)", text)))
    text = _OF_THEM.sub(r" x\1\2", text)
    text = _PLAYED_FIRST.sub(r"(\1) - \2", _FROM_ONE.sub(r" x\1", text))
    played = [each[1] for each in _PLAYED.finditer(text)]
    bare, nameless = _NAMELESS.subn("", _PLAYED.sub("", text))
    name, count = counted(_NUMBERED.sub("", bare).rstrip(" :,|-–—") or text)
    found = _EPITHET.fullmatch(name) or (None if variant else _ASIDE.fullmatch(name) or _CALLING.fullmatch(name))
    # `Wolf, dire` is all name.
    name, concept = found.groups() if found and (played or name.count(" ") > 1 or "—" in name) else (name, "")
    if count == 1:
        name, count = _group(name) or counted(name)
    if count > 1:
        name = _singular(name) or name
    role: Role = "player" if played else "template" if nameless or count > 1 else "foe"
    return Heading(_ordinary_capitals(name), count, concept, role, next(filter(None, played), ""))


def _count_first(bracket: re.Match[str]) -> str:
    """` (smuggler, x3)` as ` x3 - smuggler`. A bare number counts only a plural: `Timmy (6, orphan)` is an age."""
    name, parts = bracket.string[: bracket.start()], split_list(bracket[1])
    plural = _singular(name) and not name.lower().startswith("the ")
    for part in parts:
        if (found := _HOW_MANY.fullmatch(part)) and (plural or not found[3]):
            return f" x{found[found.lastindex or 0]} - {', '.join(each for each in parts if each != part)}"
    return bracket[0]


def _ordinary_capitals(name: str) -> str:
    """`THE MAN IN GREY` as `The Man in Grey`. Initials and numerals stay."""

    def ordinary(word: re.Match[str]) -> str:
        if _INITIALS.fullmatch(word[0]):
            return word[0]
        small = word.start() and word[0].lower() in SMALL_WORDS and word.end() < len(name)
        return word[0].lower() if small or (word[0] == "S" and name[word.start() - 1] in "'’") else word[0].title()

    if name.islower():
        return name[0].upper() + name[1:]
    return re.sub(r"[^\W\d_]+", ordinary, name) if name.isupper() else name


def _group(text: str) -> tuple[str, int] | None:
    """`2 Dock Thugs` and `Cultists (4)`. Only the plural says that the number is a count."""
    found = _GROUP.fullmatch(text)
    if found is None or (count := int(found[1] or found[4])) < 2:
        return None
    name = found[2] or found[3]
    return (name, count) if _singular(name) else None


def _singular(name: str) -> str:
    """Empty if it is no plural."""
    head, *rest = _QUALIFIER.split(name, maxsplit=1)
    for plural, singular in _SINGULARS:
        one, changed = re.subn(f"{plural}$", singular, head.lower() if head.isupper() else head)
        if changed:
            return "".join((one.upper() if head.isupper() else one, *rest))
    return ""


def set_apart(words: Vocabulary, lines: list[Line]) -> Steps[list[Line]]:
    """The lines, with each name on one of its own and each row of Attributes at the start of one."""
    apart: list[Line] = []
    title: Line | None = None  # A name that has had no Attributes yet.
    for at, line in enumerate(lines):
        if at % 200 == 0:
            yield at / len(lines)
        if at and not line.opens and lines[at - 1].opens and _COMPANY.fullmatch(lines[at - 1].text):
            line = replace(line, opens=True)
        if run := words.attribute_run(line.text):
            apart += _parted(words, line, run, title)
            title = None
        elif (minor := _MINOR.fullmatch(line.text)) and _is_minor_foe(words, line, minor):
            apart += (
                Line(line.number, minor["name"], line.level or BOLD, opens=True),
                Line(line.number, f"Combat pool {minor['rest']}"),
            )
        elif line.opens and (armed := _ARMED.fullmatch(line.text)) and _is_name(words, armed["name"]):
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
    return not (_COMPANY.fullmatch(name) or PLACE.match(name)) and _is_name(words, name.partition(" (")[0])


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
