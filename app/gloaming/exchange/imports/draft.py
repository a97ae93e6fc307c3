"""A character being put together from a stat block or a PDF sheet."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from gloaming.exchange.imports import armor, bounds, equipment, gear_lists
from gloaming.exchange.imports.haul import Names
from gloaming.exchange.imports.markup import quoted, split_list
from gloaming.exchange.imports.vocabulary import Rated, rated
from gloaming.rules import cast, limits
from gloaming.rules.character import Character, Role, bare_name
from gloaming.rules.fields import Field, checked_name
from gloaming.rules.items import Item
from gloaming.rules.play import Play
from gloaming.rules.values import Refused, evolve, fold
from gloaming.rules.wording import listing
from gloaming.rules.world import World

DISCIPLINE = re.compile(r" \((?:(?:Basic|Advanced|Elder) [^()]*|[^()]* Devotion)\)$")
"""After Sundown names a power's discipline after it."""
ONE_COPY = "Give it to those who have it, in the encounter."
_IN_WORDS = re.compile(r"(?:\b[x×] ?([0-9])|([0-9]) dots?)(?=\)?$)")
_PRINTED_POOL = re.compile(r"\bPool: ([0-9]{1,2})$", re.MULTILINE)
_DICE = re.compile(r"(\w+) \(?\+?([0-9]{1,2})( (?:soak )?dice)?\)?", re.IGNORECASE)
_PUT_AWAY = re.compile(r"\b(?:not worn|unworn|not wearing)\b", re.IGNORECASE)


def _rated(text: str) -> Rated | None:
    """A merit or a power, whose rating may also be `x2` or `2 dots`."""
    return rated(_IN_WORDS.sub(r"\1\2", text))


class Draft:
    def __init__(self, world: World, name: str, role: Role) -> None:
        self.world, self.rules = world, world.ruleset
        self.name, self.role = name or "Unnamed", role
        self.traits: dict[str, int] = {}
        self.printed: dict[str, int] = {}
        """Derived traits as the source gives them."""
        self.bracketed: dict[str, int] = {}
        """The 2 of `Defense: 3 (2 in flak jacket)`, and the 4 of `Willpower 2/4`."""
        self.pool = 0
        """What a minor foe rolls for every action."""
        self.reserves: dict[str, int] = {}
        self.spent: dict[str, int] = {}
        self.specialties: dict[str, str] = {}
        self.merits: dict[str, int] = {}
        self.about: dict[str, str] = {}
        self.powers: list[str] = []
        self._idle_powers: list[str] = []
        """Those with a rating that the rules do nothing with."""
        self.tags: list[str] = []
        self.gear: list[Item] = []
        self.notes: list[str] = []
        self.prose: list[int] = []
        """Which of the notes are prose, kept as written."""
        self.understood: set[str] = set()
        """The sentences of prose that gear was taken from."""
        self.doubts = ["No name was found."] if not name else []
        """What was not understood, and what had to be assumed."""

    def write_up(self, text: str) -> None:
        self.prose.append(len(self.notes))
        self.notes.append(text)

    def unread(self, text: str, reason: str = "") -> None:
        text = " ".join(text.split()).strip(" ,;")
        self.notes.append(text)
        self.doubts.append(f"{quoted(text)} is only kept in the notes. {reason}".strip())

    def attempt(self, text: str, read: Callable[[], object]) -> None:
        try:
            read()
        except Refused as reason:
            self.unread(text, str(reason))

    def rate(self, table: dict[str, int], key: str, label: str, rating: int) -> None:
        field = next((each for each in self.rules.ratings if each.key == key), None)
        (field or Field(key, checked_name(label), "number", low=int(key == "health"))).check(rating)
        if table.setdefault(key, rating) != rating:
            raise Refused(f"{label} is already given as {table[key]}.")

    def specialize(self, skill: str, text: str) -> None:
        self.specialties[skill] = ", ".join(filter(None, (self.specialties.get(skill), text)))

    def add_merit(self, text: str, dots: int = 0) -> None:
        """`dots` is for one whose text has no rating."""
        found = _rated(text)
        name = f"{found.name} ({found.remark})" if found and found.remark else found.name if found else text
        dots = dots or self.rules.merit_costs.get(bare_name(name), 0)
        if not found and not dots:
            self.doubts.append(f"{quoted(text)} has no rating, so it is taken as 1.")
        elif found and found.is_range:
            self.doubts.append(f"{quoted(text)} has two ratings, so the first is taken.")
        rating = found.rating + found.bonus if found else dots or 1
        self.attempt(text, partial(self.rate, self.merits, name, name, rating))

    def add_power(self, text: str) -> None:
        text = DISCIPLINE.sub("", text)
        # A discipline may list its powers, as `Celerity (Quickness)` does.
        outer, _, inner = text.removesuffix(")").partition(" (")
        known = {fold(each): each for each in self.rules.known_powers}
        if any(fold(each) in known for each in split_list(inner)):
            for each in (outer, *split_list(inner)):
                self.add_power(known.get(fold(each), each))
            return
        found = _rated(text)
        bare = fold(found.name if found else text.partition("(")[0])
        name = known.get(bare)
        dice = _DICE.fullmatch(text)
        usual = self.rules.power_dice.get(key := fold(dice[1]) if dice else "", ())
        # Any other bare number is likelier to be its dots in another game.
        if dice and usual and (dice[3] or int(dice[2]) in usual):
            self.attempt(text, partial(self.rate, self.traits, key, self.rules.labels[key], int(dice[2])))
            self.doubts += [] if dice[3] else [f"{quoted(text)} is taken as {dice[2]} dice."]
            text = known[key]
        elif name and fold(text) != bare:
            self.notes += [text] if not found or found.remark else []
            self.doubts.append(f"{quoted(text)} counts as plain {name}. {self.rules.known_powers[name]}")
            text = f"{name} {found.rating}" if found else name
        elif found:
            self._idle_powers.append(text)
        self.powers.append(text)

    def carry(self, item: Item | None) -> None:
        if item and len(self.gear) >= bounds.GEAR:
            raise Refused(f"An imported character can carry {bounds.GEAR} things.")
        if item:
            self.gear.append(self.rules.checked_item(item))

    def add_gear(self, text: str, *, weapon: bool = False) -> None:
        def read() -> None:
            if equipment.ONE_OF_THEM.match(text):
                raise Refused(ONE_COPY)
            for part in gear_lists.apart(self.world, text):
                for item in equipment.read_gear(self.world, part, self.doubts, weapon=weapon):
                    self.carry(item)

        self.attempt(text, read)

    def add_armor(self, text: str) -> None:
        self.attempt(f"Armor: {text}", lambda: self.carry(armor.read_armor(self.world, text, self.doubts)))

    def _worn_gear(self) -> tuple[Item, ...]:
        """One armor is worn. A thing that is listed twice, once with its numbers, is carried once."""
        armors = [item for item in self.gear if item.kind == "armor" and not _PUT_AWAY.search(item.notes)]
        worn = next((item for item in armors if item.worn), armors[0] if armors else None)
        fuller: dict[str, Item] = {}
        gear, names = [], Names()
        for item in sorted(self.gear, key=lambda each: (each.kind == "thing", each is not worn)):
            first = fuller.setdefault(item.name.casefold(), item)
            if first is item or item.kind not in ("thing", "armor"):
                gear.append(item)
        kept = [item for item in self.gear if any(item is each for each in gear)]
        return tuple(evolve(item, name=names.claim(item.name), worn=item is worn) for item in kept)

    def _overrides(self, made: Character) -> dict[str, int]:
        """The printed traits that no formula explains. Books print them before armor, which an override would undo."""
        bare = {each.key: each.value for each in self.rules.derived(evolve(made, gear=()))}
        overrides = {}
        for each in self.rules.derived(made):
            printed, other = self.printed.get(each.key, each.value), self.bracketed.get(each.key)
            if printed in (each.value, bare[each.key]) or other == each.value:
                continue
            by_armor = each.value - bare[each.key]
            overrides[each.key] = printed + by_armor if other == printed + by_armor else printed
            if by_armor and other != printed + by_armor and made.armor:
                self.doubts.append(f"{each.label} {printed} is set by hand, so {made.armor.name} does not change it.")
        return overrides

    def _pools(self, made: Character) -> Iterator[tuple[Item, int, int]]:
        """Each weapon that has a printed pool, with that pool and the one that the sheet gives."""
        for weapon in made.weapons:
            if printed := _PRINTED_POOL.search(weapon.notes):
                play = Play(self.world)
                play.put(evolve(made, id="draft"))
                dice = self.rules.weapon_summary(play, "draft", weapon).partition(" ")[0].replace("−", "-")
                yield weapon, int(printed[1]), int(dice)

    def _with_one_pool(self, made: Character) -> Character:
        """If it was printed as a weapon's, it already counts that weapon's dice."""
        made = evolve(made, overrides=made.overrides | {"pool": self.pool})
        added = next((dice - printed for _, printed, dice in self._pools(made) if printed == self.pool), 0)
        pool = max(0, self.pool - added)
        armed = f" With its weapon, that makes {self.pool}." if added else ""
        self.doubts.append(
            f"It has no Attributes, so every action starts from {pool} dice, before any modifier.{armed}"
            " Initiative and toughness are an ordinary person's, unless given."
        )
        return evolve(made, overrides=made.overrides | {"pool": pool})

    def finish(self, skipped: list[str]) -> Character:
        absent = [self.rules.labels[key] for key in self.rules.attribute_keys if key not in self.traits]
        if absent and not self.pool:
            usual = self.rules.defaults[self.rules.attribute_keys[0]]
            self.doubts.append(f"No rating was found for {listing(absent)}, so {usual} is taken.")
        if self._idle_powers:
            self.doubts.append(f"No roll is changed by {quoted(', '.join(self._idle_powers))}. Apply powers by hand.")
        notes = "\n".join(self.notes)
        if len(notes) > limits.TEXT:
            self.doubts.append(f"Only the first {limits.TEXT:,} characters of the notes are kept.")
        made = Character(
            "",
            self.name,
            self.role,
            traits=self.traits,
            specialties=self.specialties,
            merits=self.merits,
            powers=tuple(dict.fromkeys(self.powers)),
            tags=tuple(dict.fromkeys(self.tags)),
            about=self.about,
            reserves=self.reserves,
            spent=self.spent,
            gear=self._worn_gear(),
            notes=notes[: limits.TEXT],
        )
        if "size" in self.traits:
            # A printed Size already counts any merit that adds to it.
            made = evolve(made, traits=made.traits | {"size": max(1, 2 * made.traits["size"] - self.rules.size(made))})
        if self.printed:
            made = evolve(made, overrides=self._overrides(made))
        if self.pool:
            made = self._with_one_pool(made)
        made = cast.checked_character(self.rules, made)
        # A printed pool that the traits do not give often means a missing skill.
        for weapon, printed, dice in self._pools(made):
            if dice != printed:
                self.doubts.append(f"{weapon.name} has a pool of {dice} by the sheet, and {printed} as written.")
        skipped += (f"{made.name}: {doubt}" for doubt in self.doubts)
        return made
