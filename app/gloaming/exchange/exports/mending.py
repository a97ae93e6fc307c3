"""The lines of routine healing, which the story sums up and the Table's log passes over for foes."""

from gloaming.rules.events import Event
from gloaming.rules.values import evolve


def _heals(event: Event) -> bool:
    """Short of changing anyone's status, which would add a sentence."""
    name = event.names[0] if event.names else ""
    return event.text.startswith(f"{name} heals ") and f"{name} is " not in event.result


def is_setback(event: Event) -> bool:
    return event.kind == "harm" and bool(event.names) and event.text.startswith(f"{event.names[0]} heals ")


def is_healing_step(event: Event) -> bool:
    routine = event.kind == "recovery" and bool(event.who) and not event.result
    routine = routine and not event.text.startswith(f"{event.names[0]} regains ")
    return routine or (is_setback(event) and _heals(event))


def is_unseen_healing(event: Event) -> bool:
    """Wounds that mend with time, well or badly, out of the players' sight."""
    return event.private and is_healing_step(event) and _heals(event)


def without_strokes(event: Event) -> Event:
    """Only its change of status. With the other steps left out, its count would pass for the whole rest's."""
    name = event.names[0] if event.names else ""
    if event.kind == "recovery" and event.text.startswith(f"{name} heals ") and event.result.startswith(f"{name} is "):
        return evolve(event, text=event.result, figures="", result="", remarks=())
    return event
