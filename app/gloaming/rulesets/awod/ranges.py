"""Range bands, and the paces at which ground is covered."""

from typing import NamedTuple

from gloaming.rules import attacks, conditions, limits
from gloaming.rules.character import Character
from gloaming.rules.fields import Choice, Field
from gloaming.rules.play import Play
from gloaming.rules.values import Refused, evolve

BANDS = ("adjacent", "near", "short", "way_out", "extreme", "remote")
REACHES = (2, 5, 20, 100, 1000, limits.DISTANCE)
ADJACENT, NEAR, SHORT, WAY_OUT = range(4)
BAND_CHOICES = tuple(Choice(key, key.replace("_", " ").capitalize(), key[0]) for key in BANDS)
BAND_NAMES = tuple(choice.label for choice in BAND_CHOICES)


class Pace(NamedTuple):
    label: str
    metres: int
    dice: int
    melee_dice: int
    running: bool = False


PACES = {
    "slow_search": Pace("Slow Search", 4, 0, 0),
    "careful_walk": Pace("Careful Walk", 10, 0, 0),
    "ordinary_walk": Pace("Ordinary Walk", 18, -2, -2),
    "rapid_jog": Pace("Rapid Jog", 27, -3, 0),
    "exhausting_run": Pace("Exhausting Run", 60, -4, 0, True),
    "draining_sprint": Pace("Draining Sprint", 100, -6, -6, True),
}
PACE = Field(
    "pace",
    "Pace",
    "choice",
    choices=(Choice("", "As before", "none"), *(Choice(k, p.label) for k, p in PACES.items())),
    stays="never",
)
CRAWL = "slow_search"


def band_at(distance: float) -> int:
    for band, reach in enumerate(REACHES):
        if distance <= reach:
            return band
    return len(BANDS) - 1


def pace_of(play: Play, who: str) -> Pace | None:
    turn = play[who].turn
    return PACES.get(turn.pace) if turn.time == play.now else None


def paces_open_to(character: Character) -> dict[str, Pace]:
    tired = conditions.first(character, "no_running")
    return {key: pace for key, pace in PACES.items() if not (tired and pace.running)}


def pace_for(character: Character, distance: float, *, melee: bool) -> str:
    """The one that covers a distance and costs the fewest dice. Nothing if none does."""
    paces = {key: pace for key, pace in paces_open_to(character).items() if pace.metres >= distance}
    return max(paces, key=lambda key: paces[key].melee_dice if melee else paces[key].dice, default="")


def set_pace(play: Play, who: str, pace: str) -> None:
    if pace not in paces_open_to(play[who]):
        raise Refused(f"{play[who].name} is too tired for a {PACES[pace].label}.")
    play.put_turn(who, evolve(play.turn(who), pace=pace))
    if play[who].conditions:
        conditions.remove(play, who, "Locked On", "In Cover")
        attacks.lose_aim(play, who)
