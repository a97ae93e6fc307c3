"""Markdown, in which whatever the table wrote stays text."""

import re
from collections.abc import Iterable

from gloaming.exchange.exports.blocks import Block, blocks
from gloaming.exchange.exports.spans import Span
from gloaming.exchange.exports.story import Story
from gloaming.exchange.steps import Steps

_INLINE = str.maketrans({sign: f"\\{sign}" for sign in "\\`*_[]<>|~&#$"})
_BLOCK_START = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+=:])")
_FRAMES = {
    "title": "# {}",
    "session": "## {}",
    "fight": "### {}",
    "closing": "### {}",
    "round": "#### {}",
    "about": "*{}*",
    "moment": "*{}*",
    "warning": "> **{}**",
    "detail": "- {}",
    "state": "- {}",
}


def write(story: Story) -> Steps[bytes]:
    return (yield from text(blocks(story))).encode()


def text(paragraphs: Iterable[Block]) -> Steps[str]:
    parts: list[str] = []
    previous = ""
    for block in paragraphs:
        in_list = block.style == previous and block.style in ("detail", "state")
        parts += "\n" if in_list else "\n\n", _block(block)
        previous = block.style
        yield block.done
    return "".join(parts).lstrip("\n") + "\n"


def _block(block: Block) -> str:
    lines = (": " if block.style == "state" else "").join(map(_span, block.spans)).splitlines()
    lines = [_line(each) for each in lines]
    if block.style == "note":
        return "  \n".join(f"> {each}" for each in lines)
    return _FRAMES.get(block.style, "{}").format(" ".join(lines))


def _span(span: Span) -> str:
    escaped = span.text.translate(_INLINE)
    if span.tone == "private":
        return f"*\\[{escaped}\\]*"
    return f"**{escaped}**" if span.tone in ("name", "death") else escaped


def _line(line: str) -> str:
    """Keep its start from being read as a list, a rule or code."""
    words = line.lstrip()
    indent = len(line) - len(words) if words else 0
    return "\N{NO-BREAK SPACE}" * indent + _BLOCK_START.sub(r"\1\\\2", words.rstrip())
