"""A character: the sheet, and everything that play has done to them."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from gloaming.rules.action import Action
from gloaming.rules.items import WEAPONS, Item
from gloaming.rules.values import HasValues, Values, fold

Role = Literal["player", "foe", "template", "extra"]
"""An extra is a template's copy or a throwaway foe, and lives only as long as an encounter holds it."""
Wounds = tuple[int, int, int]
Point = tuple[int, float]
"""A place in a round: the pass, then the rank in the order."""


@dataclass(frozen=True)
class Condition(HasValues):
    """One instance of a condition, with the numbers that its catalog entry had."""

    name: str
    values: Values = field(default_factory=dict)
    level: int = 1
    source: str = ""
    since: int = 0
    until: int | None = None
    point: Point | None = None
    """Where in its last round it ends. None ends it as the clock reaches `until`."""
    other: str = ""
    """The character at its other end, such as whoever holds the grapple."""
    hits: int = 0
    """The roll that made it, where a later one must beat that."""
    tries: int = 0
    """Failed attempts to escape it."""


@dataclass(frozen=True)
class Dose:
    """How far a poison has got."""

    marked: int = 0
    """Boxes so far."""
    spread_from: int = 0
    """The boxes still due are counted from this time..."""
    marked_before: int = 0
    """...when this many were marked."""
    dosed: int = 0
    """The time of the last dose."""
    exposed: bool = False
    """Further doses come by themselves."""
    onset: int | None = None
    """The time of the first box."""
    wounds: Wounds = (0, 0, 0)
    """The track as the dose found it: the whole course counts as one wound on that."""
    potency: int = 0


@dataclass(frozen=True)
class Course:
    """Something running on the clock for one character.

    Its rule is `Ruleset.courses[kind]`, whose docstring says what `damage` and `hits` count for that kind.
    """

    kind: str
    name: str
    due: int
    """When its rule's `fall_due` is next called."""
    began: int = 0
    ends: int | None = None
    """None goes on until something ends it."""
    every: int = 0
    """Seconds between repeats, or between a poison's doses."""
    damage: int = 0
    """Its strength."""
    wound: str = "lethal"
    hits: int = 0
    """What has been rolled or counted so far."""
    other: str = ""
    """Another character that it depends on."""
    cause: Item | None = None
    """A copy of the hazard, so that editing the catalog does not change it."""
    dose: Dose | None = None
    secret: bool = False
    """A secret action began it, so its lines in the log are private too."""


@dataclass(frozen=True)
class LostDots:
    """Attribute dots that come back one each period, in the order that they were lost."""

    attributes: tuple[str, ...]
    period: int
    due: int


@dataclass(frozen=True)
class Mending:
    """Time towards healing. One type of wound mends at a time, and the others keep what they had."""

    banked: Wounds = (0, 0, 0)
    wound: int | None = None
    began: int = 0
    due: int | None = None


@dataclass(frozen=True)
class Turn:
    """What a character has done in the round that began at `time`. It lapses with that round."""

    time: int = -1
    used: int = 0
    """Actions."""
    defended: int = 0
    """Attacks met with Defense."""
    attackers: tuple[str, ...] = ()
    """Those who have attacked them at close quarters, in order."""
    reckless: bool = False
    """Defense has been given up."""
    willpower: bool = False
    """A point has been spent."""
    pace: str = ""
    extra_passes: int = 0
    simultaneous: int | None = None
    """The wound penalty from before blows that landed at the same moment as this character's turn."""


_fresh_turn = lru_cache(maxsize=128)(Turn)


@lru_cache(maxsize=1024)
def bare_name(name: str) -> str:
    """A merit or a power as the rules know it: without a rating, or whatever follows a bracket."""
    return fold(name.partition("(")[0]).rstrip(" 0123456789•●")


@dataclass(frozen=True)
class Character:
    id: str
    name: str
    role: Role = "foe"
    template: str = ""
    traits: dict[str, int] = field(default_factory=dict)
    """Attributes, skills and the game's other ratings, by key."""
    specialties: dict[str, str] = field(default_factory=dict)
    merits: dict[str, int] = field(default_factory=dict)
    powers: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    about: dict[str, str] = field(default_factory=dict)
    overrides: dict[str, int] = field(default_factory=dict)
    """Derived traits set by hand. `pool` stands in for Attribute + skill on every action."""
    reserves: dict[str, int] = field(default_factory=dict)
    """The size of each free-named pool, such as Vitae."""
    gear: tuple[Item, ...] = ()
    """Each has a name of its own."""
    notes: str = ""

    spent: dict[str, int] = field(default_factory=dict)
    wounds: Wounds = (0, 0, 0)
    conditions: tuple[Condition, ...] = ()
    courses: tuple[Course, ...] = ()
    lost: tuple[LostDots, ...] = ()
    mending: Mending = Mending()
    dying_until: int | None = None
    stable: bool = False
    dead: bool = False
    mortal_wounds: int = 0
    hurt_at: int | None = None
    """When the last wound landed, if first aid has not been tried on it."""
    turn: Turn = Turn()
    in_hand: str = ""
    last_attack: Action | None = None

    @property
    def armor(self) -> Item | None:
        for item in self.gear:
            if item.worn:
                return item
        return None

    @property
    def weapons(self) -> list[Item]:
        return [item for item in self.gear if item.kind in WEAPONS]

    @property
    def wielded(self) -> Item | None:
        """The weapon last used, or else the first one carried."""
        held = [item for item in self.weapons if not item.dropped]
        if self.in_hand:
            return next((item for item in held if item.name == self.in_hand), None)
        return held[0] if held else None

    def item(self, name: str) -> Item | None:
        for item in self.gear:
            if item.name == name:
                return item
        wanted = fold(name)
        return next((item for item in self.gear if fold(item.name) == wanted), None)

    def condition(self, name: str) -> Condition | None:
        for condition in self.conditions:
            if condition.name == name:
                return condition
        return None

    @property
    def captor(self) -> str:
        """Whoever has them immobilized in a hold."""
        pinned = self.condition("Immobilized")
        held = pinned and any(each.name == "Grappled" and each.other == pinned.other for each in self.conditions)
        return pinned.other if pinned and held else ""

    def course(self, kind: str, name: str = "") -> Course | None:
        for course in self.courses:
            if course.kind == kind and name in ("", course.name):
                return course
        return None

    def merit(self, name: str) -> int:
        """Dots in a merit, named in lower case."""
        for merit, dots in self.merits.items():
            if bare_name(merit) == name:
                return dots
        return 0

    def has_power(self, name: str) -> bool:
        return bool(self.powers) and name in map(bare_name, self.powers)

    def has_tag(self, tag: str) -> bool:
        return bool(self.tags) and fold(tag) in map(fold, self.tags)

    def turn_at(self, now: int) -> Turn:
        return self.turn if self.turn.time == now else _fresh_turn(now)
