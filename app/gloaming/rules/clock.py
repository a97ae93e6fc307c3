"""The one game clock. Only the moments when something is due are visited, so a quiet month is free."""

import heapq
from collections import Counter

from gloaming.rules import conditions, healing, limits
from gloaming.rules.character import Course
from gloaming.rules.play import Play
from gloaming.rules.values import Refused, evolve
from gloaming.rules.wording import YEAR
from gloaming.rules.world import next_due

_LAST_YEAR = 9000


def advance(play: Play, seconds: int) -> None:
    end = play.now + seconds
    waiting = {
        who: due for who, due in play.world.dues.items() if due <= end and ("character", who) not in play.changes
    }
    for who, character in play.touched.items():
        due = next_due(character)
        if due is not None and due <= end:
            waiting[who] = due
    queue = sorted((due, who) for who, due in waiting.items())
    handled: Counter[str] = Counter()
    while queue:
        expected, who = heapq.heappop(queue)
        due = next_due(play[who])
        if due is not None and due <= expected:
            handled[who] += 1
            if handled[who] > limits.CLOCK_EVENTS:
                raise Refused(_too_much(play, who))
            play.now = max(play.now, due)
            play.apart(who, _fall_due)
            due = next_due(play[who])
        if due is not None and due <= end:
            heapq.heappush(queue, (due, who))
    play.now = end


def pass_time(play: Play, seconds: int) -> None:
    """Whole rounds, outside the turn order. A running fight is paused, and keeps its round and its turn."""
    if seconds > limits.WAIT:
        raise Refused(f"One wait can last {limits.WAIT // YEAR} years at most.")
    if play.chronicle.date(play.now).year > _LAST_YEAR:
        raise Refused(f"The calendar ends with the year {_LAST_YEAR}.")
    rounds = -(-seconds // play.rules.round_seconds)
    conditions.leave_order(play, play.now + rounds * play.rules.round_seconds)
    advance(play, rounds * play.rules.round_seconds)


def _fall_due(play: Play, who: str) -> None:
    """Handle one thing. At the same moment, recovery comes before harm, and the Dying timer comes last."""
    character, now = play[who], play.now
    for lost in character.lost:
        if lost.due <= now:
            return healing.regain_dot(play, who, lost)
    for condition in character.conditions:
        if condition.until is not None and condition.until + (condition.point is not None) <= now:
            return conditions.run_out(play, who, condition)
    if character.mending.due is not None and character.mending.due <= now:
        return healing.mend(play, who)
    for course in character.courses:
        if course.due <= now:
            return _run_course(play, who, course)
    play.rules.track.run_out(play, who)
    return play.rules.settle(play, who)


def _run_course(play: Play, who: str, course: Course) -> None:
    action = play.action
    if course.secret:
        play.action = evolve(action, secret=True)
    play.rules.courses[course.kind].fall_due(play, who, course)
    if course.secret:
        # Exposure may have started its next course.
        play.keep_secret(who, {course.name})
        play.action = action


def _too_much(play: Play, who: str) -> str:
    character = play[who]
    cause = min(character.courses, key=lambda course: course.due).name if character.courses else "Something"
    return (
        f"{cause} would fall due for {character.name} more than {limits.CLOCK_EVENTS:,} times."
        " End it first, or pass less time."
    )
