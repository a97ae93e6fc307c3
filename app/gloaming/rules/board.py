"""Where things stand on the board, and what follows from that."""

import math
from collections.abc import Iterator, Mapping

from gloaming.rules import acting, conditions, limits, mileage, turns
from gloaming.rules.action import Action
from gloaming.rules.encounter import Marker, Place, between
from gloaming.rules.items import Item
from gloaming.rules.play import Play
from gloaming.rules.prepare import entry_action
from gloaming.rules.ruleset import Band, Ruleset
from gloaming.rules.values import Refused, Values, evolve
from gloaming.rules.wording import listing
from gloaming.rules.world import World

_TOUCHING = 0.3
"""An explosive set down this close to someone's centre is touching them."""
_ELBOW_ROOM, _CLEAR, _SQUEEZED = 2.1, 1.6, 1.2
"""Between centres. Tokens keep their size on a board that is drawn small."""
_SIDESTEPS = sorted(range(-170, 190, 10), key=abs)
"""In degrees around a target, smallest first."""


def _checked(place: Place) -> Place:
    if not all(abs(each) <= limits.DISTANCE for each in place):
        raise Refused(f"The board reaches {limits.DISTANCE:,} in each direction.")
    return round(place[0], 2), round(place[1], 2)


def place(play: Play, places: Mapping[str, Place | None]) -> None:
    """Move tokens. None takes one off the board, but not out of the fight."""
    moved = [evolve(turns.member(play, who), place=at and _checked(at)) for who, at in places.items()]
    turns.put_combatants(play, moved)
    play.say("setup", f"Moved on the board: {listing(play[who].name for who in places)}", places, private=True)


def walker(play: Play, places: Mapping[str, Place | None]) -> str:
    """Whoever is among these, has the turn and can move. Anyone else's token is only put where they are."""
    encounter = play.encounter
    active = encounter.combatant(encounter.turn) if encounter else None
    to = places.get(active.id) if active else None
    if active and active.place and to and between(active.place, to) and not acting.hindrance(play, active.id):
        return active.id
    return ""


def walk(play: Play, places: Mapping[str, Place | None]) -> str:
    """As `place`, but it counts towards the round's movement of whoever has the turn. Returns the rules' word on it."""
    places = _with_captives(play, places)
    who = walker(play, places)
    start, end = turns.member(play, who).place if who else None, places.get(who)
    if not (start and end):
        place(play, places)
        return ""
    distance, unit = between(start, _checked(end)), play.rules.unit
    total = round(play.world.mileage.of(who, play.now) + distance, 1)
    word = play.rules.travel(play, who, total, _joins_melee(play, who, end))
    play.remarks += [mileage.remark(distance, unit), word]
    place(play, {who: end, **places})
    return word and f"{total:,.10g} {unit} this round: {word}"


def _with_captives(play: Play, places: Mapping[str, Place | None]) -> dict[str, Place | None]:
    """Whoever is immobilized in a hold goes along with their holder."""
    carried: dict[str, Place | None] = {}
    for each in turns.opened(play).combatants:
        holder = play[each.id].captor
        if each.place and (end := places.get(holder)) and (start := turns.member(play, holder).place):
            carried[each.id] = each.place[0] + end[0] - start[0], each.place[1] + end[1] - start[1]
    return {**places, **carried, **places}


def _joins_melee(play: Play, who: str, at: Place) -> bool:
    weapon, side = play[who].wielded, turns.member(play, who).side
    enemies = (each for each in turns.opened(play).combatants if each.side != side)
    near = (each.id for each in enemies if each.place and between(each.place, at) <= play.rules.reach)
    return not (weapon and weapon.kind == "ranged") and any(not play.rules.track.down(play[each]) for each in near)


def approach(play: Play, who: str, target: str, gap: float, most: float) -> float:
    """Close a gap, going round others if that is no farther than `most`. Returns the length of the move."""
    encounter = play.encounter
    mover, goal = (encounter.combatant(who), encounter.combatant(target)) if encounter else (None, None)
    if not (encounter and mover and goal and mover.place and goal.place):
        return gap
    (x, y), (to_x, to_y), reach = mover.place, goal.place, play.rules.reach
    if (apart := between(mover.place, goal.place)) <= reach:
        return gap
    # A distance that was typed overrules the board's.
    measured = math.isclose(apart - reach, gap)
    share = max(reach, apart - gap) / math.dist(mover.place, goal.place)
    end = (to_x + (x - to_x) * share, to_y + (y - to_y) * share)
    # Nobody looks at a forecast's tokens, so they may overlap.
    if play.narrate:
        taken = [each.place for each in encounter.combatants if each.place and each.id not in (who, target)]
        around = list(_around(goal.place, end))
        within = [each for each in around if math.dist(mover.place, each) <= most]
        # In a crush a token is set down where it can be seen, and the way there is not counted.
        tries = (_ELBOW_ROOM, within), (_CLEAR, within), (_CLEAR, around), (_SQUEEZED, within), (_SQUEEZED, around)
        free = (at for room, places in tries for at in places if all(math.dist(at, other) >= room for other in taken))
        end = next(free, end)
    turns.put_combatants(play, [evolve(mover, place=_checked(end))])
    return max(gap, min(most, between(mover.place, _checked(end)))) if measured else gap


def _around(centre: Place, wanted: Place) -> Iterator[Place]:
    """The places that are just as far from the centre, nearest first."""
    radius, bearing = math.dist(wanted, centre), math.atan2(wanted[1] - centre[1], wanted[0] - centre[0])
    for degrees in _SIDESTEPS:
        angle = bearing + math.radians(degrees)
        yield centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


def put_marker(play: Play, entry: Item, at: Place, marker_id: str = "", *, quietly: bool = False) -> str:
    """Set a hazard down on the board, or move one that is there."""
    encounter, marker = turns.opened(play), Marker(marker_id or play.new_id(), entry.id, _checked(at))
    others = (each for each in encounter.markers if each.id != marker.id)
    play.put_encounter(evolve(encounter, markers=(*others, marker)))
    if not quietly:
        play.say("setup", f"{entry.name} is {'moved' if marker_id else 'set down'} on the board", private=True)
    return marker.id


def remove_marker(play: Play, marker_id: str) -> None:
    encounter = turns.opened(play)
    play.put_encounter(evolve(encounter, markers=tuple(each for each in encounter.markers if each.id != marker_id)))


def clear_marker(play: Play, marker_id: str) -> None:
    remove_marker(play, marker_id)
    play.say("setup", "A hazard is taken off the board", private=True)


def set_map(play: Play, image: str, width: float) -> None:
    """`image` is the key of one kept in the campaign, or empty for none."""
    if not 0 < width <= limits.DISTANCE:
        raise Refused(f"A map can be up to {limits.DISTANCE:,} wide.")
    play.put_encounter(evolve(turns.opened(play), map_image=image, map_width=width))
    play.say("setup", "The map is changed" if image else "The map is taken away", private=True)


def blast_reach(rules: Ruleset, explosive: Item) -> float:
    return max((band.reach for band in rules.blast_bands(explosive)), default=0)


def detonation(world: World, explosive: Item, at: Place, marker_id: str = "") -> Action:
    """An explosion at a point, with everyone in its reach as a target."""
    reach = blast_reach(world.ruleset, explosive)
    each: dict[str, Values] = {}
    combatants = world.encounter.combatants if world.encounter else ()
    away = {each.id: between(each.place, at) for each in combatants if each.place}
    for combatant in (each for each in combatants if each.place):
        # Tokens in a hold are drawn farther apart than the two stand.
        held = (away[other] + 1 for other in conditions.partners(world.characters[combatant.id]) if other in away)
        if (distance := round(min([away[combatant.id], *held]), 1)) <= reach:
            # Only a throw puts a marker on someone's very centre, and what is thrown lands at their feet.
            thrown = bool(marker_id) and combatant.place == at
            each[combatant.id] = {"distance": distance, "touching": distance <= _TOUCHING and not thrown}
    return Action(
        "explosion", targets=tuple(each), values={"explosive": explosive.name, "marker": marker_id}, each=each
    )


def bands(rules: Ruleset, hazard: Item) -> list[Band]:
    """Only an explosive has any."""
    return rules.blast_bands(hazard) if rules.kinds[hazard.kind].verb == "explosion" else []


def triggered(world: World, hazard: Item, at: Place, marker_id: str = "") -> Action:
    """A hazard on the board, set off. One that does not explode catches whoever is within reach of it."""
    if bands(world.ruleset, hazard):
        return detonation(world, hazard, at, marker_id)
    combatants = world.encounter.combatants if world.encounter else ()
    near = [each.id for each in combatants if each.place and between(each.place, at) <= world.ruleset.reach]
    return entry_action(world, hazard, near)
