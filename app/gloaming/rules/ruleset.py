"""What a game must supply. The window, scenes, odds and forecasts are built from this alone."""

from __future__ import annotations

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from gloaming.rules import conditions
from gloaming.rules.action import Action, Modifier, Verb
from gloaming.rules.character import Character
from gloaming.rules.dice import Die, Roll
from gloaming.rules.effects import checked_effect
from gloaming.rules.fields import Choice, Field, checked, checked_name
from gloaming.rules.healing import schedule
from gloaming.rules.items import WOUNDS, Item, Kind
from gloaming.rules.track import Track
from gloaming.rules.values import HasValues, Refused, Value, Values, evolve, fold
from gloaming.rules.wording import signed, title

if TYPE_CHECKING:
    from gloaming.rules.courses import CourseRule
    from gloaming.rules.play import Play
    from gloaming.rules.respite import Recovery


class Derived(NamedTuple):
    key: str
    label: str
    lines: list[Modifier]
    """The formula, whether or not it is overridden."""
    value: int


class Reserve(NamedTuple):
    """A pool of points to spend."""

    key: str
    label: str
    size: int
    left: int


class Band(NamedTuple):
    label: str
    reach: float


class HouseRules(HasValues):
    def __init__(self, values: Values) -> None:
        self.values = values


class Ruleset(ABC):
    id: str
    name: str
    unit: str
    """Of distance, abbreviated."""
    round_seconds: int
    actions: int
    """How many a turn holds."""
    reach: float = 2
    dots: int
    """How many a human's sheet shows."""
    die: Die
    track_type: type[Track]
    attributes: dict[str, tuple[str, ...]]
    """Keys under the headings Physical, Mental and Social."""
    skills: dict[str, tuple[str, ...]]
    ratings: tuple[Field, ...]
    """The other numbers in `Character.traits`, such as Size."""
    about: tuple[Field, ...]
    merits_label: str
    known_merits: dict[str, str]
    """Those that change numbers, with what each does."""
    merit_costs: dict[str, int]
    """The dots of those that are had whole or not at all, by their names in lower case."""
    known_powers: dict[str, str]
    power_dice: Mapping[str, tuple[int, ...]] = {}
    """The dice that a power gives at its higher grades, by the key of the rating that holds them."""
    known_tags: dict[str, str]
    bracing: Mapping[str, Value]
    """The choice by which a victim spends a point against a weapon's poison."""
    first_aid_attribute: str
    nimbleness: str
    """The Attribute for footing and the one that Paralysis takes."""
    senses: tuple[str, str]
    """The two traits that pick out a target."""
    specialty_dice: int
    initiative_each_round: bool
    has_thresholds: bool
    """Otherwise a roll needs one success, which goes without saying."""
    ties_are_simultaneous: bool
    borrowed: frozenset[str]
    """What comes from another game, and is therefore a ruling here: `effects`, kinds, or entries by id."""
    poison_kinds: tuple[str, ...] = ("poison",)
    soak_name = "soak"
    """The game's word for the roll that scenes call `soak`."""
    roll_fields: tuple[Field, ...]
    """Options on any action's roll, such as spending Willpower."""
    test_fields: tuple[Field, ...] = ()
    """Further options on a test that need not be made in danger."""
    turn_fields: tuple[Field, ...] = ()
    """Options as a turn passes, each offered while a player character has the kind of course in its `when`."""
    rest_fields: tuple[Field, ...]
    """Options when time passes."""
    rest_at_home: Mapping[str, Value] = {}
    """What the window starts them at for a rest of a day or more."""
    recoveries: tuple[Recovery, ...]
    verbs: dict[str, Verb]
    courses: dict[str, CourseRule]
    reload: Callable[[], Ruleset]
    """Loads this game again, in another process."""

    def __init__(self, rulings: Iterable[Field]) -> None:
        self.rulings = tuple(rulings)
        """The numbers behind our rulings, which a table may change."""
        self.house = HouseRules(checked(self.rulings, {}, "House rules"))
        self.track = self.track_type(self)
        self.attribute_keys = tuple(key for group in self.attributes.values() for key in group)
        self.skill_keys = tuple(key for group in self.skills.values() for key in group)
        self.defaults: dict[str, int] = (
            dict.fromkeys(self.attribute_keys, 2)
            | dict.fromkeys(self.skill_keys, 0)
            | {field.key: int(field.default or 0) for field in self.ratings}  # type: ignore[arg-type]
        )
        """Every key of `Character.traits`, with the value that a new character has."""
        self.labels = {key: title(key) for key in self.defaults} | {f.key: f.label for f in self.ratings}
        self.kinds = self.catalog_kinds()
        self.catalog: dict[str, Item] = {}
        self.aliases: dict[str, tuple[str, ...]] = {}
        """Other names that an entry is found by, by its id."""
        self._by_name: dict[tuple[str, str], Item] = {}

    @abstractmethod
    def catalog_kinds(self) -> dict[str, Kind]:
        """Made again when the house rules change, as their words may quote them."""

    def stock(self, entry: Item, aliases: Iterable[str] = ()) -> None:
        entry = self.checked_item(evolve(entry, id=f"{entry.kind}:{fold(entry.name)}"))
        self.catalog[entry.id] = entry
        self.aliases[entry.id] = tuple(aliases)
        for name in (entry.name, *self.aliases[entry.id]):
            self._by_name[entry.kind, fold(name)] = entry

    def in_prose(self, item: Item) -> str:
        """A table's “Pistol, Hvy.” is a Heavy Pistol in a sentence or on a sheet."""
        if item.name.endswith(".") and (entry := self.find(fold(item.name), [item.kind])):
            return next((name for name in (entry.name, *self.aliases[entry.id]) if "," not in name), item.name)
        return item.name

    def find(self, folded_name: str, kinds: Iterable[str]) -> Item | None:
        return next(filter(None, (self._by_name.get((kind, folded_name)) for kind in kinds)), None)

    def with_house_rules(self, house_rules: Values) -> Ruleset:
        changed = copy.copy(self)
        changed.house = HouseRules(checked(self.rulings, house_rules, "House rules"))
        changed.track = self.track_type(changed)
        changed.kinds = changed.catalog_kinds()
        return changed

    def checked_item(self, item: Item) -> Item:
        """The item with its values in stored form, or the reason that this game cannot use it."""
        if item.kind not in self.kinds:
            raise Refused(f"{self.name} has no catalog called “{item.kind}”.")
        kind = self.kinds[item.kind]
        if item.effects and not kind.takes_effects:
            raise Refused(f"{kind.plural} cannot carry special effects.")
        return evolve(
            item,
            name=checked_name(item.name),
            values=checked(kind.fields, item.values, item.name),
            effects=tuple(checked_effect(self, effect) for effect in item.effects),
        )

    def wound_field(self, key: str = "wound", label: str = "Wound type", default: str = "lethal") -> Field:
        named = zip(WOUNDS, self.track.names, ("normal", "", ""), strict=True)
        return Field(key, label, "choice", default, choices=tuple(Choice(*each) for each in named), main=True)

    def rating(self, character: Character, key: str) -> int:
        """As bought, before anything temporary."""
        value = character.traits.get(key)
        return self.defaults[key] if value is None else value

    def trait(self, character: Character, key: str) -> int:
        """As it is now."""
        value = character.traits.get(key)
        if value is None:
            value = self.defaults[key]
        if character.conditions or character.lost:
            value = max(0, value + sum(number for _, number in self.trait_changes(character, key)))
        return value

    def strength_for_gear(self, character: Character) -> int:
        """A foe with one pool and no Strength of their own can handle whatever they were given."""
        if character.overrides and "pool" in character.overrides and "strength" not in character.traits:
            return max(self.trait(character, "strength"), *(each.number("strength") for each in character.gear), 0)
        return self.trait(character, "strength")

    def in_force(self, character: Character, key: str) -> int:
        """A trait as the sheet shows it, with what merits and powers give."""
        return self.size(character) if key == "size" else self.trait(character, key)

    def trait_changes(self, character: Character, key: str) -> list[Modifier]:
        lines = conditions.lines(character, key)
        if character.lost and (dots := sum(lost.attributes.count(key) for lost in character.lost)):
            lines.append(("Lost dots", -dots))
        if key == self.nimbleness and (numbing := conditions.first(character, "numbs")):
            lines.append((numbing.name, -max(0, self.rating(character, key) + sum(n for _, n in lines))))
        return lines

    def line(self, character: Character, key: str) -> Modifier:
        label, dots = self.labels[key], self.trait(character, key)
        if (character.conditions or character.lost) and dots != (usual := self.rating(character, key)):
            label += f" (usually {usual})"
        return label, dots

    def derive(self, character: Character, key: str, label: str, lines: list[Modifier]) -> Derived:
        return Derived(key, label, lines, character.overrides.get(key, max(0, sum(n for _, n in lines))))

    def derived_lines(self, character: Character, derived: Derived) -> list[Modifier]:
        """The lines that a roll of a derived trait starts from."""
        return [(derived.label, derived.value)] if derived.key in character.overrides else derived.lines

    def roll_label(self, name: str) -> str:
        """A roll's or a tally's name, as it reads in a sentence."""
        return self.soak_name if name == "soak" else name.replace("_", " ")

    def is_silenced(self, weapon: Item) -> bool:
        return weapon.flag("silencer")

    def shots_left(self, weapon: Item) -> str:
        """The end of a weapon's summary, where its ammunition is counted."""
        full = self.magazine(weapon)
        return f" · {max(0, full - weapon.fired)}/{full}" if full else ""

    def reserves(self, character: Character) -> list[Reserve]:
        sizes = [*self.reserve_sizes(character), *((name, name, size) for name, size in character.reserves.items())]
        return [Reserve(key, label, n, max(0, n - character.spent.get(key, 0))) for key, label, n in sizes]

    def is_out(self, character: Character) -> bool:
        """Of the fight, by wounds or by choice."""
        return self.track.down(character) or bool(character.conditions and character.condition("Surrendered"))

    def banes(self, character: Character) -> list[str]:
        """The materials that it cannot shrug off."""
        return []

    def plights(self, character: Character) -> list[str]:
        return [plight for each in character.courses if (plight := self.courses[each.kind].plight)]

    def standing(self, character: Character) -> str:
        """Wounds, penalty, lost dots, conditions and any poison that is no secret, in one line."""
        status, penalty = self.track.status(character), self.track.penalty(character)
        parts = [self.track.summary(character.wounds) or "unhurt"]
        if status != "ok":
            parts.append(status)
        elif penalty:
            parts.append(f"penalty {signed(-penalty)}")
        if not character.dead and (mortality := self.track.mortality(character)):
            parts.append(mortality)
        parts += self.plights(character)
        lost = [key for each in character.lost for key in each.attributes]
        parts += [f"{self.labels[key]} {signed(-lost.count(key))}" for key in dict.fromkeys(lost)]
        borne = () if character.dead else conditions.in_force(character)
        parts += [conditions.label(each) for each in borne if each.name.lower() != status]
        doses = (each for each in character.courses if each.cause and each.cause.kind in self.poison_kinds)
        if any(not each.secret and (each.kind != "poison" or each.damage > each.hits) for each in doses):
            parts.append("poisoned")
        return ", ".join(parts)

    def settle(self, play: Play, who: str) -> None:
        """Bring all that follows from a character's wounds up to date."""
        self.track.settle(play, who)
        character = play[who]
        if character.conditions and self.track.down(character):
            conditions.go_limp(play, who)
        if character.dead:
            lasting = tuple(each for each in play[who].conditions if each.until is None)
            play.put(evolve(play[who], conditions=lasting, courses=()))
            conditions.release(play, who)
        schedule(play, who)

    def brace(self, play: Play, action: Action, who: str, lines: list[Modifier]) -> bool:
        """Spend what a victim chooses to on resisting, and add its lines. True if their misses are thrown again."""
        return False

    def size(self, character: Character) -> int:
        return self.trait(character, "size")

    def passes(self, character: Character, now: int) -> int:
        """Turns in this round."""
        return 1

    def immune_to_poison(self, character: Character) -> bool:
        return False

    def prepared_roll(self, character: Character, roll: Roll, traits: Iterable[str]) -> Roll:
        """A game's last word on a roll that uses these traits."""
        return roll

    def test_roll(self, action: Action, roll: Roll) -> Roll:
        """A test's roll, after the `test_fields` that were chosen."""
        return roll

    def begin_turn(self, play: Play, who: str) -> None:  # noqa: B027
        """Anything that a character must roll as their turn comes."""

    def pace_lines(self, play: Play, who: str, melee: bool) -> list[Modifier]:
        return []

    @abstractmethod
    def damage_code(self, item: Item) -> str:
        """Damage and wound type as the game's tables write them."""

    @abstractmethod
    def derived(self, character: Character) -> list[Derived]: ...

    @abstractmethod
    def reserve_sizes(self, character: Character) -> list[tuple[str, str, int]]:
        """The key, label and size of each of the game's own pools."""

    @abstractmethod
    def untrained(self, character: Character, skill: str, specialty: bool) -> list[Modifier]: ...

    @abstractmethod
    def boost(self, play: Play, action: Action, lines: list[Modifier]) -> tuple[int, bool]:
        """Pay for and add the `roll_fields` that were chosen. Returns the roll's `again` and `rote`."""

    @abstractmethod
    def initiative(self, play: Play, who: str) -> int:
        """Roll a score."""

    @abstractmethod
    def tiebreak(self, character: Character) -> int: ...

    @abstractmethod
    def resistance(self, character: Character) -> list[Modifier]:
        """The pool against poison."""

    @abstractmethod
    def toughness(self, character: Character) -> list[Modifier]:
        """The pool against a knockout."""

    @abstractmethod
    def stride(self, character: Character) -> float:
        """How far they can move in a round and still attack freely."""

    @abstractmethod
    def move_action(self, character: Character, distance: float) -> tuple[Action, float]:
        """The gentlest way to spend a round covering a distance, and how much of it that covers."""

    @abstractmethod
    def magazine(self, weapon: Item) -> int:
        """Its ammunition when full, or 0 if that is not counted."""

    @abstractmethod
    def range_bands(self, character: Character, weapon: Item, thrown: bool = False) -> list[Band]:
        """Nearest first. The last one ends at its reach."""

    @abstractmethod
    def blast_bands(self, explosive: Item) -> list[Band]:
        """Innermost first."""

    @abstractmethod
    def weapon_summary(self, play: Play, who: str, weapon: Item) -> str:
        """For the sheet, such as `4 dice · Damage 2`."""

    @abstractmethod
    def close_in(self, play: Play, action: Action, gap: float) -> float:
        """Check, and pay for, a move that brings an attacker into reach. Returns how far that lets them go."""

    @abstractmethod
    def travel(self, play: Play, who: str, total: float, melee: bool) -> str:
        """Pay for having come this far in the round, maybe into melee. Returns what there is to say of it."""

    @abstractmethod
    def poison(self, play: Play, action: Action, victim: str, poison: Item) -> None:
        """Give one dose."""
