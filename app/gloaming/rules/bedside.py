"""Care that is given by hand, to a patient who may lie across the board."""

from collections.abc import Iterable

from gloaming.rules import attacks, distances
from gloaming.rules.action import Action, Verb
from gloaming.rules.character import Character
from gloaming.rules.play import Play
from gloaming.rules.poison import by_carer
from gloaming.rules.values import Values, evolve

_CLOSE_IN = evolve(attacks.CLOSE_IN, hint="Move into reach of the patient.")


def _too_far(play: Play, action: Action) -> float:
    """The distance to a patient out of reach, or else 0. Outside a fight there is time to walk over."""
    if not (action.by and action.targets and play.fighting(action.by)):
        return 0
    distance = distances.distance_to(play, action, action.targets[0])
    return distance if distance > play.rules.reach else 0


def _move_up(play: Play, action: Action) -> None:
    if action.flag("close_in") and (distance := _too_far(play, action)):
        distances.move_up(play, action, action.targets[0], distance)
        if not play.action.by:
            # A move counts for whoever its line names first, and the care's own line names the patient.
            carer, patient = action.by, action.targets[0]
            play.say("action", f"{play[carer].name} goes to {play[patient].name}", (carer, patient))


def by_hand(verb: Verb) -> Verb:
    """The verb, with a move up to its patient. The Storyteller may allow it without one."""

    def run(play: Play, action: Action) -> None:
        _move_up(play, by_carer(action))
        verb.run(play, action)

    def suggest(play: Play, action: Action) -> Values:
        values = verb.suggest(play, action) if verb.suggest else {}
        moving = by_carer(evolve(action, values=values | action.values | {"close_in": True}))
        return values | {"close_in": play.allows(lambda trial: _move_up(trial, moving))}

    def circumstances(play: Play, action: Action) -> set[str]:
        return {"far"} if _too_far(play, by_carer(action)) else set()

    return evolve(verb, run=run, fields=(_CLOSE_IN, *verb.fields), suggest=suggest, circumstances=circumstances)


def note(play: Play, action: Action) -> str:
    action = by_carer(action)
    if _CLOSE_IN not in play.rules.verbs[action.do].fields or not (distance := _too_far(play, action)):
        return ""
    told = f"{play[action.targets[0]].name} is {distance:g} {play.rules.unit} away"
    return f"{told}, so {play[action.by].name} moves up." if action.flag("close_in") else f"{told}, out of reach."


def patients_by_medic(people: Iterable[Character]) -> dict[str, str]:
    """The name of whoever each medic's First Aid is still at work on."""
    treated = ((each, each.course("first_aid")) for each in people if each.courses)
    return {aid.other: each.name for each, aid in treated if aid and aid.other != each.id}
