"""Rolls, and where their results come from."""

import random
from abc import ABC, abstractmethod
from bisect import bisect
from collections import Counter
from collections.abc import Mapping
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from gloaming.rules.wording import count

DRAMATIC_FAILURE = -1

Chances = dict[int, float]
Faces = tuple[tuple[int, bool], ...]
"""Each face thrown, and whether it scored."""
Typed = int | tuple[int, ...]
"""What real dice gave: their hits, or their faces."""
ThrowKey = tuple[str, str, int]
"""Who rolls, the roll's name, and how many of those they made before."""


class Roll(NamedTuple):
    """A roll that is ready to be made."""

    who: str
    name: str
    dice: int
    """May be below 0: each game has its own rule for that."""
    needed: int = 0
    again: int = 10
    rote: bool = False
    """Failures are thrown once more."""
    fixed: int | None = None
    """The result, where the rules call for no throw."""
    about: str = ""
    """Tells it from others of its name, such as “against Toxic”."""
    inflicted: bool = False
    """It is thrown against `who`, as a blast's dice are."""
    by: str = ""
    """Whose dice they are, if they are thrown for `who`, as a doctor's are."""


class Throw(NamedTuple):
    key: ThrowKey
    roll: Roll
    hits: int
    faces: Faces
    """Empty when only its hits were typed in, or it was not thrown."""
    result: int
    """After any opposing dice."""
    time: int = 0
    """On the game clock."""


class Die(ABC):
    """A game's way of rolling a pool."""

    sides: int
    target: int
    """The lowest face that scores."""
    hit: str
    """What it calls a die that scores."""
    lowest = 0
    """The lowest result that a roll can have."""
    has_chance_die = False
    """Whether a pool of no dice still throws one."""

    @abstractmethod
    def throw(self, roll: Roll, rng: random.Random) -> tuple[int, Faces]: ...

    @abstractmethod
    def pool_chances(self, dice: int, again: int, rote: bool) -> Chances: ...

    def rerolled(self, roll: Roll, faces: Faces) -> Faces:
        """The last of them, where a game throws the misses again all at once."""
        return ()

    def scores(self, roll: Roll, face: int) -> bool:
        return face >= self.target

    def chances(self, roll: Roll) -> Chances:
        """Exact to 1e-15. The result is shared: do not change it."""
        if roll.fixed is not None:
            return {roll.fixed: 1.0}
        return _pool_chances(self, max(roll.dice, 0), roll.again, roll.rote)

    def is_chance(self, roll: Roll) -> bool:
        return self.has_chance_die and roll.dice <= 0 and roll.fixed is None

    def verdict(self, hits: int, needed: int) -> str:
        return "Success" if hits >= needed else "Failure"

    def tell(self, hits: int) -> str:
        return "a dramatic failure" if hits < 0 else count(hits, self.hit)


class PlainDie(Die):
    """One die, read for its face."""

    lowest = 1

    def __init__(self, sides: int) -> None:
        self.sides = sides

    def throw(self, roll: Roll, rng: random.Random) -> tuple[int, Faces]:
        return rng.randint(1, self.sides), ()

    def pool_chances(self, dice: int, again: int, rote: bool) -> Chances:
        return dict.fromkeys(range(1, self.sides + 1), 1 / self.sides)

    def tell(self, hits: int) -> str:
        return str(hits)


@cache
def _pool_chances(die: Die, dice: int, again: int, rote: bool) -> Chances:
    return die.pool_chances(dice, again, rote)


@cache
def _ladder(die: Die, dice: int, again: int, rote: bool) -> tuple[list[int], list[float]]:
    chances = _pool_chances(die, max(dice, 0), again, rote)
    return list(chances), list(accumulate(chances.values()))[:-1]


def add_chances(one: Chances, other: Chances) -> Chances:
    """The chances of each sum, without those too rare to count."""
    total: Chances = {}
    for first, p in one.items():
        for second, q in other.items():
            total[first + second] = total.get(first + second, 0.0) + p * q
    return {hits: p for hits, p in sorted(total.items()) if p > 1e-18}


class Dice:
    """Random dice, except for the throws typed in from real ones.

    Each throw has a stream of its own. So a changed modifier adds or removes dice and leaves the rest
    as they fell, and one long wait rolls just what many short ones would.
    """

    def __init__(self, seed: int | None = None, typed: Mapping[ThrowKey, Typed] | None = None) -> None:
        self.seed = random.getrandbits(63) if seed is None else seed
        self.typed = typed or {}
        self._thrown: Counter[tuple[str, str]] = Counter()
        self._alike: Counter[tuple[str, str, str]] = Counter()

    def throw(self, die: Die, roll: Roll) -> Throw:
        key = (roll.who, roll.name, self._thrown[roll.who, roll.name])
        self._thrown[roll.who, roll.name] += 1
        self._alike[roll.who, roll.name, roll.about] += 1
        hits, faces = (roll.fixed, ()) if roll.fixed is not None else self.result(die, roll, key)
        return Throw(key, roll, hits, faces, hits)

    def result(self, die: Die, roll: Roll, key: ThrowKey) -> tuple[int, Faces]:
        typed = self.typed.get(key)
        if typed is None:
            # A medic's dice for one patient stay as they fell when another patient is added.
            alike = (roll.who, roll.name, self._alike[roll.who, roll.name, roll.about] - 1)
            return die.throw(roll, random.Random(f"{self.seed}{alike}{roll.about}"))
        if isinstance(typed, int):
            return max(typed, die.lowest), ()
        faces = tuple((face, die.scores(roll, face)) for face in typed)
        return sum(scored for _, scored in faces), faces

    def hits(self, die: Die, roll: Roll) -> int:
        """A throw that nobody will look at."""
        return self.throw(die, roll).hits


class LoadedDice(Dice):
    """Every throw gives the same result, or as near as its pool allows, to see how an action could go."""

    def __init__(self, hits: int = 0) -> None:
        super().__init__(0)
        self._hits = hits

    def result(self, die: Die, roll: Roll, key: ThrowKey) -> tuple[int, Faces]:
        return self._hits and min(self._hits, max(die.chances(roll))), ()


class QuickDice(Dice):
    """Draws each result straight from its exact chances, with no faces."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.rng = random.Random(seed)

    def hits(self, die: Die, roll: Roll) -> int:
        if roll.fixed is not None:
            return roll.fixed
        results, steps = _ladder(die, roll.dice, roll.again, roll.rote)
        return results[bisect(steps, self.rng.random())]
