"""What characters carry."""

from gloaming.rules import cast, supplies
from gloaming.rules.items import Item
from gloaming.rules.play import Play
from gloaming.rules.values import Refused, evolve


def _carried(play: Play, who: str, name: str) -> Item:
    item = play[who].item(name)
    if item is None:
        raise Refused(f"{play[who].name} does not carry “{name}”.")
    return item


def give(play: Play, who: str, entry: Item) -> str:
    """Hand over a copy, and return its name. Armor goes on at once, in place of any other."""
    character, kind = play[who], play.rules.kinds[entry.kind]
    if not kind.carried:
        raise Refused(f"{entry.name} is not something to carry.")
    worn = entry.kind == "armor"
    name = cast.unused_name(play.rules.in_prose(entry), (each.name for each in character.gear))
    item = evolve(entry, name=name, worn=worn)
    others = (evolve(each, worn=each.worn and not worn) for each in character.gear)
    cast.edit(play, evolve(character, gear=(*others, item)))
    return item.name


def change(play: Play, who: str, name: str, item: Item | None) -> None:
    """Replace a carried item, or with None take it away. Only one armor is worn at a time."""
    old, gear = _carried(play, who, name), []
    for each in play[who].gear:
        if each is not old:
            gear.append(evolve(each, worn=False) if item and item.worn else each)
        elif item:
            gear.append(item)
    in_hand = play[who].in_hand
    cast.edit(
        play,
        evolve(play[who], gear=tuple(gear), in_hand=(item.name if item else "") if in_hand == old.name else in_hand),
    )


def refresh(play: Play, who: str, name: str) -> None:
    """Give a carried item its catalog entry's numbers and effects again."""
    item = _carried(play, who, name)
    entry = play.world.entry(item.id)
    if entry is None:
        raise Refused(f"{item.name} has no catalog entry to refresh from.")
    fresh = evolve(item, values=entry.values, effects=entry.effects, notes=entry.notes)
    change(play, who, name, supplies.counted(fresh, supplies.number_carried(item)))
