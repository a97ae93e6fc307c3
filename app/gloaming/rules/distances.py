"""How far apart two characters are, on the board or off it, and closing that gap."""

from gloaming.rules import board, conditions, mileage
from gloaming.rules.action import Action
from gloaming.rules.items import WEAPONS
from gloaming.rules.play import Play
from gloaming.rules.values import evolve

ACROSS_A_ROOM = 5


def distance_to(play: Play, action: Action, target: str, unknown: float = 1) -> float:
    if "distance" in action.values:
        return action.length("distance")
    on_board = play.encounter.distance(action.by, target) if play.encounter else None
    return unknown if on_board is None else on_board


def _likely_distance(play: Play, by: str, target: str) -> float | None:
    """With no board: where a hold, or the last attack of one on the other, has left the two."""
    if target in conditions.partners(play[by]):
        return 1
    for one, other in ((by, target), (target, by)):
        if other in (turn := play[one].turn).attackers and turn.time >= play.now - play.rules.round_seconds:
            return 1
    # They have had a turn since this one's last, unless this one is under way.
    for one, other in ((by, target), (target, by))[:: 1 if play.turn(by).used else -1]:
        last = play[one].last_attack
        if last and other in (*last.targets, *last.each) and "distance" in (shot := last.at(other)).values:
            weapon = play[one].item(shot.text("weapon")) or play.world.find(shot.text("weapon"), WEAPONS)
            closed = other in last.targets and weapon and weapon.kind == "melee" and not shot.flag("thrown")
            return min(1, shot.length("distance")) if closed else shot.length("distance")
    return None


def remember(play: Play, who: str, other: str, distance: float) -> None:
    """For what is no attack. It is kept beside the last one, which has no targets if there has been none."""
    last = play[who].last_attack or Action("attack", who)
    each = last.each | {other: last.each.get(other, {}) | {"distance": distance}}
    play.put(evolve(play[who], last_attack=evolve(last, each=each)))


def forget(play: Play, who: str, within: float) -> None:
    """With no board: they are no longer beside those whom holds and attacks had placed this near."""
    near = [other for other, distance in around(play, who).items() if distance <= within]
    for each in (who, *near) if near else ():
        last, turn = play[each].last_attack, play[each].turn
        placing = last and (each == who or who in (*last.targets, *last.each))
        attackers = () if each == who else tuple(one for one in turn.attackers if one != who)
        last = last.unplaced() if last and placing else last
        play.put(evolve(play[each], last_attack=last, turn=evolve(turn, attackers=attackers)))


def around(play: Play, who: str) -> dict[str, float]:
    """With no board: how far from someone the living are whom this fight's holds and attacks have placed."""
    fighting = (each.id for each in play.encounter.combatants) if play.encounter and play.fighting(who) else ()
    others = (each for each in (*conditions.partners(play[who]), *fighting) if each != who and not play[each].dead)
    return {other: distance for other in others if (distance := _likely_distance(play, other, who)) is not None}


def usual_distance(play: Play, action: Action, target: str, unknown: float) -> float:
    """What the window offers: as typed, or on the board, or as it last was."""
    likely = _likely_distance(play, action.by, target)
    return distance_to(play, action.at(target), target, unknown if likely is None else likely)


def far(play: Play, action: Action) -> set[str]:
    """The circumstance of a target who is out of reach."""
    beyond = any(distance_to(play, action.at(who), who) > play.rules.reach for who in action.targets)
    return {"far"} if beyond else set()


def move_up(play: Play, action: Action, target: str, distance: float) -> float:
    """Come into reach from this far away. Returns the distance that is left."""
    rules = play.rules
    gap, remarks = distance - rules.reach, len(play.remarks)
    moved = board.approach(play, action.by, target, gap, rules.close_in(play, action, gap))
    if play.log:
        play.remarks.insert(remarks, f"{mileage.remark(moved, rules.unit)} first")
    return rules.reach
