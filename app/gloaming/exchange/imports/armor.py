"""The armor that a stat block says a character wears."""

import re

from gloaming.exchange.imports import notation, remarks
from gloaming.exchange.imports.markup import quoted
from gloaming.rules.items import Item
from gloaming.rules.likeness import armor_like, tails
from gloaming.rules.values import evolve, fold
from gloaming.rules.wording import listing
from gloaming.rules.world import World

WORN = re.compile(r"(?:(?<=\()|, ?)(?:worn|wearing|equipped)(?=[,;)]|$)", re.IGNORECASE)
REMARK = re.compile(r"\(([^()]{0,500})\)?")
RATINGS = re.compile(r"(?<![\w/])[0-9]{1,2}(?: ?/ ?[0-9]{1,2}){0,3}(?![\w/])")
SOUNDS_ARMORED = re.compile(
    r"\b(?:kevlar|armou?r|leathers|leather (?:jacket|coat)|flak|vest|helmet|shield)s?\b", re.IGNORECASE
)


def similar_armors(world: World, name: str) -> list[str]:
    """Leather for a `leather jacket`: the entries with a word that made it sound like armor."""
    words = {fold(found.split()[0]).removesuffix("s") for found in SOUNDS_ARMORED.findall(name)}
    armors = (each.name for each in world.ruleset.catalog.values() if each.kind == "armor")
    return [each for each in armors if words.intersection(fold(each).split())]


def read_armor(world: World, text: str, doubts: list[str]) -> Item | None:
    """Such as `1/0 (thick clothing)`. The printed ratings win over the catalog's."""
    text = WORN.sub("", text)
    found = RATINGS.search(text)
    name = " ".join(re.sub(r"[()\[\]]", " ", text.replace(found[0], "", 1) if found else text).split()).strip(" ,.:-")
    name, rest = (part.strip() for part in name.replace(" under ", ", under ", 1).partition(",")[::2])
    if not found and (remark := REMARK.search(text)) and world.find(text[: remark.start()].strip(), ("armor",)):
        name, rest = text[: remark.start()].strip(), remark[1]
    entry = world.find(name, ("armor",))
    values = notation.protection(world.ruleset, found[0]) if found else {}
    like = next(filter(None, (world.find(tail, ("armor",)) for tail in tails(name))), None)
    # `3/4 (full riot gear)` has the penalties of Riot Gear too.
    if entry is None and like and values and all(like.number(key) == value for key, value in values.items()):
        entry = evolve(like, name=name[:1].upper() + name[1:])
    if found is None and entry is None and (vest := armor_like(world, "kevlar" if fold(name) == "vest" else name)):
        doubts.append(f"{quoted(name)} is taken as the catalog's {world.ruleset.in_prose(vest)}.")
        entry = evolve(vest, name=name[:1].upper() + name[1:])
    if found is None and entry is None:
        if not notation.is_blank(text.rstrip(".")):
            armors = listing(similar_armors(world, name), "or")
            cure = f" Write its ratings beside it in the source, or call it {armors}." if armors else ""
            doubts.append(
                f"The armor {quoted(text)} has no ratings and is not in the catalog, so it is not worn.{cure}"
            )
            return Item(name or "Armor", "thing")
        return None
    if entry is None and not any(values.values()):
        return None
    if found and "/" not in found[0]:
        doubts.append(f"Armor {found[0]} is one number, so it counts against every kind of attack.")
    item = entry or Item(name[:1].upper() + name[1:] or "Armor", "armor")
    item = evolve(item, values=item.values | values, worn=True)
    return remarks.with_remarks(world, item, rest) if rest else item
