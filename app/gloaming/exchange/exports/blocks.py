"""A story as the headings and paragraphs of a document. Markdown, HTML and PDF each set these in their own way."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import Literal, NamedTuple

from gloaming.exchange.exports import dates
from gloaming.exchange.exports.spans import Span, marked
from gloaming.exchange.exports.story import Chapter, State, Story
from gloaming.rules.events import Event

Style = Literal[
    "title", "about", "warning", "session", "fight", "round", "moment", "line", "note", "detail", "closing", "state"
]
_PAUSE, _JUMP = timedelta(minutes=10), timedelta(minutes=1)
"""The game's time is given again once this much has passed: since it was last given, or since the line before."""


class Block(NamedTuple):
    style: Style
    spans: list[Span]
    """A `state` has two: the name, and how they stand."""
    done: float = 0
    """How far through the story it comes, from 0 to 1."""


def blocks(story: Story) -> Iterator[Block]:
    reader = story.reader
    # A session's name heads its chapter, just below.
    about = ["" if story.chapters and story.part == story.chapters[0].name else story.part, story.game]
    if reader.dice:
        about.append("Every die and modifier")
    if not reader.storyteller:
        about.append(reader.label)
    yield Block("title", [Span(story.campaign)])
    yield Block("about", [Span(" · ".join(filter(None, about)))])
    if reader.storyteller:
        yield Block("warning", [Span(reader.label)])
    told, length = 0, story.length
    for chapter in story.chapters:
        for index, style, spans in _chapter(chapter):
            yield Block(style, spans, (told + index) / length)
        told += len(chapter.lines)


def event_blocks(event: Event, details: Iterable[str]) -> Iterator[tuple[Style, list[Span]]]:
    yield "round" if event.kind == "round" else "note" if event.kind == "note" else "line", marked(event)
    for detail in details:
        yield "detail", [Span(detail)]


def _chapter(chapter: Chapter) -> Iterator[tuple[int, Style, list[Span]]]:
    yield 0, "session", [Span(chapter.name)]
    days = dates.days(chapter.began, chapter.ended)
    yield 0, "about", [Span(f"Played on {dates.day(chapter.played)} · {days} in the game")]
    before, dated, last = None, chapter.began, len(chapter.lines) - 1
    for index, line in enumerate(chapter.lines):
        event, fight = line.event, before.encounter if before else ""
        turned = line.encounter != fight or event.kind == "fight"
        if line.encounter and turned:
            yield index, "fight", [Span(line.encounter if event.kind == "fight" else f"{line.encounter}, continued")]
        elif fight and not line.encounter:
            yield index, "fight", [Span(f"After {fight}")]
        # What a long wait brings in its first moments must not read as if it came after.
        turned = turned or (before is not None and before.event.kind == "time" and bool(before.event.result))
        if before is None or line.date - dated >= _PAUSE or line.date - before.date >= _JUMP or turned:
            same_day = before is not None and not turned and line.date.date() == dated.date()
            yield index, "moment", [Span(f"{line.date:%H:%M}" if same_day else dates.moment(line.date))]
            dated = line.date
        for style, spans in event_blocks(event, line.details):
            yield index, style, spans
        # The closing list stands in for the last line's, unless that has more to tell of a rest.
        tells_more = line.event.kind == "time" and not set(line.states) <= set(chapter.closing)
        if index < last or not chapter.closing or tells_more:
            yield from _states(index, line.states)
        before = line
    if chapter.closing:
        later = f" on {dates.weekday(chapter.ended)}" if chapter.ended.date() > dated.date() else ""
        yield last, "closing", [Span(f"How everyone stands{later}")]
        yield from _states(last, chapter.closing)


def _states(index: int, states: tuple[State, ...]) -> Iterator[tuple[int, Style, list[Span]]]:
    for name, standing in states:
        yield index, "state", [Span(name, "name"), Span(standing)]
