"""Pools of ten-sided dice."""

import random

from gloaming.rules.dice import DRAMATIC_FAILURE, Chances, Die, Faces, Roll, add_chances

_SUCCESS = 8
_EXCEPTIONAL = 5


def _one_die(lowest: int, again: int) -> Chances:
    """One die that succeeds from `lowest` and is thrown again from `again`."""
    stop, on = (again - lowest) / 10, (11 - again) / 10
    fail = 1 - stop - on
    return {0: fail} | {hits: on ** (hits - 1) * (stop + on * fail) for hits in range(1, 40)}


class D10(Die):
    sides = 10
    target = _SUCCESS
    hit = "success"
    lowest = DRAMATIC_FAILURE
    has_chance_die = True

    def throw(self, roll: Roll, rng: random.Random) -> tuple[int, Faces]:
        chance = roll.dice <= 0
        lowest, again = (10, 10) if chance else (_SUCCESS, roll.again)
        faces: list[int] = []
        for _ in range(max(1, roll.dice)):
            faces.append(rng.randint(1, 10))
            if chance and faces == [1]:
                return DRAMATIC_FAILURE, ((1, False),)
            if roll.rote and faces[-1] < lowest:
                faces.append(rng.randint(1, 10))
            while faces[-1] >= again:
                faces.append(rng.randint(1, 10))
        return sum(face >= lowest for face in faces), tuple((face, face >= lowest) for face in faces)

    def pool_chances(self, dice: int, again: int, rote: bool) -> Chances:
        if dice > 1:
            halves = (self.chances(Roll("", "", n, 0, again, rote)) for n in (dice // 2, dice - dice // 2))
            return add_chances(*halves)
        one = _one_die(_SUCCESS, again) if dice else _one_die(10, 10)
        dramatic = 0.0 if dice else 0.1
        failure = one[0] - dramatic
        chances = {hits: p + rote * failure * p for hits, p in one.items()} | {0: failure * (one[0] if rote else 1)}
        return {hits: p for hits, p in ({DRAMATIC_FAILURE: dramatic} | chances).items() if p > 1e-18}

    def scores(self, roll: Roll, face: int) -> bool:
        return face == self.sides if self.is_chance(roll) else super().scores(roll, face)

    def verdict(self, hits: int, needed: int) -> str:
        return "Exceptional success" if hits >= max(_EXCEPTIONAL, needed) else super().verdict(hits, needed)
