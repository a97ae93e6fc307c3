"""Entries that name other entries, as a poison names the conditions that it brings on."""

from collections.abc import Iterator

from gloaming.rules.items import Item
from gloaming.rules.play import Play
from gloaming.rules.values import Refused, Values, evolve, fold


def _naming(play: Play, named: Item) -> dict[str, list[str]]:
    """The keys that can hold its name, by kind. None do if the game has an entry to answer to that name."""
    keys = {key: [f.key for f in kind.fields if named.kind in f.kinds] for key, kind in play.rules.kinds.items()}
    return {} if play.rules.find(fold(named.name), [named.kind]) else {k: found for k, found in keys.items() if found}


def _renamed(values: Values, keys: list[str], old: str, new: str) -> Values:
    def swap(name: str) -> str:
        return new if fold(name) == fold(old) else name

    changed: Values = {}
    for key in keys:
        if isinstance(value := values.get(key), str):
            changed[key] = swap(value)
        elif isinstance(value, tuple):
            changed[key] = tuple(map(swap, value))
    return values | changed


def _homebrew(play: Play) -> Iterator[Item]:
    for id, saved in play.world.homebrew.items():
        if isinstance(entry := play.changes.get(("homebrew", id), saved), Item):
            yield entry


def follow_rename(play: Play, entry: Item, name: str) -> None:
    """Give the new name to all that mentions the entry, down to a poison that is already in the blood."""
    if not (keys := _naming(play, entry)):
        return

    def renamed(item: Item) -> Item:
        return evolve(item, values=_renamed(item.values, keys.get(item.kind, []), entry.name, name))

    for each in _homebrew(play):
        if (changed := renamed(each)) != each:
            play.changes["homebrew", each.id] = changed
    for character in list(play.cast()):
        gear = tuple(renamed(item) if item.kind in keys else item for item in character.gear)
        courses = tuple(evolve(each, cause=each.cause and renamed(each.cause)) for each in character.courses)
        conditions = tuple(
            evolve(
                each,
                name=name if each.name == entry.name else each.name,
                values=_renamed(each.values, keys.get("condition", []), entry.name, name),
            )
            for each in character.conditions
        )
        if (gear, courses, conditions) != (character.gear, character.courses, character.conditions):
            play.put(evolve(character, gear=gear, courses=courses, conditions=conditions))


def check_unmentioned(play: Play, entry: Item) -> None:
    if not (keys := _naming(play, entry)):
        return
    owned = [("", each) for each in _homebrew(play) if each.id != entry.id]
    owned += [(f"{each.name}'s ", item) for each in play.cast() for item in each.gear if item.kind in keys]
    for owner, item in owned:
        if _renamed(item.values, keys.get(item.kind, []), entry.name, "") != item.values:
            raise Refused(f"{owner}{item.name} uses {entry.name}. Take it out of that first.")
