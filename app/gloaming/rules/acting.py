"""Who may act, what it costs them, and what wounds and conditions do to their dice."""

from gloaming.rules import conditions
from gloaming.rules.action import Modifier
from gloaming.rules.character import Character
from gloaming.rules.play import Play
from gloaming.rules.values import Refused, evolve

SENSE_SKILLS = ("perception", "empathy")


def hindrance(play: Play, who: str, *, physical: bool = True, escaping: bool = False) -> str:
    """Why a character cannot act at all, or nothing if they can."""
    character, track = play[who], play.rules.track
    if track.down(character) and play.turn(who).simultaneous is None:
        return f"{character.name} is {track.status(character)}."
    if physical and character.conditions:
        for condition in conditions.in_force(character):
            if condition.flag("no_physical") or (condition.flag("held") and not escaping):
                return f"{condition.name} leaves {character.name} unable to do that."
    return ""


def has_last_turn(play: Play, who: str) -> bool:
    """They were dropped by someone with the same initiative, and so act before they fall."""
    return play.turn(who).simultaneous is not None and play.rules.track.down(play[who])


def lost_action(play: Play, who: str) -> str:
    """The condition that has cost a character this round's action, if any."""
    for condition in play[who].conditions:
        if condition.flag("loses_action") and condition.since <= play.now:
            return condition.name
    return ""


def actions_left(play: Play, who: str) -> int:
    """In this turn, or, outside the order of a fight, in this round."""
    if lost_action(play, who):
        return 0
    turns = play.rules.passes(play[who], play.now)
    if turns > 1 and play.encounter and (point := play.encounter.point) and play.encounter.combatant(who):
        turns = min(turns, point[0] + 1)
    return max(0, turns * play.rules.actions - play.turn(who).used)


def can_act(play: Play, who: str) -> bool:
    return not hindrance(play, who, escaping=True) and actions_left(play, who) > 0


def act(play: Play, who: str, cost: int = 1, *, physical: bool = True, escaping: bool = False) -> None:
    """Take an action. The Storyteller may allow one out of turn or over the limit, so that is only noted."""
    if reason := hindrance(play, who, physical=physical, escaping=escaping):
        raise Refused(reason)
    if not cost:
        return
    if play.narrate and play.fighting(who):
        if play.rules.track.down(play[who]):
            play.remarks.append("at the same moment as they fall")
        if play.encounter and play.encounter.turn != who and who not in play.action.names("with"):
            play.remarks.append("out of turn")
        if actions_left(play, who) < cost:
            lost = lost_action(play, who)
            play.remarks.append(f"while {lost.lower()}" if lost else "over the action limit")
    if play[who].conditions and play.fighting(who) and conditions.remove(play, who, "Surrendered"):
        play.remarks.append("back in the fight")
    turn = play.turn(who)
    play.put_turn(who, evolve(turn, used=turn.used + cost))


def spend(play: Play, who: str, key: str, points: int = 1) -> None:
    character = play[who]
    reserve = next(each for each in play.rules.reserves(character) if each.key == key)
    if reserve.left < points:
        raise Refused(f"{character.name} has {reserve.left or 'no'} {reserve.label} left.")
    play.put(evolve(character, spent=character.spent | {key: character.spent.get(key, 0) + points}))
    action = play.action
    alone = not (action.targets or action.values) if who == action.by else action.do == "stabilize"
    play.remark_on(who, f"{'' if alone else f'{character.name} '}spends {points} {reserve.label}")


def is_social(play: Play, attribute: str, skill: str) -> bool:
    return attribute in play.rules.attributes["Social"] or skill in play.rules.skills["Social"]


def trait_lines(play: Play, character: Character, attribute: str, skill: str, specialty: bool) -> list[Modifier]:
    rules = play.rules
    if character.overrides and "pool" in character.overrides:
        return [("Pool", character.overrides["pool"])]
    lines = [rules.line(character, attribute)]
    if skill in rules.defaults:
        lines.append(rules.line(character, skill))
        lines += rules.untrained(character, skill, specialty)
    elif skill:
        lines.append((skill, character.merits[skill]))
    if specialty:
        lines.append((character.specialties.get(skill) or "Specialty", rules.specialty_dice))
    return lines


def wound_penalty(play: Play, character: Character) -> int:
    """Wounds from someone with the same initiative count only after this turn."""
    penalty = character.turn.simultaneous if character.turn.time == play.now else None
    return play.rules.track.penalty(character) if penalty is None else penalty


def action_lines(play: Play, who: str, attribute: str, skill: str = "", specialty: bool = False) -> list[Modifier]:
    """The pool of an attack or a skill test."""
    character = play[who]
    lines = trait_lines(play, character, attribute, skill, specialty)
    penalty = wound_penalty(play, character)
    if play.narrate and penalty < play.rules.track.penalty(character):
        lines.append(("New wounds count after this turn", 0))
    if penalty:
        lines.append(("Wounds", -penalty))
    if character.conditions:
        keys = ["actions"]
        keys += [group.lower() for group in ("Physical", "Mental") if attribute in play.rules.attributes[group]]
        if is_social(play, attribute, skill):
            keys.append("social")
        if skill in SENSE_SKILLS:
            keys.append("senses")
        lines += conditions.lines(character, *keys)
    return lines
