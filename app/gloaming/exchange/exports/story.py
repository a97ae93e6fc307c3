"""A stretch of the log, gathered for one reader into sessions, lines and closing states."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import NamedTuple

from gloaming.campaign import Campaign, Query
from gloaming.exchange.exports import dates, spared
from gloaming.exchange.exports.audience import Reader
from gloaming.exchange.exports.mending import is_healing_step, is_setback, without_strokes
from gloaming.exchange.exports.reading import PAGE, Seen, could_fall_due, read
from gloaming.exchange.steps import Steps
from gloaming.rules import roster, turns, wording
from gloaming.rules.events import Detail, Event
from gloaming.rules.play import Play
from gloaming.rules.values import Refused, evolve
from gloaming.rules.world import World

_READING = 0.9


class State(NamedTuple):
    name: str
    standing: str


class Line(NamedTuple):
    event: Event
    details: tuple[str, ...]
    """In place of the event's own. As bare text, a whole campaign's fit in a fraction of the memory."""
    date: datetime
    """In the game."""
    real_time: str
    encounter: str
    """The name of the fight that it belongs to, if any."""
    states: tuple[State, ...] = ()
    """How everyone stood, if it ends a fight or a wait."""


@dataclass
class Chapter:
    """One session's part of the story."""

    name: str
    played: date
    began: datetime
    ended: datetime
    lines: list[Line] = field(default_factory=list)
    closing: tuple[State, ...] = ()


@dataclass(frozen=True)
class Story:
    campaign: str
    game: str
    part: str
    """The name of the session or encounter, unless it is the whole campaign."""
    reader: Reader
    chapters: tuple[Chapter, ...]

    @property
    def title(self) -> str:
        return f"{self.campaign}: {self.part}" if self.part else self.campaign

    @property
    def length(self) -> int:
        return sum(len(chapter.lines) for chapter in self.chapters)

    def opening(self, lines: int) -> "Story":
        """Its first lines, for a preview."""
        kept = []
        for chapter in self.chapters:
            if lines > 0:
                whole = len(chapter.lines) <= lines
                kept.append(chapter if whole else replace(chapter, lines=chapter.lines[:lines], closing=()))
            lines -= len(chapter.lines)
        return replace(self, chapters=tuple(kept))


def gather(campaign: Campaign, reader: Reader, *, session: str = "", encounter: str = "") -> Steps[Story]:
    """The whole campaign, or the part in one session, one encounter or both. Refuses if that is nothing."""
    world = campaign.world
    seen = yield from read(campaign, reader, Query(session, encounter), _READING)
    teller = _Teller(world, reader)
    for count, each in enumerate(seen):
        teller.add(each)
        if not count % PAGE:
            yield _READING + (1 - _READING) * count / len(seen)
    ongoing = not encounter or bool(world.encounter and world.encounter.running and world.encounter.id == encounter)
    teller.close(present=ongoing and teller.session == world.chronicle.session)
    if not teller.chapters:
        where = "this encounter" if encounter else "this session" if session else "this campaign"
        raise Refused(f"Nothing {'' if reader.storyteller else 'that players may see '}has happened in {where} yet.")
    part = teller.fight(encounter) if encounter else teller.chapters[0].name if session else ""
    return Story(world.chronicle.name, world.ruleset.name, part, reader, tuple(teller.chapters))


def _is_reload(event: Event) -> bool:
    return event.kind == "action" and len(event.who) == 1 and event.text.startswith(f"{event.names[0]} reloads ")


class _Wait(NamedTuple):
    start: int
    """The index of its line."""
    real_time: str
    until: int | None
    states: dict[str, Detail]
    """As it began."""


class _Teller:
    """Reads forwards, remembering who has appeared and how they last stood."""

    def __init__(self, world: World, reader: Reader) -> None:
        self.chapters: list[Chapter] = []
        self.session = ""
        self._world, self._reader = world, reader
        self._lines: list[Line] = []
        self._cast: dict[str, None] = {}
        self._names: dict[str, str] = {}
        self._states: dict[str, Detail] = {}
        self._fights: dict[str, str] = {}
        self._met: dict[str, str] = {}
        """The last fight that each was seen in."""
        self._wait: _Wait | None = None
        self._reached = 0
        """The game time after the last line."""
        self._unseen: set[str] = set()
        """Those who may have healed or died out of the players' sight since their last state."""
        self._fled: set[str] = set()
        """Foes who have run off, and taken no part in a fight since."""
        self._long_gone: set[str] = set()
        """Those of them whom the reader could not follow through the time that has passed since."""
        self._runaways: defaultdict[str, dict[str, Detail]] = defaultdict(dict)
        """How each stood as they fled, by the encounter, until its fight ends."""

    def fight(self, id: str) -> str:
        """The name that it began under, since it may have been renamed for a fight still to come, or deleted."""
        if id and id not in self._fights:
            encounter = self._world.encounters.get(id)
            return encounter.name if encounter else "An earlier fight"
        return self._fights.get(id, "")

    def add(self, seen: Seen) -> None:
        if (wait := self._wait) and not (
            could_fall_due(seen.event, seen.real_time, wait.real_time)
            if seen.event
            else seen.real_time == wait.real_time
        ):
            self._end_wait()
        if seen.session != self.session:
            self.close(present=False)
            self.session = seen.session
        if seen.event and seen.event.kind == "time":
            if self._reader.storyteller:
                self._long_gone = self._fled - self._world.characters.keys()
            else:
                self._long_gone = set(self._fled)
                self._unseen = {who for who in self._states if not self._is_player(who)}
        if seen.event and seen.encounter and seen.event.kind == "action":
            self._fled.difference_update(seen.event.who)
        elif seen.event and seen.event.kind == "fight":
            self._fled = {who for who in self._fled if self._names.get(who, "") not in seen.event.result}
        for state in seen.states:
            if state.text.endswith(roster.FLED):
                self._runaways[seen.encounter][state.state_of] = state
                if not self._is_player(state.state_of):
                    self._fled.add(state.state_of)
            # One who is only glimpsed during a wait may still heal or die in the rest of it.
            if not (self._wait and seen.event and state.state_of not in seen.event.who):
                self._unseen.discard(state.state_of)
            self._states[state.state_of] = state
            self._cast[state.state_of] = None
        if (event := seen.event) is None:
            return
        self._names.update(zip(event.who, event.names, strict=True))
        if self._wait and not (seen.encounter or self._reader.dice) and _is_reload(event):
            return
        if self._wait:
            self._unseen.difference_update(event.who)
        if event.kind != "setup":
            self._cast.update(dict.fromkeys(event.who))
        if event.kind == "fight":
            self._fights[seen.encounter] = event.text.removesuffix(" begins")
        fight = self.fight(seen.encounter)
        if fight:
            self._met.update(dict.fromkeys((*event.who, *(each.state_of for each in seen.states)), fight))
        self._reached = max(event.time, self._reached)
        if event.kind == "time":
            self._reached = max(seen.until or 0, self._reached)
            self._wait = _Wait(len(self._lines), seen.real_time, seen.until, dict(self._states))
        if event.kind in ("round", "outcome"):
            self._drop_bare_round()
        if turns.is_correction(event):
            event = self._correct_order(event, fight)
        states: tuple[State, ...] = ()
        if event.kind == "outcome":
            stayed = {each.state_of: each for each in seen.states}
            states = self._told((self._runaways.pop(seen.encounter, {}) | stayed).values())
        if not self._reader.dice and self._join_spared(event):
            return
        when = self._world.chronicle.date(event.time)
        prelude = self._take_prelude(event) if event.kind == "fight" else []
        self._lines.append(Line(event, seen.details, when, seen.real_time, fight, states))
        self._lines += (each._replace(encounter=fight) for each in prelude)

    def _join_spared(self, event: Event) -> bool:
        """Those whom a blast leaves unharmed share a line."""
        for index in reversed(range(len(self._lines) if spared.by(event) else 0)):
            line = self._lines[index]
            if not line.event.who:
                break
            if joined := spared.together(line.event, event):
                self._lines[index] = line._replace(event=joined)
                return True
        return False

    def _correct_order(self, correction: Event, fight: str) -> Event:
        """A round's heading gives the order in which it was played."""
        for index in reversed(range(len(self._lines))):
            line = self._lines[index]
            if line.event.kind == "round" and line.encounter == fight:
                self._lines[index] = line._replace(event=evolve(line.event, figures=correction.figures))
                return evolve(correction, figures="")
        return correction

    def _drop_bare_round(self) -> None:
        last = self._lines[-1] if self._lines else None
        if last and last.event.kind == "round" and not (last.details or last.event.figures):
            self._lines.pop()

    def _take_prelude(self, start: Event) -> list[Line]:
        """Conditions given in the moment before a fight starts, such as surprise, are part of that fight."""
        prelude: list[Line] = []
        for index in reversed(range(len(self._lines))):
            line = self._lines[index]
            if line.encounter or line.event.time != start.time or line.event.kind not in ("condition", "note", "setup"):
                break
            if line.event.kind == "condition":
                cast = zip(line.event.who, line.event.names, strict=True)
                if any(who in self._met and name not in start.result for who, name in cast):
                    # Someone from an earlier fight, who is not in this one.
                    break
                prelude.append(self._lines.pop(index))
        return prelude[::-1]

    def _end_wait(self) -> None:
        """Say when a long one ended. In the story, how people came out of it stands in for each step of healing."""
        wait, self._wait = self._wait, None
        if wait is None or wait.until is None:
            return
        first, *brought = self._lines[wait.start :]
        if wait.until - first.event.time < wording.HOUR:
            return
        end = self._world.chronicle.date(wait.until)
        kept = [each for each in brought if not (is_healing_step(each.event) and each.event.who[0] in self._states)]
        first = first._replace(event=evolve(first.event, result=f"Until {dates.moment(end)}"))
        self._lines[wait.start] = first
        if not self._reader.dice and len(kept) < len(brought):
            cast = dict.fromkeys(who for each in brought for who in each.event.who if who in self._states)
            setbacks = Counter(each.event.who[0] for each in brought if is_setback(each.event))
            kept = [each._replace(event=without_strokes(each.event)) for each in kept]
            states = self._told((self._mended(who, wait, brought) for who in cast), setbacks)
            text = f"After {first.event.text.removeprefix('Time passes: ')}:"
            after = first._replace(event=Event("time", text, time=wait.until, private=first.event.private), date=end)
            *told, last = [first, *kept, after] if kept else [first]
            self._lines[wait.start :] = [*told, last._replace(states=states)]

    def _mended(self, who: str, wait: _Wait, brought: list[Line]) -> Detail:
        """Healing under a worse wound leaves the summary as it was."""
        state = self._states[who]
        healed = any(is_healing_step(each.event) and each.event.who[0] == who for each in brought)
        same = who in wait.states and wait.states[who].text == state.text
        return evolve(state, text=f"{state.text}, but healing") if healed and same and self._is_player(who) else state

    def close(self, *, present: bool) -> None:
        """End a chapter. If it reaches the present, those with no recorded state are as they are now."""
        self._end_wait()
        self._drop_bare_round()
        world, session = self._world, self._world.sessions.get(self.session)
        if self._lines and session:
            if present:
                self._add_present()
            closing = self._told(self._states[who] for who in self._cast if who in self._states)
            last = self._lines[-1]
            if last.event.kind == "time" and last.event.text.endswith(":") and set(last.states) <= set(closing):
                # It would only introduce what the closing list says.
                self._lines.pop()
            began, ended = map(world.chronicle.date, (session.began, self._reached))
            played = date.fromisoformat(session.played)
            self.chapters.append(Chapter(session.name, played, began, ended, self._lines, closing))
        self._lines, self._cast = [], {}

    def _is_player(self, who: str) -> bool:
        return getattr(self._world.characters.get(who), "role", "") == "player"

    def _add_present(self) -> None:
        play, encounter = Play(self._world), self._world.encounter
        fighting = encounter.combatants if encounter and encounter.running else ()
        self._cast.update(dict.fromkeys(each.id for each in fighting))
        # Players know only what they were told. The Storyteller's copy agrees with the cards.
        known = () if self._reader.storyteller else self._states
        cast = (who for who in self._cast if who not in known and who in self._world.characters)
        self._states.update(
            {each.state_of: each for each in self._reader.details(tuple(play.state(who, closing=True) for who in cast))}
        )

    def _name(self, state: Detail) -> str:
        """A name can hold a colon, so a known one is tried first."""
        name = self._names.get(state.state_of, "")
        return name if state.text.startswith(f"{name}: ") else state.text.rpartition(": ")[0]

    def _place(self, state: Detail) -> tuple[bool, bool, str, int]:
        """Player characters as they appeared, then the named, then each group of copies by number."""
        name = self._name(state)
        stem = name.rstrip("0123456789")
        if self._is_player(state.state_of) or stem == name:
            return not self._is_player(state.state_of), False, "", 0
        return True, True, stem, int(name[len(stem) :])

    def _told(self, states: Iterable[Detail], setbacks: Counter[str] | None = None) -> tuple[State, ...]:
        """Each encounter numbers its own extras, so namesakes are given their fight."""
        told = {}
        for state in sorted(states, key=self._place):
            name = self._name(state)
            standing = state.text[len(name) + 2 :]
            if state.state_of in self._fled and not standing.endswith(("dead", roster.FLED)):
                standing += roster.FLED
            if state.state_of in self._unseen and not standing.endswith(("dead", roster.FLED)):
                health, comma, rest = standing.partition(", ")
                standing = f"{health} when last seen{comma}{rest}"
            if state.state_of in self._long_gone and standing.endswith(roster.FLED):
                standing = f"{standing.removesuffix(roster.FLED)} when they fled"
            if setbacks and (times := setbacks[state.state_of]):
                standing += f", after {wording.count(times, 'setback')} in healing"
            told[state.state_of] = State(name, standing)
        namesakes = Counter(each.name for each in told.values())
        return tuple(
            each._replace(name=f"{each.name} ({self._met[who]})")
            if namesakes[each.name] > 1 and who in self._met
            else each
            for who, each in told.items()
        )
