"""Lines put back together as labelled sections, wherever they were wrapped."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from gloaming.exchange.imports.markup import DOTS, Line, counted, split_list
from gloaming.exchange.imports.vocabulary import CARRIES, PROSE, Vocabulary, rated
from gloaming.rules.likeness import everyday_names, singulars

RATED = ("attributes", "skills", "traits")
LISTS = ("merits", "powers", "gear", "weapons", "specialties", "tags", "aside", "about_flaws")
SMALL_WORDS = {"a", "an", "and", "de", "der", "for", "from", "in", "la", "of", "on", "or", "the", "to", "van", "von"}
_JOINING = SMALL_WORDS | {"with"}
_PRONOUNS = {"He", "She", "They", "It", "His", "Her", "Their", "Its", "This", "These", "When", "If", "I", "We", "You"}
_CLAUSE = re.compile(r" (?:he|she|they|is|are|was|were|has|will) ")
_OTHER_LABEL = re.compile(r"[A-Z][\w'’ /&-]{1,40}:(?= |$)")
_POWERS_HEADING = re.compile(r".* Powers")
_ENDS_IN_DAMAGE = re.compile(r"[0-9] ?\(?[BLAN]\)?$")
_REMARK = re.compile(
    r"(?:[Nn]ever|[Aa]lways|[Ww]on['’]t|[Ww]ill|[Cc]an(?:not|['’]t)?|[Ww]eak|[Vv]ulnerable|[Ii]mmune|[Aa]fraid"
    r"|[Hh]ates|[Ff]ears|[Ll]oves|[Ww]ants|[Rr]uns|[Ff]lees?|[Ff]ights|[Kk]nows|[Oo]wes) [a-z]"
)
"""How a note on someone's ways begins."""
_HOW_MANY = re.compile(r"^[0-9]{1,2} ")
_GRENADE = re.compile(r"\bgrenades?$", re.IGNORECASE)
_ENDS_RATED = re.compile(rf"[0-9{DOTS}○\])]$")


@dataclass
class Section:
    kind: str
    """A label's kind; or `prose`, `heading`, `table`, or `other` for a label that means nothing to the game."""
    label: str
    lines: list[Line]
    loose: set[int] = field(default_factory=set)
    """The numbers of the lines that were taken for want of a reason not to. One may be the next character's name."""
    depth: int = 0
    """Brackets left open."""
    by_line: bool = False
    """It is a list with an item on each line."""

    @property
    def text(self) -> str:
        parts, depth = [], 0
        for before, line in pairwise(self.lines):
            depth += before.text.count("(") - before.text.count(")")
            ended = self.kind in LISTS and line.number in self.loose and (self.by_line or _ends_an_item(before.text))
            ended = ended or (self.kind in RATED and not depth and line.text[0].isupper() and _ends_in_a_thing(before))
            parts += [before.text, ", " if line.bullet or ended else " "]
        return "".join([*parts, self.lines[-1].text]).strip(" ,")

    def add(self, line: Line) -> None:
        self.lines.append(line)
        self.depth += sum(map(line.text.count, "([")) - sum(map(line.text.count, ")]"))


def _ends_an_item(text: str) -> bool:
    return bool(_ENDS_RATED.search(text) or _ENDS_IN_DAMAGE.search(text))


def _ends_in_a_thing(line: Line) -> bool:
    """As `Brawl 2, cuffs` does, and the first half of a wrapped `Blood Potency` does not."""
    last = line.text.rpartition(" ")[2]
    return last.isalpha() and last.islower() and last not in _JOINING


def is_title(text: str) -> bool:
    """Whether a line could be a name."""
    if len(text) > 80 or ":" in text or text[-1:] in ",;!?" or text[:1].islower() or PROSE.match(text):
        return False
    words = text.split()
    abbreviated = bool(words) and words[-1][0].isupper() and (len(words[-1]) <= 3 or words[-1].count(".") > 1)
    return any(map(str.isalpha, text)) and len(words) <= 9 and (not text.endswith(".") or abbreviated)


def is_prose(text: str) -> bool:
    words = re.split(r"[,;([]", text, maxsplit=1)[0].split()
    if not words or not text[0].isupper():
        return text[:1] in '"“'
    ordinary = sum(word[0].islower() and word not in _JOINING for word in words)
    sentence = text.rstrip('"”')[-1] in ".!?"
    if sentence and _CLAUSE.search(text.partition("(")[0]):
        return True
    return (len(words) > 1 and words[0] in _PRONOUNS) or ordinary >= (1 if sentence else 3)


def sections(words: Vocabulary, lines: list[Line], tables: Container[int]) -> Iterator[Section]:
    """`tables` holds the numbers of the lines that stand for a table."""
    last: Section | None = None
    for whole in _mend_labels(words, lines):
        for line in [whole] if whole.number in tables else _pieces(words, whole):
            kind, label, rest = ("table", "", line.text) if line.number in tables else _opening(words, line)
            if last and _continues(words, last, line, kind, label):
                last.add(line)
                continue
            if last:
                yield last
            last = Section(kind, label, [])
            last.add(replace(line, text=rest) if label else line)
    if last:
        yield last


def _mend_labels(words: Vocabulary, lines: list[Line]) -> list[Line]:
    """Move the first words of a label that was wrapped down to the rest of it."""
    for above, line in pairwise(lines):
        if line.opens or ":" not in line.text[:30]:
            continue
        for count in (2, 1):
            tail = " ".join(above.text.split(" ")[-count:])
            found = words.label.match(f"{tail} {line.text}") if tail else None
            if found and found.end() > len(tail) + 1:
                above.text, line.text = above.text.removesuffix(tail).rstrip(), f"{tail} {line.text}"
                line.opens = above.opens and not above.text
                break
    return [line for line in lines if line.text]


def _pieces(words: Vocabulary, line: Line) -> list[Line]:
    """A line cut before each label in it."""
    if line.level or ":" not in line.text:
        return [line]
    text, cuts = line.text, [0]
    for found in words.label_within.finditer(text):
        before = text[cuts[-1] : found.start()]
        if not before or len(before) > 2000 or before.count("(") > before.count(")"):
            continue
        if found.lastgroup is None and _is_compound(before):
            continue
        if found.lastgroup == "attributes" or not (is_prose(before) and before.split()[-1].isalpha()):
            cuts.append(found.start())
    first, *rest = (
        text[start:end].strip(" |").removesuffix(" /") for start, end in zip(cuts, [*cuts[1:], None], strict=True)
    )
    return [each for each in (replace(line, text=first), *(Line(line.number, each) for each in rest)) if each.text]


def _is_compound(before: str) -> bool:
    """Whether a trait's name is only the end of a longer label."""
    return before.split()[-1] in ("Blood", "Max", "Maximum", "Current", "Acting")


def _opening(words: Vocabulary, line: Line) -> tuple[str, str, str]:
    """The kind of section that a line would start, its label, and the rest of it."""
    text = line.text
    if (found := words.label.match(text)) and (found[0][-1] in ":-–—" or text[0].isupper()):
        return found.lastgroup or "", found[0].rstrip(": -–—"), text[found.end() :].strip()
    if line.level:
        return ("powers", text, "") if _POWERS_HEADING.fullmatch(text) else ("heading", "", text)
    if words.leads(text) or (text.endswith(":") and words.is_cut_short(text)):
        return "traits", "", text
    if not PROSE.match(text) and (found := _OTHER_LABEL.match(text)) and found[0].count(" ") < 4:
        return "other", found[0][:-1], text[found.end() :].strip()
    return "prose", "", text


def _continues(words: Vocabulary, section: Section, line: Line, kind: str, label: str) -> bool:
    above, text = section.lines[-1].text, line.text
    if section.kind in ("prose", "heading", "table") or kind in ("heading", "table") or PROSE.match(text):
        return False
    empty = len(section.lines) == 1 and not above
    listed = line.bullet and section.kind in LISTS and not section.lines[0].text
    unrated = section.kind == "merits" and not line.opens and not _ENDS_RATED.search(above.rstrip("."))
    if label and not (":" not in text and not line.opens and (section.depth > 0 or above.endswith(","))):
        # A merit such as `Fighting Style: Boxing 2` looks like a label.
        more = empty or listed or above.endswith(",") or (unrated and not is_prose(text))
        armed = listed and section.kind in ("weapons", "gear")
        return kind == "other" and (armed or (section.kind == "merits" and more))
    if line.opens and not (empty or listed):
        return False
    if section.kind in RATED:
        if kind == "traits" and line.afresh and not section.depth and words.is_thing(above.rpartition(", ")[2]):
            return False
        if kind == "traits" and ":" in text[:15] and not section.depth and _ends_in_remark(above):
            return False
        if kind == "prose" and not section.depth and _ENDS_RATED.search(above) and _starts_with_an_attack(text):
            return False
        return (kind == "traits" and not line.opens) or _continues_ratings(words, section, text, empty)
    if kind == "traits":
        # The `Stamina 2` of a wrapped `Iron Stamina 2` is no Attribute.
        more = empty or listed or _is_open(section) or (unrated and words.leads_with_dots(text))
        return section.kind in LISTS and ":" not in text[:15] and more
    if empty:
        return not (line.opens and is_prose(text))
    if _is_open(section) or listed:
        return True
    if not (line.bullet or text[0].isalpha() or text[0] in '"“' or (line.afresh and _starts_with_gear(words, text))):
        return True
    if above.endswith(".") or is_prose(text) or (section.kind == "other" and _ENDS_IN_DAMAGE.search(above)):
        return False
    if section.kind in LISTS and CARRIES.match(text) and (line.afresh or text[0].isupper()) and text[:5] != "Pack ":
        return False
    if section.kind in LISTS and line.afresh and _REMARK.match(text):
        return False
    if section.kind in LISTS and _follows_a_whole_item(words, section, line):
        # Under a label that stands alone, each item may have a line.
        section.by_line = not (section.lines[0].text or line.bullet)
        return section.by_line and _take_loosely(section, line)
    if text[0].islower():
        return True
    if section.kind not in LISTS or line.bullet:
        return False
    if section.kind == "merits" and _ENDS_RATED.search(above) and not any(map(rated, split_list(text))):
        # Its rating may be on the line after; `blocks` takes the line back if it is a name.
        return is_title(text) and _take_loosely(section, line)
    return _take_loosely(section, line)


def _follows_a_whole_item(words: Vocabulary, section: Section, line: Line) -> bool:
    """`Knife` then `runs if hurt` are two things. `Rifle` then `with a scope`, and `Light` then `Revolver`, are one."""
    last, first = section.lines[-1].text.rpartition(",")[2].strip(), line.text.partition(",")[0]
    word = first.partition(" ")[0]
    if word in _JOINING or words.is_thing(f"{last} {word}"):
        return False
    if not line.afresh:
        return last.islower() and word.istitle() and _starts_with_gear(words, line.text)
    whole = (
        words.is_thing(last)
        or everyday_names(last)
        or (word.islower() and _ENDS_IN_DAMAGE.search(last) and _ENDS_IN_DAMAGE.search(first))
    )
    return section.by_line or bool(whole) or _starts_with_gear(words, line.text)


def _starts_with_gear(words: Vocabulary, text: str) -> bool:
    """One word by itself could be the end of a wrapped name."""
    first = text.partition(",")[0]
    name = counted(_HOW_MANY.sub("", first))[0]
    known = any(map(words.is_thing, singulars(name))) or everyday_names(name) or _GRENADE.search(name)
    return bool(known) and " " in first


def _starts_with_an_attack(text: str) -> bool:
    return text[0].isalpha() and bool(_ENDS_IN_DAMAGE.search(text.partition(",")[0]))


def _ends_in_remark(text: str) -> bool:
    """As `Initiative: 6 with Fast Reflexes` does, and the first half of a wrapped `Blood Potency` does not."""
    return " with " in text and text[-1].isalpha() and not _is_compound(text)


def _take_loosely(section: Section, line: Line) -> bool:
    section.loose.add(line.number)
    return True


def _is_open(section: Section) -> bool:
    above = section.lines[-1].text
    return section.depth > 0 or above.endswith((",", ":", "/", "-")) or above.rpartition(" ")[2] in _JOINING


def _continues_ratings(words: Vocabulary, section: Section, text: str, empty: bool) -> bool:
    if section.depth > 0 and ":" not in text:
        return True
    if text[0].isdigit() or text[0] in f"([,;:/{DOTS}" or words.is_cut_short(text):
        return True
    tail = section.lines[-1].text.rpartition(" ")[2]
    if words.is_cut_short(f"{tail} {text}") or (tail.isalpha() and words.leads(f"{tail} {text}")):
        return True
    items = split_list(text)
    listed = empty or section.lines[-1].text.endswith(",") or len(items) > 1 or words.has_trait(text)
    return listed and bool(items) and not is_prose(text) and (words.has_trait(text) or bool(rated(items[0])))
