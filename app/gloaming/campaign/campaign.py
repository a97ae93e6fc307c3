"""An open campaign. Every change goes through `commit`: one command, one transaction, one notice."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Self, TypeVar

from gloaming import rulesets
from gloaming.rules import chronicle
from gloaming.rules.action import Action
from gloaming.rules.dice import Dice
from gloaming.rules.encounter import Encounter
from gloaming.rules.fields import checked_name
from gloaming.rules.mileage import Mileage
from gloaming.rules.play import Outcome, Play
from gloaming.rules.resolve import resolve
from gloaming.rules.values import Refused
from gloaming.rules.world import CHRONICLE, Changes, Chronicle, EntityKind, World
from gloaming.storage import rescue, store
from gloaming.storage.errors import Damaged, Overtaken
from gloaming.storage.log import Entry, Query
from gloaming.storage.rescue import Tick
from gloaming.storage.store import Step, Store

SUFFIX = ".gloaming"
_ROUND_OF_LINES = 200
T = TypeVar("T")


@dataclass(frozen=True)
class Notice:
    """What a command, an undo or a redo has just changed."""

    label: str
    before: Changes
    after: Changes
    added: tuple[Entry, ...] = ()
    removed: tuple[Entry, ...] = ()
    reloaded: bool = False
    """The change came from another window. Any part of the log's end may differ, so read it again."""
    replayed: bool = False
    """It is an undo or a redo."""

    @property
    def amends_notes(self) -> bool:
        pairs = ((self.before[key], self.after[key]) for key in self.after if key[0] == "session")
        return any(getattr(old, "amended", {}) != getattr(new, "amended", {}) for old, new in pairs)

    def ids(self, kind: EntityKind) -> set[str]:
        return {id for each, id in self.after if each == kind}


class Campaign:
    """Raises `Refused` for the impossible and `StorageError` when the file fails. Neither changes anything."""

    def __init__(self, opened: Store) -> None:
        self._store = opened
        self.world = opened.world
        self.listeners: list[Callable[[Notice], None]] = []
        self.closed = False
        self._read_mileage()

    def _read_mileage(self) -> None:
        fighting = any(each.running for each in self.world.encounters.values())
        recent = self.entries(limit=_ROUND_OF_LINES) if fighting else ()
        self.world.mileage = Mileage(each.event for each in recent)

    @classmethod
    def create(cls, path: Path, name: str, ruleset: str, prepare: Callable[[Play], object] | None = None) -> Self:
        """A new file. Whatever `prepare` sets up is there from the start, and is not a step to undo."""
        world = World(rulesets.load(ruleset), Chronicle(checked_name(name), ruleset))
        play = Play(world)
        chronicle.start_session(play, date.today())
        if prepare:
            prepare(play)
        world.apply(play.finish("").changes)
        store.create(path, world)
        return cls.open(path)

    @classmethod
    def open(cls, path: Path, *, read_only: bool = False) -> Self:
        """With `read_only` the file stays as it is, even one of an older format or one whose last write was cut off."""
        return cls(Store(path, writable=not read_only))

    def close(self) -> None:
        self.closed = True
        self._store.close()

    @property
    def path(self) -> Path:
        return self._store.file.path

    @property
    def revision(self) -> int:
        """Rises with each write."""
        return self._store.file.head.revision

    @property
    def depth(self) -> int:
        """How many steps lead to the present. An undo lowers it by one."""
        return self._store.file.head.command

    @property
    def undo_label(self) -> str:
        return self._store.undo.label if self._store.undo else ""

    @property
    def redo_label(self) -> str:
        return self._store.redo.label if self._store.redo else ""

    def do(self, label: str, gesture: Callable[[Play], T], dice: Dice | None = None) -> T:
        """Run any of the rules' functions as one command, and return what it returns."""
        play = Play(self.world, dice)
        result = gesture(play)
        self.commit(play.finish(label))
        return result

    def perform(self, action: Action, dice: Dice | None = None) -> Outcome:
        outcome = resolve(self.world, action, dice)
        self.commit(outcome)
        return outcome

    def commit(self, outcome: Outcome) -> None:
        """Save an outcome that was worked out from the world as it is now."""
        if not outcome.changes and not outcome.events:
            return
        before = {key: self.world.get(key) for key in outcome.changes}
        after = outcome.changes.get(CHRONICLE)
        after = after if isinstance(after, Chronicle) else self.world.chronicle
        # Only what happens while a fight is on belongs to its story.
        was, now = self.world.encounters.get(after.encounter), outcome.changes.get(("encounter", after.encounter))
        encounter = after.encounter if any(getattr(each, "running", False) for each in (was, now)) else ""
        real_time = datetime.now().isoformat(timespec="seconds")
        with self._unless_overtaken():
            added = self._store.write(
                outcome.label, outcome.changes, outcome.events, after.session, encounter, real_time
            )
        self._changed(Notice(outcome.label, before, outcome.changes, added=tuple(added)))

    def undo(self) -> Notice:
        return self._replay(self._store.undo, undo=True)

    def redo(self) -> None:
        self._replay(self._store.redo, undo=False)

    def _replay(self, step: Step | None, *, undo: bool) -> Notice:
        if step is None:
            raise Refused(f"There is nothing to {'undo' if undo else 'redo'}.")
        with self._unless_overtaken():
            after, entries = self._store.replay(step, undo=undo)
        before = {key: self.world.get(key) for key in after}
        added, removed = ((), tuple(entries)) if undo else (tuple(entries), ())
        self._changed(notice := Notice(step.label, before, after, added, removed, replayed=True))
        return notice

    @contextmanager
    def _unless_overtaken(self) -> Iterator[None]:
        """A change worked out from a state that the file has left behind is dropped, and the file's state shown."""
        try:
            yield
        except Overtaken:
            self._reload()
            raise

    def catch_up(self) -> bool:
        """Take in what another window has saved, if anything. Raises if the file is gone; never waits for a lock."""
        moved_on = self._store.file.has_moved_on()
        if moved_on:
            self._reload()
        return moved_on

    def _reload(self) -> None:
        after = self._store.catch_up()
        before = {key: self.world.get(key) for key in after}
        self._changed(Notice("Changes from another window", before, after, reloaded=True))

    def _changed(self, notice: Notice) -> None:
        self.world.apply(notice.after)
        for key, now in notice.after.items():
            if isinstance(now, Encounter) and isinstance(was := notice.before[key], Encounter):
                self.world.undone.follow(was, now, self.world.characters, (each.event for each in notice.removed))
        if notice.reloaded:
            self._read_mileage()
        self.world.mileage.count(each.event for each in notice.added)
        self.world.mileage.count((each.event for each in notice.removed), -1)
        for listener in tuple(self.listeners):
            listener(notice)

    def entries(
        self, query: Query | None = None, *, before: int | None = None, limit: int | None = None
    ) -> list[Entry]:
        """The journal, oldest first. `limit` keeps the newest ones, and `before` pages back from an entry's id."""
        return self._store.entries(query or Query(), before, limit)

    def put_image(self, data: bytes) -> str:
        """Keep an image in the file, and return the key for `board.set_map`."""
        with self._unless_overtaken():
            return self._store.put_image(data)

    def image(self, key: str) -> bytes:
        return self._store.image(key)

    def found_damaged(self, damage: Damaged) -> None:
        """Write no more to the file, so that it stays as it was found."""
        self._store.file.damage = damage

    def save_copy(self, path: Path, tick: Tick = None) -> None:
        """The whole campaign, in a new file. `tick` is called now and then, and may raise to stop the work."""
        rescue.copy(self._store, path, tick)

    def rescue(self, path: Path, tick: Tick = None) -> bool:
        """As `save_copy`, whatever has become of the file. False if the new one lacks some of the history."""
        return rescue.carry_on(self._store, path, tick)
