"""The lines of those whom a blast leaves unharmed, which the story tells as one."""

from gloaming.rules.events import Event
from gloaming.rules.values import evolve
from gloaming.rules.wording import listing


def _subject(names: tuple[str, ...]) -> str:
    return f"{listing(names)} {'is' if len(names) == 1 else 'are'} caught by "


def by(event: Event) -> str:
    """The explosive, if it is such a line."""
    plain = event.kind == "action" and not event.remarks and event.text.startswith(_subject(event.names))
    return event.text.removeprefix(_subject(event.names)) if plain else ""


def together(first: Event, later: Event) -> Event | None:
    if (by(first), first.result, first.private) != (by(later), later.result, later.private):
        return None
    names = first.names + later.names
    return evolve(first, text=_subject(names) + by(first), who=first.who + later.who, names=names)
