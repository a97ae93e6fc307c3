"""One stat block as a character."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from gloaming.exchange.imports import creatures, equipment, gear_lists, notation, prose
from gloaming.exchange.imports.blocks import Block, one_pool
from gloaming.exchange.imports.draft import DISCIPLINE, Draft
from gloaming.exchange.imports.entries import TableReader
from gloaming.exchange.imports.markup import Line, quoted, split_list
from gloaming.exchange.imports.names import Heading, read_name
from gloaming.exchange.imports.sections import RATED, Section, is_prose, is_title
from gloaming.exchange.imports.tables import Table
from gloaming.exchange.imports.vocabulary import CARRIES, PROSE, RESERVES, Rated, Vocabulary, rated
from gloaming.rules.character import Character, bare_name
from gloaming.rules.likeness import singulars
from gloaming.rules.values import Refused, fold
from gloaming.rules.wording import listing, signed
from gloaming.rules.world import World

_CREATURE = re.compile(r"\[([^\W\d][^][]{0,60})\]:? ?")
_RANK = re.compile(r"^\([0-9]\) ")
_TYPE = re.compile(r"(?:creature |monster |supernatural )?(?:type|race|species|kind|template)|creature|splat")
_WEAKNESS = re.compile(r"weakness(?:es)?|banes?")
_SECOND_NUMBER = re.compile(r"[0-9]{1,3}(?= |$)")
_UPPER_END = re.compile(r"[/–-] ?([0-9]+)")
_BREAK = re.compile(r"(?:(?<=[a-z0-9)\]])|(?<=[0-9][BLAN]))\. (?=[A-Z]|no )| [|/] (?=[A-Z])")
_NOTHING = re.compile(r"no (?:armou?r|weapons?|gear)|unarm(?:ed|ou?red)", re.IGNORECASE)
_AFTER_THE_LIST = re.compile(r"(?:(?<=[a-z]{4})|(?<=[0-9)\]])|(?<=[0-9][BLAN]))\. (?![^()]{0,500}\))([A-Z].*)")
"""A sentence after it. The stop of `Hvy.` or `Dr.` ends none."""
_NEXT_TRAIT = re.compile(r" ?[,;|/] ([A-Z]\w+ [0-9].*)")
_LEAD = re.compile(r"^(?:[ |/]|\.(?![0-9]))+")
_SENTENCE = re.compile(r'^["“]|\b(?:is|are|was|has|will|he|she|they|it)\b', re.IGNORECASE)
_ARMOR = re.compile(r"(?:natural )?armou?r:? ([0-9/]{1,11}(?: ?\([^()]*\))?)", re.IGNORECASE)
_HIDE = re.compile(r"([^():]{1,40})(?: \(|: | [-–—] | )armou?r:? ([0-9/]{1,11})\)?", re.IGNORECASE)
_RATED_ASIDE = re.compile(r" \(([A-Z][^()]*[0-9])\)$")
_LOOSE = 60
"""The most items in a list with no label."""
_SPECIALTY = re.compile(r"([^(:]{1,60}?) ?[(:] ?(.+?)\)?")


def read_block(
    world: World, words: Vocabulary, block: Block, tables: dict[int, Table], skipped: list[str]
) -> Character:
    """Any table of weapons in it is taken out of `tables`."""
    _check_game(world, words, block)
    heading = read_name(block.name, variant=block.variant)
    reader = _Reader(world, words, heading)
    if heading.copies > 1:
        reader.doubts.append(
            f"{quoted(block.name)} is taken as a template. Add {heading.copies} copies to an encounter."
        )
    above = ""  # The kind of the last section, if it was prose or a bare label.
    for section in block.sections:
        if section.kind == "table":
            reader.table(tables, section.lines[0].number, above)
        elif block.minor and not reader.pool and (pool := one_pool(section)):
            reader.pool, rest = pool
            if rest and not reader.read_loose(rest):
                reader.unread(rest)
        else:
            reader.section(section, above)
        above = section.kind if section.kind == "prose" or not section.text else ""
    prose.take_gear(reader)
    creatures.tell_weaknesses(reader, reader.weaknesses)
    prose.tell_numbers(reader, words)
    prose.tell_mentions(reader)
    creatures.tell_untagged(reader, f"{block.name} {reader.about.get('concept', '')}")
    if reader.role == "foe" and reader.about.get("player"):
        reader.role = "player"
    elif reader.role == "foe" and block.in_party:
        reader.role = "player"
        reader.doubts.append("It comes under the party's title, so it is taken as a player character.")
    if reader.ranged:
        reader.role = "template"
        reader.notes.append(f"Attribute ranges: {', '.join(reader.ranged)}.")
        reader.doubts.append("Its Attributes are ranges, so the low end of each is taken.")
    return reader.finish(skipped)


def _check_game(world: World, words: Vocabulary, block: Block) -> None:
    fits = {name: len(block.attributes & set(known)) for name, known in words.games.items()}
    if fits[world.ruleset.name] < max(fits.values()):
        games = listing((name for name, count in fits.items() if count == max(fits.values())), "or")
        raise Refused(f"Its Attributes are those of {games}, not of {world.ruleset.name}.")


class _Reader(Draft):
    def __init__(self, world: World, words: Vocabulary, heading: Heading) -> None:
        super().__init__(world, heading.name, heading.role)
        self.words = words
        self.ranged: list[str] = []
        self.weaknesses: list[tuple[str, str]] = []
        if heading.player:
            self.about["player"] = heading.player
        parts = split_list(_RATED_ASIDE.sub(r", \1", heading.concept))
        ratings = [each for each in parts if words.leads(each)]
        if concept := ", ".join(each for each in parts if each not in ratings) if ratings else heading.concept:
            creatures.read_concept(self, concept)
        self._read_ratings(", ".join(ratings))

    def _is_concept(self, line: Line) -> bool:
        """A few words between the name and the Attributes."""
        first = not (self.traits or self.notes or self.pool or "concept" in self.about)
        creature = any(word in self.rules.known_tags for word in re.findall(r"\w+", fold(line.text))[:2])
        text = line.text.removesuffix(".") if creature else line.text
        return first and len(text) < prose.SHORT and is_title(text.capitalize()) and not _SENTENCE.search(text)

    def section(self, section: Section, above: str) -> None:
        kind, text = section.kind, section.text
        items = [each for each in split_list(text.removesuffix(".")) if not notation.is_blank(each)]
        if kind in RATED:
            self._read_ratings(text)
        elif kind in ("merits", "powers") and (at := self._gear_line(section)):
            self.section(replace(section, lines=section.lines[:at]), above)
            self.section(replace(section, kind="gear", lines=section.lines[at:]), above)
        elif kind in ("prose", "heading"):
            self._prose(section, above)
        elif not items:
            return
        elif kind == "armor":
            self.add_armor(text)
        elif kind.startswith("about_"):
            self._about(kind.removeprefix("about_"), text)
        elif kind == "aside":
            self.write_up(f"{section.label}: {text}")
        elif kind == "other" and _TYPE.fullmatch(fold(section.label)):
            creatures.read_type(self, section.label, text)
        elif kind == "other" and self.read_loose(f"{section.label}: {text}"):
            return
        elif kind == "other" and _WEAKNESS.fullmatch(fold(section.label)):
            self.weaknesses.append((section.label, text))
        elif kind == "other" and self.words.leads_with_dots(text) and self.words.has_skill(text):
            self.unread(f"{section.label}: {text}", "For a character, give more Attributes, as with “rest 2”.")
        elif kind in ("other", "name"):
            self.unread(f"{section.label}: {text}")
            creatures.recognize(self, section.label)
        elif kind in ("gear", "weapons") and (after := _AFTER_THE_LIST.search(text)):
            self.section(replace(section, lines=[replace(section.lines[0], text=text[: after.start()])]), above)
            for sentence in prose.sentences(after[1]):
                worn = CARRIES.match(sentence)
                if worn and _HIDE.fullmatch(worn[1]):
                    self.read_loose(re.sub("^an? ", "", worn[1]))
                elif is_prose(sentence) or not self.read_loose(sentence):
                    self.write_up(sentence)
        elif kind in ("gear", "weapons"):
            for item in gear_lists.rejoined(self.world, items):
                self.add_gear(item, weapon=kind == "weapons")
        else:
            read = {"merits": self.add_merit, "powers": self._power, "specialties": self._specialty}
            for item in items:
                read.get(kind, self.tags.append)(item)

    def _read_ratings(self, text: str) -> None:
        if "dice" in text and self.rules.power_dice:
            powers = "|".join(self.rules.power_dice)
            text = re.sub(rf"(?i)\b((?:{powers}):? [0-9]{{1,2}}) (?:soak )?dice\b", r"\1", text)
        for each in self.words.scan(text):
            if isinstance(each, Rated):
                self.attempt(each.text, partial(self._rating, each))
            elif not notation.is_blank(each.strip(" .")) and not self.read_loose(each):
                for sentence in prose.sentences(_LEAD.sub("", each.lstrip(",;")).strip()):
                    if CARRIES.match(sentence):
                        self.write_up(sentence.rstrip(" ,;"))
                    elif not self.read_loose(sentence):
                        self.unread(sentence)

    def _gear_line(self, section: Section) -> int:
        """Where a line of weapons with no label follows a list of something else, or 0."""
        firsts = (
            (at, split_list(line.text)[:1]) for at, line in enumerate(section.lines) if line.number in section.loose
        )
        return next((at for at, first in firsts if first and equipment.is_arms(self.world, first[0])), 0)

    def read_loose(self, text: str) -> bool:
        """Read a list with no label, such as `Vampire, Potency 2`, that starts with a weapon or is half understood."""
        items = gear_lists.rejoined(self.world, split_list(_BREAK.sub(", ", _LEAD.sub("", text).rstrip(" .|/"))))
        if not 0 < len(items) <= _LOOSE or CARRIES.match(text):
            return False
        readings = {item: self._reading(item) for item in items}
        unknown = [item for item, read in readings.items() if read is None]
        armed = bool(unknown) and equipment.is_arms(self.world, items[0])
        names = (each.partition(" (")[0] for each in unknown)
        if not armed and (len(unknown) * 2 > len(readings) or not all(map(equipment.is_bare_name, names))):
            return False
        if unknown and fold(items[0]) in self.rules.known_tags and "concept" not in self.about:
            self.about["concept"] = ", ".join((items[0].capitalize(), *unknown))
            items = [item for item in items if readings[item]]
        elif unknown and unknown[0] == items[0] and not (self.traits or self.pool or "concept" in self.about):
            creatures.read_concept(self, items.pop(0))
        for item in items:
            self.attempt(item, readings[item] or partial(self.write_up if CARRIES.match(item) else self.unread, item))
        return True

    def _reading(self, item: str) -> Callable[[], None] | None:
        if fold(item) in self.rules.known_tags:
            return partial(self.tags.append, fold(item))
        if _NOTHING.fullmatch(item):
            return partial(self.notes.append, item)
        if armor := _ARMOR.fullmatch(item):
            return partial(self.add_armor, armor[1])
        if hide := _HIDE.fullmatch(item):
            return partial(self.add_armor, f"{hide[2]} {hide[1]}")
        if equipment.is_attack(self.world, item):
            return partial(self.add_gear, item, weapon=True)
        if any(equipment.is_listed(self.world, each) for each in {item, *gear_lists.joined(item)}):
            return partial(self.add_gear, item)
        kinds = ("poison", "thing") if " " in item else ("thing",)
        if any(self.world.find(each, kinds) for each in singulars(equipment.bare_thing(item))):
            return partial(self.add_gear, item)
        if fold(item) in map(fold, self.rules.known_powers):
            return partial(self.add_power, item)
        found = rated(item)
        if found and fold(found.name) in self.words.keys:
            return partial(self._rating, found)
        if bare_name(found.name if found else item) in {*self.rules.merit_costs, *map(fold, self.rules.known_merits)}:
            return partial(self.add_merit, item)
        if found and (skill := self.words.skill_like(found.name)):
            return partial(self._respelled, found, self.rules.labels[skill])
        return None

    def _respelled(self, found: Rated, skill: str) -> None:
        self._rating(found._replace(name=skill))
        self.doubts.append(f"{quoted(found.name)} is taken as {skill}.")

    def _prose(self, section: Section, above: str) -> None:
        line = section.lines[0]
        in_paragraph = above == "prose" and len(self.notes) - 1 in self.prose[-1:]
        if line.bullet and DISCIPLINE.search(line.text):
            self.add_power(line.text)
        elif self.words.attribute_run(line.text):
            self.unread(line.text)
        elif line.opens and len(line.text) < prose.SHORT and self._is_a_group(line.text):
            self.unread(line.text, "Foes need Attributes or a combat pool, or can be taken from Ready foes.")
        elif in_paragraph and self._is_gear(line) and self.read_loose(line.text):
            return
        elif in_paragraph and not (line.opens or line.bullet or PROSE.match(line.text)):
            self.notes[-1] += f" {line.text}"
        elif self._is_list(line) and self.read_loose(line.text):
            return
        elif fold(line.text.partition(",")[0]) in self.rules.known_tags and self._is_concept(line):
            creatures.read_concept(self, line.text.removesuffix("."))
        elif (
            len(line.text) < prose.SHORT
            and not (line.text.endswith(".") or CARRIES.match(line.text))
            and self._has_rules(line.text)
        ):
            self.unread(line.text)
        elif section.kind == "prose" and self._is_concept(line):
            creatures.read_concept(self, line.text.removesuffix("."))
            if line.opens:
                self.doubts.append(f"The heading is taken as the name, and {quoted(line.text)} as the concept.")
        else:
            self.write_up(line.text)

    def _is_a_group(self, text: str) -> bool:
        """As `2 guard dogs - use the book's` is, and `2 grenades` is not."""
        heading = read_name(text)
        return heading.copies > 1 and not any(map(self._reading, split_list(text)))

    def _is_gear(self, line: Line) -> bool:
        """Under a line of prose, only what starts afresh and is no sentence may be a list."""
        return self._is_list(line) and line.text[0].isupper() and not line.text.endswith(".")

    def _has_rules(self, text: str) -> bool:
        return (
            self.words.has_trait(text)
            or equipment.sounds_armed(text)
            or ("," in text and any(map(self._reading, split_list(text))))
        )

    def _is_list(self, line: Line) -> bool:
        """A paragraph that is only `Vampire` or `Medic 2` may be the title of what follows."""
        titled = (line.opens or line.level) and "," not in line.text and not equipment.is_attack(self.world, line.text)
        return max(map(len, split_list(line.text)), default=0) < prose.SHORT and not titled

    def _about(self, key: str, text: str) -> None:
        if key in ("virtue", "vice"):
            # Each is one word, so a rating after it needs no comma.
            text = re.sub(r"^(\w+)\.? (?=[A-Z]\w+ [0-9])", r"\1, ", text)
        if (more := _NEXT_TRAIT.search(text)) and self.words.leads(more[1]) and self.read_loose(more[1]):
            text = text[: more.start()]
        # Books explain a Virtue or a Vice in the sentences after it.
        first, _, rest = text.partition(". ") if key in ("virtue", "vice") else (text, "", "")
        self.about[key] = ", ".join(filter(None, (self.about.get(key), first.rstrip(".;"))))
        if rest:
            self.write_up(f"{key.title()}: {text}")

    def _rating(self, found: Rated) -> None:
        key = self.words.keys.get(fold(found.name))
        if key is None:
            raise Refused(f"{self.rules.name} has no such trait.")
        label = self.rules.labels.get(key) or self.words.derived.get(key, key)
        table = self.traits if key in self.rules.defaults else self.reserves if key in RESERVES else self.printed
        if table is self.reserves and found.is_range and not fold(found.name).endswith("turn"):
            left, size = found.rating, int(_UPPER_END.findall(found.text)[0])
            if left <= size:
                self.rate(table, key, label, size)
                self.spent |= {key: size - left} if size > left else {}
                return
        self.rate(table, key, label, found.rating + found.bonus)
        if table is self.printed and (second := _SECOND_NUMBER.match(found.remark)):
            self.bracketed[key] = int(second[0])
        if found.bonus:
            self.notes.append(f"{label} {found.rating + found.bonus} includes {signed(found.bonus)} from a power.")
        if found.is_range and key in self.rules.attribute_keys:
            self.ranged.append(found.text)
        elif found.is_range and fold(found.name).endswith("turn"):
            self.notes.append(found.text)
        elif found.is_range and table is self.printed:
            self.notes.append(found.text)
            self.bracketed[key] = int(_UPPER_END.findall(found.text)[0])
            self.doubts.append(f"“{found.text}” has two numbers. Unless the formula gives either, the first is taken.")
        elif found.is_range:
            self.notes.append(found.text)
            self.doubts.append(f"“{found.text}” has two numbers, so the first is taken.")
        if found.remark and key in self.rules.skill_keys:
            self.specialize(key, found.remark)
        elif found.remark:
            self.notes.append(found.text)

    def _power(self, text: str) -> None:
        if creature := _CREATURE.match(text):
            self.tags.append(creature[1].strip().lower())
            text = text[creature.end() :]
        if text:
            self.add_power(_RANK.sub("", text))

    def _specialty(self, text: str) -> None:
        found = _SPECIALTY.fullmatch(text)
        skills: Mapping[str, str] = {word: key for word, key in self.words.keys.items() if key in self.rules.skill_keys}
        if found and fold(found[1]) in skills:
            self.specialize(skills[fold(found[1])], found[2])
        elif found and fold(found[2]) in skills:
            self.specialize(skills[fold(found[2])], found[1])
        else:
            self.unread(text, "A specialty needs its skill, as in Brawl (Boxing).")

    def table(self, tables: dict[int, Table], number: int, above: str) -> None:
        """A table with a title of its own is for the catalog."""
        table = tables[number]
        pooled = any(column.key == "pool" for column in table.columns)
        if table.title and not (pooled or table.labelled or above in ("weapons", "gear", "armor")):
            return
        del tables[number]
        for item in TableReader(self.world, table, self.doubts, carried=True).items():
            self.attempt(item.name, partial(self.carry, equipment.natural(item)))
