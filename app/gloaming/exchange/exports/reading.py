"""The log, read from its newest entry back, through one reader's filter."""

from typing import NamedTuple

from gloaming.campaign import Campaign, Entry, Query
from gloaming.exchange.exports.audience import Reader
from gloaming.exchange.exports.initiative import folded
from gloaming.exchange.steps import Steps
from gloaming.rules.events import Detail, Event
from gloaming.rules.values import evolve
from gloaming.rules.waiting import ALL_THE_WHILE

PAGE = 200
_ON_THE_CLOCK = ("action", "harm", "recovery", "condition")


class Seen(NamedTuple):
    """All that is kept of an entry once the reader's filter has run."""

    session: str
    encounter: str
    real_time: str
    event: Event | None
    details: tuple[str, ...]
    states: tuple[Detail, ...]
    until: int | None
    """If it is a wait, the game time when that ended."""


def read(campaign: Campaign, reader: Reader, query: Query, share: float) -> Steps[list[Seen]]:
    """Oldest first. Its progress runs up to `share`."""
    seen: list[Seen] = []
    page = campaign.entries(query, limit=PAGE)
    if not page:
        return seen
    newest, later = page[-1].id, page[-1]
    until = _time_after(campaign, newest)
    left: dict[str, Detail] = {}
    while page:
        for entry in reversed(page):
            if entry.real_time != later.real_time:
                left.clear()
            if entry is not later and not could_fall_due(later.event, later.real_time, entry.real_time):
                until = later.event.time
            left.update((each.state_of, each) for each in entry.event.details if each.state_of)
            if (each := _see(reader, entry, left, until)).event or each.states:
                seen.append(each)
            later = entry
        yield share * (1 - page[0].id / newest)
        page = campaign.entries(query, before=page[0].id, limit=PAGE) if len(page) == PAGE else []
    return seen[::-1]


def could_fall_due(event: Event, real_time: str, waited_at: str) -> bool:
    """Whether a wait could have brought this event. The log does not mark gestures, but each has one real time."""
    alone = len(event.who) < 2 or event.text.endswith(ALL_THE_WHILE)
    return real_time == waited_at and event.kind in _ON_THE_CLOCK and alone


def session_end(campaign: Campaign, session: str) -> int | None:
    """The game time that a session has reached. None if it has no lines."""
    last = campaign.entries(Query(session), limit=1)
    return _time_after(campaign, last[0].id) if last else None


def _time_after(campaign: Campaign, id: int) -> int | None:
    """The game time at which whatever followed an entry began."""
    if campaign.entries(limit=1)[0].id == id:
        return campaign.world.now
    (entry,) = campaign.entries(before=id + 2, limit=1)
    return entry.event.time if entry.id > id else None


def _see(reader: Reader, entry: Entry, left: dict[str, Detail], until: int | None) -> Seen:
    event = reader.event(entry.event) or reader.wound(entry.event, left)
    details: tuple[str, ...] = ()
    if event and event.details:
        # The end of a fight lists everyone's state apart.
        kept = (each for each in event.details if not (each.state_of and event.kind == "outcome"))
        details = folded(f"Afterwards, {each.text}" if each.state_of else each.text for each in kept)
        event = evolve(event, details=())
    elif event and event.kind == "setup":
        event = None
    return Seen(entry.session, entry.encounter, entry.real_time, event, details, reader.states(entry.event), until)
