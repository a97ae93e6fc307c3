"""Things that run on the clock for one character."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Literal

from gloaming.rules import blows
from gloaming.rules.character import Character, Course
from gloaming.rules.play import Play
from gloaming.rules.values import evolve
from gloaming.rules.wording import span

if TYPE_CHECKING:
    from gloaming.rules.ruleset import Ruleset

Tone = Literal["harm", "poison", "condition", "plain"]


class CourseRule(ABC):
    tone: Tone = "harm"
    treatable = False
    plight = ""
    """What the log calls someone while it runs, if anything."""

    @abstractmethod
    def fall_due(self, play: Play, who: str, course: Course) -> None:
        """Must move the course on or end it."""

    def brief(self, rules: Ruleset, course: Course, now: int) -> str:
        """For a badge. Empty shows none."""
        return course.name if course.ends is None else f"{course.name} · {span(course.ends - now, rules.round_seconds)}"

    @abstractmethod
    def outlook(self, rules: Ruleset, course: Course, now: int) -> str:
        """What is still to come, for the sheet."""

    def join_fight(self, play: Play, who: str) -> None:  # noqa: B027
        """Most go on as before."""

    def boxes_due(self, rules: Ruleset, course: Course) -> int:
        return 0

    def treat(self, play: Play, who: str, course: Course) -> bool:
        """End it, or the exposure that feeds it. False if there is nothing to end."""
        if self.treatable:
            replace(play, who, course, None)
        return self.treatable


def replace(play: Play, who: str, old: Course | None, new: Course | None) -> None:
    character = play[who]
    kept = list(character.courses)
    if old is None:
        kept += [new] if new else []
    elif old in kept:
        index = kept.index(old)
        kept[index : index + 1] = [new] if new else []
    play.put(evolve(character, courses=tuple(kept)))


def repeat(play: Play, who: str, course: Course) -> None:
    """Move a course on to its next time, or end it if this was its last."""
    due = course.due + course.every
    replace(play, who, course, evolve(course, due=due) if course.ends is None or due <= course.ends else None)


def lasting(rules: Ruleset, course: Course, now: int) -> str:
    return (
        "until it is ended with Treat" if course.ends is None else f"for {span(course.ends - now, rules.round_seconds)}"
    )


def mark(play: Play, who: str, course: Course, boxes: int) -> None:
    """Mark boxes that nothing can stop, and say so."""
    before = play[who]
    blows.wound(play, who, boxes, course.wound, in_boxes=True)
    tell_boxes(play, before, course, boxes)


def tell_boxes(play: Play, before: Character, course: Course, boxes: int) -> None:
    overflow = play.rules.track.overflow(before, play[before.id], course.wound) if play.log else ""
    full = play[before.id].wounds == before.wounds and not play[before.id].dead

    def tell(total: int) -> tuple[str, str]:
        # Earlier steps that share the line may have marked something.
        spent = ", which adds nothing to a full track" if total == boxes else ", and the track is full"
        excess = spent if full else overflow
        return f"{course.name} hurts {before.name}", f"{total} {play.rules.track.name(course.wound)}{excess}"

    run = f"{course.kind} {course.name} {course.wound}{overflow}"
    play.say_step("harm", before.id, run, boxes, tell, blows.change_of_status(play, before))


class ContinuousDamage(CourseRule):
    """`damage` is the boxes marked each round."""

    treatable = True

    def fall_due(self, play: Play, who: str, course: Course) -> None:
        repeat(play, who, course)
        mark(play, who, course, course.damage)

    def brief(self, rules: Ruleset, course: Course, now: int) -> str:
        return super().brief(rules, evolve(course, name=f"{course.name} · {course.damage} a round"), now)

    def outlook(self, rules: Ruleset, course: Course, now: int) -> str:
        return f"{course.damage} {rules.track.name(course.wound)} a round, {lasting(rules, course, now)}"
