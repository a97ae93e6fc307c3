"""Where each character's stat block begins and ends, and what it is called."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import takewhile

from gloaming.exchange.imports.markup import BOLD, Line
from gloaming.exchange.imports.names import read_name
from gloaming.exchange.imports.parting import PLACE
from gloaming.exchange.imports.sections import RATED, SMALL_WORDS, Section, is_prose, is_title
from gloaming.exchange.imports.vocabulary import PROSE, Rated, Vocabulary
from gloaming.exchange.steps import Steps
from gloaming.rules.values import fold

_WRITE_UP = re.compile(r"(?:Quote|Background|Description|Abilities):")
_POOL = re.compile(
    r"(?:(?:combat|dice|attack|standard) ){0,2}pool:? ([0-9]{1,2})(?: dice)?(?:\.|[,;.] (.+))?", re.IGNORECASE
)
_OWN_POOL = re.compile(r"(?:combat|standard) (?:dice )?pool|\bhealth\b", re.IGNORECASE)
_OWN_HEADING = re.compile(r"\b(?:form|shape|stats|traits|when|while)\b", re.IGNORECASE)
_GROUPS = re.compile(r"(?:Mental|Physical|Social)\b")
"""How the top row of a table of Attributes begins."""
_ENDING = re.compile(r" \(|, | [-–—] |—")
_OF_THE_NOTES = re.compile(
    r"\b(?:foes|enemies|opposition|antagonists|bad guys|NPCs|session|encounter)\b", re.IGNORECASE
)
"""In the title of a page of notes."""
_PARTY = re.compile(r"(?:(?:the|my|our) )?(?:player characters|PCs|party):?", re.IGNORECASE)
_PARAGRAPH = 10
_NEAR = 4
_REMARKED = 120


@dataclass
class Block:
    first: int
    """The index of the first section with Attributes..."""
    last: int
    """...and of the last."""
    attributes: set[str] = field(default_factory=set)
    """As they were written, which tells the game."""
    minor: bool = False
    """It has one pool and no Attributes."""
    name: str = ""
    variant: bool = False
    """Another's name differs only in its bracket, or after its comma or dash."""
    in_party: bool = False
    """It comes under a title such as `PCs`."""
    start: int = 0
    level: int = 0
    sections: list[Section] = field(default_factory=list)


def find_blocks(words: Vocabulary, sections: list[Section]) -> Steps[tuple[list[Block], list[list[Section]]]]:
    """The blocks, and the runs of sections that belong to none."""
    blocks: list[Block] = []
    parted, seen = False, set[str]()
    for index, section in enumerate(sections):
        parted = parted or section.kind == "name" or _is_name_heading(section)
        if last := _minor_foe(words, sections, index):
            blocks.append(Block(index + 1, last, minor=True))
            parted = True
        elif named := _attributes(words, section):
            meant = {words.attributes[name] for name in named}
            # One Attribute by itself is a remark about the character above, and the start of no one.
            if not blocks or parted or seen & meant or (len(seen) == 1 and index > blocks[-1].last + 1):
                blocks.append(Block(index, index))
                seen = set()
            seen |= meant
            blocks[-1].attributes.update(named)
            blocks[-1].last, parted = index, False
            yield index / len(sections)
    blocks = [block for block in blocks if block.minor or len(block.attributes) > 1]
    gaps = [
        range(before.last + 1 if before else 0, block.first)
        for before, block in zip([None, *blocks], blocks, strict=False)
    ]
    headed = sum(any(_is_name_heading(sections[index]) for index in gap) for gap in gaps) > len(gaps) / 2
    party: Line | None = None
    for block, gap in zip(blocks, gaps, strict=True):
        _name(block, sections, gap, headed)
        party = _party_title(party, sections, gap) if read_name(block.name).role != "template" else None
        block.in_party = party is not None
    stems = [_ENDING.split(block.name, maxsplit=1)[0] for block in blocks]
    shared = Counter(stems)
    for block, stem in zip(blocks, stems, strict=True):
        block.variant = shared[stem] > 1
    strays = [sections[: blocks[0].start] if blocks else sections]
    for block, end in zip(blocks, [*(each.start for each in blocks[1:]), len(sections)], strict=False):
        stop = next((index for index in range(block.last, end) if _closes(words, block, sections, index)), end)
        if stop == end < len(sections) and stop - 1 > block.last and _heads_a_group(*sections[stop - 1 : stop + 1]):
            stop -= 1
        block.sections = [section for section in sections[block.start : stop] if section.lines]
        strays.append(sections[stop:end])
    return blocks, [run for run in strays if run]


def _party_title(party: Line | None, sections: list[Section], gap: range) -> Line | None:
    """The title such as `PCs` that is in force after the gap. Any other title ends it, since foes keep secrets."""
    for section in (sections[index] for index in gap if sections[index].lines):
        line, text = section.lines[0], section.label or section.text
        if _PARTY.fullmatch(text):
            party = line
        elif party and (line.opens or line.level) and is_title(text) and not (section.label and section.text):
            party = party if line.level > party.level > 0 else None
    return party


def _attributes(words: Vocabulary, section: Section) -> list[str]:
    found = words.scan(section.text) if section.kind in RATED else ()
    return [name for each in found if isinstance(each, Rated) and (name := each.name.lower()) in words.attributes]


def _is_name_heading(section: Section) -> bool:
    return section.kind == "heading" and not PROSE.match(section.text)


def _closes(words: Vocabulary, block: Block, sections: list[Section], index: int) -> bool:
    """Whether a section starts something else: a higher heading, or the write-up of someone with no Attributes."""
    section, *below = sections[index : index + 2]
    if not section.lines:
        return False
    line = section.lines[0]
    if _is_name_heading(section) and line.level <= (block.level or BOLD - 1):
        return True
    named = section.kind in ("prose", "heading") and line.opens and line.level == block.level and is_title(line.text)
    if named and any(each.kind == "prose" and each.lines and _WRITE_UP.match(each.text) for each in below):
        return True
    if not (named and index > block.last) or _OWN_HEADING.search(line.text):
        return False
    # Nobody has Health or a skill twice.
    paragraph = takewhile(lambda each: each.lines and not each.lines[0].opens, sections[index + 1 : index + _PARAGRAPH])
    again = _traits(words, paragraph)
    return bool(again and again & _traits(words, sections[block.first : min(index, block.last + _PARAGRAPH)]))


def _heads_a_group(section: Section, below: Section) -> bool:
    """As `THE CELLAR` does, in a paragraph of its own between two characters."""
    alone = section.kind == "prose" and section.lines and section.lines[0].opens
    if not alone or (below.lines and not below.lines[0].opens):
        return False
    text = section.text
    return is_title(text) and bool(text.isupper() or text.startswith("The ") or PLACE.match(text))


def _traits(words: Vocabulary, sections: Iterable[Section]) -> set[str]:
    found = (
        each for section in sections if section.kind in RATED and section.lines for each in words.scan(section.text)
    )
    return {words.keys.get(fold(each.name), each.name) for each in found if isinstance(each, Rated)}


def one_pool(section: Section) -> tuple[int, str] | None:
    """The 6 of a line such as `Combat pool: 6`, and anything that follows it."""
    found = section.kind in ("other", "prose") and _POOL.fullmatch(f"{section.label} {section.text}".strip())
    return (int(found[1]), found[2] or "") if found else None


def _minor_foe(words: Vocabulary, sections: list[Section], index: int) -> int | None:
    """The last section of a paragraph that has a name and one pool in place of Attributes."""
    title = sections[index]
    if not (title.kind in ("prose", "heading") and title.lines[0].opens and is_title(title.text)):
        return None
    # The line under a heading opens a paragraph of its own.
    first = sections[index + 1 : index + 1 + (title.kind == "heading")]
    rest = sections[index + 1 + len(first) : index + _PARAGRAPH]
    below = [*first, *takewhile(lambda each: not each.lines[0].opens, rest)]
    if first and not one_pool(first[0]) and first[0].lines[0].opens:
        return None
    if not any(map(one_pool, below)) or any(_attributes(words, each) for each in below):
        return None
    # `Bite` above `Dice pool 9` is an attack of the character above.
    whole = any(each.kind in ("traits", "gear", "weapons", "armor") for each in below)
    whole = whole or any(one_pool(each) and _OWN_POOL.search(f"{each.label} {each.text}") for each in below)
    return index + len(below) if whole or read_name(title.text).copies > 1 else None


def _name(block: Block, sections: list[Section], gap: range, headed: bool) -> None:
    """Take the name out of the sections between the last block's Attributes and this one's."""
    block.start = block.first
    index = _name_section(sections, gap, headed)
    if index is not None:
        block.name, block.start, block.level = sections[index].text, index, sections[index].lines[0].level
        sections[index].lines = []
        return
    for index in reversed(gap):
        section = sections[index]
        if section.lines[-1].number in section.loose and is_title(section.lines[-1].text):
            block.name, block.start = section.lines.pop().text, index + 1
            return
    for index in reversed(gap):
        section = sections[index]
        # A list of characters. The name may have been taken for the last of the gear above it.
        listed = section.kind == "prose" or (index == gap[-1] and len(section.lines) > 1)
        if listed and section.lines[-1].bullet and is_title(section.lines[-1].text):
            block.name, block.start = section.lines.pop().text, index + 1
            return
    if gap.start == 0:
        block.start = 0


def _name_section(sections: list[Section], gap: range, headed: bool) -> int | None:
    labelled = [index for index in gap if sections[index].kind == "name"]
    headings = [index for index in gap if _is_name_heading(sections[index])]
    titles = [index for index in gap if sections[index].kind == "prose" and _stands_alone(sections, index)]
    titles = sorted({*titles, *_above_the_attributes(sections, gap)})
    paragraphs = [index for index in gap if sections[index].lines[0].opens]
    titles = [index for index in titles if index in paragraphs[-1:] or not _OF_THE_NOTES.search(sections[index].text)]
    opening = [index for index in titles if sections[index].lines[0].opens]
    if labelled:
        return labelled[-1]
    if headings and opening and opening[-1] > headings[-1] and PLACE.match(sections[headings[-1]].text):
        return opening[-1]
    if headings and (last := max([*opening, *headings])) > headings[0] and _outranks(sections, headings[0], last):
        return last
    # One heading over several plainly named characters is the title of them all.
    if headings and (headed or not opening or opening[-1] < headings[-1]):
        real = [index for index in headings if sections[index].lines[0].level < BOLD]
        return (real if real and headed else headings)[-1]
    if opening or titles:
        return (opening or titles)[-1]
    first_in_file = paragraphs[:1] if gap.start == 0 else []
    for index in paragraphs[-1:] + first_in_file:
        line = sections[index].lines[0]
        if sections[index].kind == "prose" and len(line.text) <= 80 and not _ends_sentence(line):
            return index
    return None


def _outranks(sections: list[Section], heading: int, title: int) -> bool:
    """Whether the heading names a scene, as `Water tower` does above `Guard x4` or `Lookout Pruitt`."""
    above, name = sections[heading], sections[title].text
    if not above.lines[0].level < BOLD or 0 < sections[title].lines[0].level < BOLD:
        return False
    plain = above.text.partition(" ")[2].islower() and read_name(above.text).role == "foe"
    return read_name(name).copies > 1 or (plain and _has_capitals(_ENDING.split(name, maxsplit=1)[0]))


def _has_capitals(name: str) -> bool:
    return " " in name and all(word[0].isupper() or word in SMALL_WORDS for word in name.split())


def _above_the_attributes(sections: list[Section], gap: range) -> list[int]:
    """The last short line that opens a paragraph, or else one of a list, even if it is numbered or runs on."""
    opening = [index for index in gap[-_NEAR:] if sections[index].lines[0].opens]
    near = opening[-1:] or [index for index in gap[-1:] if sections[index].lines[0].bullet]
    texts = ((index, sections[index].text) for index in near if sections[index].kind == "prose")
    return [index for index, text in texts if _could_name(text) and not _GROUPS.match(text)]


def _could_name(text: str) -> bool:
    """A remark of any length may follow a count, or a name that has its capitals."""
    stem = _ENDING.split(text, maxsplit=1)[0]
    remarked = is_title(stem) and not is_prose(stem) and len(text) <= _REMARKED and not text.endswith(".")
    if remarked and (_has_capitals(stem) or read_name(text).role != "foe"):
        return True
    return is_title(text) and not is_prose(text)


def _stands_alone(sections: list[Section], index: int) -> bool:
    """A short line that is no part of the prose around it."""
    line = sections[index].lines[0]
    if not is_title(line.text) or line.bullet:
        return False
    above, below = sections[index - 1], sections[index + 1]
    runs_on = below.kind == "prose" and below.text[:1].islower() and not below.lines[0].opens
    follows = not line.opens and above.kind == "prose" and bool(above.lines) and not _ends_sentence(above.lines[0])
    return not runs_on and not follows


def _ends_sentence(line: Line) -> bool:
    return line.text.rstrip("\"”’')")[-1:] in ".!?"
