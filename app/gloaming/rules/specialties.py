"""Whether a specialty plainly applies. Any other is left to the Storyteller."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from gloaming.rules.character import Character
from gloaming.rules.items import WEAPONS, Item
from gloaming.rules.likeness import everyday_names, singulars
from gloaming.rules.play import Play
from gloaming.rules.values import fold

if TYPE_CHECKING:
    from gloaming.rules.ruleset import Ruleset

_FAMILIES = {
    "handguns?|sidearms?": "pistol|revolver",
    "blades?": "knife|sword|rapier|katana",
    "bows?|archery": "bow|longbow|crossbow",
    "guns?": "pistol|revolver|rifle|shotgun|smg",
    "smgs?|submachine ?guns?": "smg|submachine gun",
    "staves|staffs": "staff|quarterstaff",
    "boxing|punch(?:es|ing)?": "fist",
    "unarmed": "fist|grapple",
    "grappling|wrestling|holds": "grapple",
    "disarming": "disarm",
    "trauma(?: care| surgery)?|emergency(?: care| medicine)?|field medicine|paramedic": "first aid",
    "feinting": "feint",
    "throwing|thrown(?: weapons)?": "throw",
}
"""A specialty, and the words for weapons or actions that it covers."""
_MANNER = re.compile(r"[ -](?:fighting|combat)$")


@lru_cache(maxsize=1024)
def _covered(specialties: str) -> re.Pattern[str]:
    words: list[str] = []
    for each in filter(None, (_MANNER.sub("", fold(each)) for each in re.split("[,;/]", specialties))):
        words += (re.escape(fold(name)) for name in (*singulars(each), *everyday_names(each)[:1]) if name)
        words += (covers for family, covers in _FAMILIES.items() if re.fullmatch(family, each))
    return re.compile(rf"\b(?:{'|'.join(words)})s?\b" if words else "(?!)")


def covers(specialties: str, names: Iterable[str]) -> bool:
    pattern = _covered(specialties)
    return any(pattern.search(fold(name)) for name in names)


def _names(rules: Ruleset, weapon: Item) -> tuple[str, ...]:
    """Its own, and those of its catalog entry or of what it sounds like: a dagger is a Knife."""
    entry = rules.catalog.get(weapon.id)
    return weapon.name, *((entry.name, *rules.aliases[entry.id]) if entry else everyday_names(weapon.name)[:1])


def fits_weapon(rules: Ruleset, character: Character, skill: str, weapon: Item) -> bool:
    return skill in character.specialties and covers(character.specialties[skill], _names(rules, weapon))


def for_other_weapons(rules: Ruleset, specialties: str, weapon: Item | None) -> bool:
    """Whether they plainly have nothing to do with this one, as Knives with a gun."""
    if weapon is None or weapon.kind not in (*WEAPONS, "explosive") or covers(specialties, _names(rules, weapon)):
        return False
    names = [each.name for each in rules.catalog.values() if each.kind in WEAPONS]
    names += [] if weapon.kind == "melee" else ["grapple"]
    return all(covers(each, names) for each in specialties.split(","))


def labelled(label: str, specialty: str) -> str:
    return f"{label}: {textwrap.shorten(specialty, 30, placeholder='…')}" if specialty else label


def in_play(rehearsal: Play) -> str:
    """The actor's specialty in a skill that they roll."""
    actor, labels = rehearsal.world.characters.get(rehearsal.action.by), rehearsal.rules.labels
    if not (actor and actor.specialties):
        return ""
    rolled = {label for each in rehearsal.tallies if each.who == actor.id for label, _ in each.lines}
    return next((text for skill, text in actor.specialties.items() if labels.get(skill) in rolled), "")
