"""Where one thing in a list of gear ends and the next begins."""

import re
from functools import partial

from gloaming.exchange.imports import remarks
from gloaming.exchange.imports.equipment import (
    ARTICLE,
    IN_WORDS,
    NATURAL,
    POOL,
    RANGES,
    SEVERAL,
    WITH,
    entry_named,
    has_damage,
    is_arms,
    is_bare_name,
    is_gear,
    is_listed,
    read_gear,
    unbracketed,
)
from gloaming.exchange.imports.markup import split_list
from gloaming.rules.values import fold
from gloaming.rules.world import World

_AND = re.compile(r" (?:and|&) (?![^()]{0,500}\))", re.IGNORECASE)
_AND_ALSO = re.compile(
    r"(?:(?:,? (?:and|but)|[,;]) (?:(?:she|he|they) )?(?:also )?(?:carries|wields|wears|wearing|has) |,? and )"
    r"(?![^()]{0,500}\))"
)
_DETAIL = re.compile(
    rf"{POOL.pattern}|(?:ranges?:? )?{RANGES.pattern}|[0-9+]{{1,5}} shots|(?:shots|clip):? [0-9+]{{1,5}}"
    rf"|[89][ -]again|armou?r[ -]piercing [0-9]|{IN_WORDS}|knock(?:down|out)|stun|immobilization"
    r"|worn|scoped?|silence[dr]|(?:can be )?thrown|lethal|bashing|aggravated",
    re.IGNORECASE,
)
_ITS_POISON = re.compile(
    rf"(?:{remarks.POISONED.pattern})(?: with .{{1,60}}| ?\(.{{1,60}}\))?|toxicity:? [0-9]{{1,2}}", re.IGNORECASE
)
_JOINED = 5


def _alternatives(world: World, text: str) -> list[str]:
    """`Shotgun or meat hook (dmg 2)` is both, for the Storyteller to choose from."""
    parts = re.split(r" or (?![^()]{0,500}\))", text, maxsplit=_JOINED) if " or " in text else [text]
    return parts if len(parts) > 1 and all(is_arms(world, each) for each in parts) else [text]


def rejoined(world: World, items: list[str]) -> list[str]:
    """A list of gear, in which the `dice pool 9` of `Bite 2 (L), dice pool 9` is no thing of its own.

    Nor is the poison of `Bite 2 (L), Toxic`. After a knife, it could be a vial.
    """
    whole: list[str] = []
    for item in (each for listed in items for each in _alternatives(world, listed)):
        bite = whole and NATURAL.match(whole[-1])
        if whole and _DETAIL.fullmatch(item):
            whole[-1] += f" ({item})"
        elif whole and (_ITS_POISON.fullmatch(item) or (bite and remarks.is_poison(world, fold(unbracketed(item))))):
            whole[-1] += f" ({unbracketed(item)})"
        else:
            whole.append(item)
    return whole


def apart(world: World, text: str) -> list[str]:
    """`Knife and Rope` is two things. `Needle and thread` and `Rifle with scope and silencer` are one each."""

    first, _, second = text.partition(" + ")
    if second and is_listed(world, second):
        return [first, second]
    gun, *load = WITH.split(text, maxsplit=1)
    if load and SEVERAL.fullmatch(load[0]) and read_gear(world, load[0], [])[0].kind in world.ruleset.poison_kinds:
        return [gun, *load]
    known = partial(is_gear, world)
    parts = _AND.split(text, maxsplit=_JOINED)
    if len(parts) == 1 or entry_named(world, text, armed=False):
        return [text]
    # The Damage of `Hook and Chain 2 (L)` is for the whole.
    if has_damage(parts[-1]) and not has_damage(parts[0]):
        return [text]
    several = any(map(known, parts[1:])) or (known(parts[0]) and not WITH.search(parts[0]))
    return [ARTICLE.sub("", each) for each in parts] if several else [text]


def joined(text: str) -> list[str]:
    """The names in `AK-47s and a flak vest`, if that is all there is."""
    parts = [ARTICLE.sub("", each) for each in _AND.split(text, maxsplit=_JOINED)]
    return parts if all(map(is_bare_name, parts)) else []


def in_sentence(world: World, text: str) -> list[str]:
    """The things of `a knife and a rope, and wears a vest`."""
    things = rejoined(world, split_list(_AND_ALSO.sub(", ", text)))
    return [ARTICLE.sub("", each) for each in things]
