"""What a name says besides itself: a count, a concept, a player."""

import re
from typing import NamedTuple

from gloaming.exchange.imports.equipment import NUMBERS
from gloaming.exchange.imports.markup import counted, split_list
from gloaming.exchange.imports.sections import SMALL_WORDS
from gloaming.rules.character import Role

_NUMBERED = re.compile(r"^#?[0-9]{1,3}[.)] ")
_INITIALS = re.compile(
    r"(?!MRS|DR$|MR$|MS$|SGT|LT$)[B-DF-HJ-NP-TVWXZ]{2,4}|I{2,3}|[XV]I{1,3}|I[VX]|SWAT|FBI|CIA|DEA|ATF"
)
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
_FROM_ONE = re.compile(r"(?<=s) #?1[-–]([2-9]|1[0-9])\b")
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
