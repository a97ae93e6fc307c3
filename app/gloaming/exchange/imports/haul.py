"""What an import found, and how it lands in a campaign beside what is already there."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self, TypeVar

from gloaming.rules import cast, chronicle, limits
from gloaming.rules.character import Character
from gloaming.rules.items import Item
from gloaming.rules.play import Play
from gloaming.rules.values import Refused, evolve, fold
from gloaming.rules.wording import listing
from gloaming.rules.world import World

Thing = Character | Item
T = TypeVar("T", Character, Item)
Fate = Literal["new", "same", "renamed", "replaces", "shadows"]
"""`shadows` is an entry named as one of the game's, which is looked up in its place."""


@dataclass
class Haul:
    cast: list[Character] = field(default_factory=list)
    catalog: list[Item] = field(default_factory=list)
    """An entry from a pack has an id of the pack's, which the gear that was copied from it shares."""
    skipped: list[str] = field(default_factory=list)
    """What was not understood, and what had to be assumed."""

    @property
    def things(self) -> list[Thing]:
        return [*self.cast, *self.catalog]

    @classmethod
    def of(cls, things: Collection[Thing]) -> Self:
        return cls([e for e in things if isinstance(e, Character)], [e for e in things if isinstance(e, Item)])

    def distinct(self) -> Self:
        """Number any that share a name with an earlier one, and say so."""
        shelves: defaultdict[str, Names] = defaultdict(Names)

        def named(thing: T) -> T:
            name = shelves[_shelf(thing)].claim(thing.name)
            if name == thing.name:
                return thing
            self.skipped.append(f"“{thing.name}” comes more than once. The later one is called “{name}”.")
            return evolve(thing, name=name)

        self.cast, self.catalog = list(map(named, self.cast)), list(map(named, self.catalog))
        return self


class Names:
    """Gives out names that are not taken, at a cost that does not grow with how many are."""

    def __init__(self, taken: Iterable[str] = (), avoided: Iterable[str] = ()) -> None:
        """A name in `avoided` can be asked for, but is never made up."""
        self._avoided = set(map(fold, avoided))
        self._next = dict.fromkeys(map(fold, taken), 2)

    def claim(self, wanted: str) -> str:
        name, key = wanted, fold(wanted)
        while fold(name) in self._next or (name != wanted and fold(name) in self._avoided):
            name = f"{wanted[: limits.NAME - 7]} {self._next[key]}"
            self._next[key] += 1
        self._next[fold(name)] = 2
        return name


class Arrival(NamedTuple):
    thing: Thing
    """Under the name that it will have."""
    fate: Fate
    other: Thing | None = None
    """What already has the name that it came with."""

    @property
    def remark(self) -> str:
        return {
            "new": "",
            "same": "Already in the campaign",
            "renamed": f"Added as {self.thing.name}",
            "replaces": f"Replaces your {self.thing.name}",
            "shadows": "Overrides the game's own",
        }[self.fate]


def _shelf(thing: Thing) -> str:
    return thing.kind if isinstance(thing, Item) else ""


def _essence(thing: Thing) -> object:
    """All that makes two things the same, whichever campaigns they are in."""
    if isinstance(thing, Item):
        return thing.kind, {key: value for key, value in thing.values.items() if value}, thing.effects, thing.notes
    sheet = {key: getattr(thing, key) for key in cast.SHEET}
    return thing.role, sheet | {"gear": [(item.name, item.worn, _essence(item)) for item in thing.gear]}


def plan(world: World, things: Iterable[Thing], *, replace: bool = False) -> list[Arrival]:
    """What would become of each. Nothing is replaced unless that is asked for."""
    named = [each for each in world.characters.values() if each.role != "extra"]
    own = {(_shelf(each), fold(each.name)): each for each in Haul(named, list(world.homebrew.values())).things}
    shelves = {shelf: Names(name for key, name in own if key == shelf) for shelf in world.ruleset.kinds}
    extras = (each.name for each in world.characters.values() if each.role == "extra")
    shelves[""] = Names((each.name for each in named), extras)
    arrivals = []
    for thing in things:
        shelf, name = key = _shelf(thing), fold(thing.name)
        mine = own.get(key)
        other = mine or world.ruleset.find(name, (shelf,))
        if other and _essence(other) == _essence(thing):
            arrivals.append(Arrival(thing, "same", other))
        elif mine and replace:
            arrivals.append(Arrival(thing, "replaces", own.pop(key)))
        elif (free := shelves[shelf].claim(thing.name)) != thing.name:
            arrivals.append(Arrival(evolve(thing, name=free), "renamed", other))
        else:
            arrivals.append(Arrival(thing, "shadows" if other else "new", other))
    return arrivals


def land(play: Play, arrivals: Sequence[Arrival]) -> None:
    """Add them all in this one gesture, or refuse and add none."""
    entries = [(each, each.thing) for each in arrivals if isinstance(each.thing, Item)]
    saving = [(each, entry) for each, entry in entries if each.fate != "same"]
    ids = {entry.id: each.other.id for each, entry in entries if each.fate == "same" and each.other}
    if saving:
        drafts = [evolve(e, id=each.other.id if each.fate == "replaces" and each.other else "") for each, e in saving]
        ids |= zip((entry.id for _, entry in saving), chronicle.save_entries(play, drafts), strict=True)
    ids.pop("", None)
    for thing, fate, other in arrivals:
        if isinstance(thing, Character) and fate != "same":
            linked = (ids.get(item.id) or (item.id if play.world.entry(item.id) else "") for item in thing.gear)
            gear = tuple(evolve(item, id=id) for item, id in zip(thing.gear, linked, strict=True))
            _land_character(play, evolve(thing, gear=gear), other if fate == "replaces" else None)


def _land_character(play: Play, character: Character, replaced: Thing | None) -> None:
    try:
        if isinstance(replaced, Character):
            sheet: dict[str, Any] = {key: getattr(character, key) for key in cast.SHEET}
            cast.edit(play, evolve(play[replaced.id], **sheet))
        else:
            cast.create(play, character)
    except Refused as reason:
        raise Refused(f"{character.name}: {reason}") from None


def tally(things: Sequence[Thing]) -> str:
    """Such as `2 characters and 1 catalog entry`."""
    characters = sum(isinstance(each, Character) for each in things)
    counts = (characters, "character", "characters"), (len(things) - characters, "catalog entry", "catalog entries")
    return listing(f"{number:,} {one if number == 1 else many}" for number, one, many in counts if number) or "nothing"


def label(arrivals: Sequence[Arrival]) -> str:
    """For the undo step."""
    things = [each.thing for each in arrivals if each.fate != "same"]
    return f"Import {things[0].name if len(things) == 1 else tally(things)}"
