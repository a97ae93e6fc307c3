"""Whom the party turns to for care."""

from gloaming.rules import acting
from gloaming.rules.character import Character
from gloaming.rules.play import Play


def best_medic(play: Play, besides: str = "") -> Character | None:
    """The player character with the most Medicine who can act. Of equals, the least hurt."""
    party = (each for each in play.world.characters.values() if each.role == "player" and each.id != besides)
    able = (each for each in party if not acting.hindrance(play, each.id))
    return max(able, key=lambda each: (play.rules.trait(each, "medicine"), -sum(each.wounds)), default=None)
