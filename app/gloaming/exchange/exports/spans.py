"""An event's sentence, cut into the parts that the log and the documents set in different type."""

from typing import Literal, NamedTuple

from gloaming.rules.events import Event

Tone = Literal["text", "name", "muted", "harm", "death", "poison", "condition", "accent", "private"]
_RESULTS: dict[str, Tone] = {"harm": "harm", "recovery": "poison", "condition": "condition", "outcome": "accent"}


class Span(NamedTuple):
    text: str
    tone: Tone = "text"


def spans(event: Event) -> list[Span]:
    """They join up to `event.sentence()`."""
    sentence = event.sentence()
    if event.kind == "round":
        return [Span(sentence, "muted")]
    remarks = f" ({'; '.join(event.remarks)})" if event.remarks else ""
    result = f" {event.result}." if event.result else ""
    head = sentence[: len(sentence) - len(remarks) - len(result)]
    plain: Tone = "muted" if event.kind == "setup" else "name" if event.kind in ("fight", "outcome") else "text"
    cut = _around(event.text, event.names)
    found = [Span(part, "name" if index % 2 else plain) for index, part in enumerate(cut)]
    found[-1] = Span(found[-1].text + head[len(event.text) :], plain)
    tone, death = _RESULTS.get(event.kind, "text"), event.death()
    if death and death == event.text:
        found = [Span(death, "death"), Span(head[len(death) :]), Span(result, tone)]
    elif death:
        found += Span(result.removesuffix(f"{death}."), tone), Span(f"{death}.", "death")
    elif relief := event.relief():
        found += Span(result.removesuffix(f"{relief}."), tone), Span(f"{relief}.", _RESULTS["recovery"])
    else:
        found.append(Span(result, tone))
    found.append(Span(remarks, "muted"))
    return [each for each in found if each.text]


def marked(event: Event) -> list[Span]:
    """With a word in front if players may not see it. Bookkeeping is always private, so it goes unmarked."""
    if event.private and event.kind != "setup":
        return [Span("Private", "private"), Span(" "), *spans(event)]
    return spans(event)


def _around(text: str, names: tuple[str, ...]) -> list[str]:
    """The text with each name as an odd part. Longer names come first, and none is found inside a word."""
    parts = [text]
    for name in sorted(filter(None, names), key=len, reverse=True):
        for index in range(len(parts) - 1, -1, -2):
            pieces = parts[index].split(name)
            cut = pieces[:1]
            for piece in pieces[1:]:
                if cut[-1][-1:].isalnum() or piece[:1].isalnum():
                    cut[-1] += name + piece
                else:
                    cut += name, piece
            parts[index : index + 1] = cut
    return parts
