"""Pools of six-sided dice."""

import random
from math import comb

from gloaming.rules.dice import Chances, Die, Faces, Roll

_HIT = 5


class D6(Die):
    sides = 6
    target = _HIT
    hit = "hit"

    def throw(self, roll: Roll, rng: random.Random) -> tuple[int, Faces]:
        # Each die's second face is drawn whether or not it is used, so spending Edge after a roll keeps its hits.
        pairs = [(rng.randint(1, 6), rng.randint(1, 6)) for _ in range(roll.dice)]
        faces = sorted((first for first, _ in pairs), reverse=True)
        if roll.rote:
            faces += sorted((second for first, second in pairs if first < _HIT), reverse=True)
        return sum(face >= _HIT for face in faces), tuple((face, face >= _HIT) for face in faces)

    def rerolled(self, roll: Roll, faces: Faces) -> Faces:
        return faces[roll.dice :] if roll.rote else ()

    def pool_chances(self, dice: int, again: int, rote: bool) -> Chances:
        p = 5 / 9 if rote else 1 / 3
        return {hits: comb(dice, hits) * p**hits * (1 - p) ** (dice - hits) for hits in range(dice + 1)}
