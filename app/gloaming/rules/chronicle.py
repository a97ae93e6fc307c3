"""Changes to the campaign as a whole: sessions, notes, homebrew and house rules."""

from datetime import date, datetime, timedelta

from gloaming.rules import limits, mentions
from gloaming.rules.fields import Field, checked, checked_name
from gloaming.rules.items import Item
from gloaming.rules.play import Play
from gloaming.rules.values import Refused, Values, evolve, fold
from gloaming.rules.wording import YEAR, listing
from gloaming.rules.world import Session


def rename(play: Play, name: str) -> None:
    play.chronicle = evolve(play.chronicle, name=checked_name(name))
    play.say("setup", f"The campaign is renamed {play.chronicle.name}", private=True)


def set_date(play: Play, now: datetime) -> None:
    """Relabel the calendar. No time passes."""
    if not 200 <= now.year <= 9000:
        raise Refused("The year must be from 200 to 9000.")
    play.chronicle = evolve(play.chronicle, epoch=(now - timedelta(seconds=play.now)).isoformat(timespec="seconds"))
    play.say("setup", f"The game date is set to {now:%d %B %Y, %H:%M}", private=True)


def start_session(play: Play, played: date, name: str = "", began: int | None = None) -> str:
    name, began = name or f"Session {len(play.world.sessions) + 1}", play.now if began is None else began
    session = _put_session(play, Session(play.new_id(), name, played.isoformat(), began))
    play.chronicle = evolve(play.chronicle, session=session.id)
    play.say("setup", f"{session.name} begins", private=True)
    return session.id


def _put_session(play: Play, session: Session) -> Session:
    if not -limits.WAIT <= session.began <= play.now + limits.WAIT:
        raise Refused(f"A session must begin within {limits.WAIT // YEAR} years of the story. Set the game date first.")
    session = play.changes["session", session.id] = evolve(session, name=checked_name(session.name))
    return session


def edit_session(play: Play, session: Session) -> None:
    session = _put_session(play, session)
    play.say("setup", f"{session.name}: its name or date is changed", private=True)


def note(play: Play, text: str, *, private: bool = False) -> None:
    if not text.strip():
        raise Refused("A note cannot be empty.")
    Field("", "A note", "text").check(text)
    play.say("note", text.strip(), private=private)


def amend_note(play: Play, session: str, line: int, text: str, private: bool) -> None:
    """The log itself is only ever added to, so the session keeps what its notes have become."""
    Field("", "A note", "text").check(text)
    before = play.world.sessions[session]
    play.changes["session", session] = evolve(before, amended=before.amended | {line: (text.strip(), private)})
    play.say("setup", f"A note is {'edited' if text.strip() else 'deleted'}", private=True)


def set_house_rules(play: Play, values: Values) -> None:
    """Only what differs from our rulings is kept."""
    fields = {field.key: field for field in play.rules.rulings}
    values = checked(fields.values(), values, "House rules")
    changed = [
        f"{fields[key].label}: {value}" for key, value in values.items() if value != play.rules.house.values[key]
    ]
    play.chronicle = evolve(play.chronicle, house_rules={k: v for k, v in values.items() if v != fields[k].default})
    if changed:
        play.say("setup", "House rules change", result=listing(changed), private=True)


def save_entry(play: Play, entry: Item) -> str:
    """Add an entry to the table's own catalog, or change one that is there."""
    return save_entries(play, [entry])[0]


def save_entries(play: Play, entries: list[Item]) -> list[str]:
    own = {id: each for (kind, id), each in play.changes.items() if kind == "homebrew"}
    known = {id: each for id, each in (play.world.homebrew | own).items() if isinstance(each, Item)}
    names, ids = {(each.kind, fold(each.name)): id for id, each in known.items()}, []
    for entry in entries:
        entry = play.rules.checked_item(entry)
        id = entry.id if entry.id in known else play.new_id()
        if names.setdefault((entry.kind, fold(entry.name)), id) != id:
            raise Refused(f"Your catalog already has an entry called “{entry.name}”.")
        play.changes["homebrew", id] = Item(entry.name, entry.kind, entry.values, entry.effects, entry.notes, id)
        ids.append(id)
        if id in known and known[id].name != entry.name:
            mentions.follow_rename(play, known[id], entry.name)
    told = listing(each.name for each in entries) if len(entries) <= 5 else f"{len(entries):,} entries"
    play.say("setup", f"Saved to the catalog: {told}", private=True)
    return ids


def delete_entry(play: Play, id: str) -> None:
    """Copies that characters carry stay as they are."""
    if id not in play.world.homebrew:
        raise Refused("Only your own entries can be deleted.")
    mentions.check_unmentioned(play, play.world.homebrew[id])
    play.changes["homebrew", id] = None
    play.say("setup", f"Deleted from the catalog: {play.world.homebrew[id].name}", private=True)
