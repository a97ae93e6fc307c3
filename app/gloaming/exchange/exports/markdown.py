"""Markdown, in which whatever the table wrote stays text."""

import re
from collections.abc import Iterable

from gloaming.exchange.exports.blocks import Block, blocks
from gloaming.exchange.exports.spans import Span
from gloaming.exchange.exports.story import Story
from gloaming.exchange.steps import Steps

_ALWAYS = str.maketrans({sign: f"\\{sign}" for sign in "\\`*"})
_IN_CONTEXT = re.compile(
    r"""
      (?<![^\W_])_ | _(?![^\W_])    # emphasis, unless inside a word
    | &(?=\#?\w+;)                  # an entity
    | <(?=\S)                       # a tag
    | \](?=[(:])                    # a link, or its definition
    | \[(?=[\[^!]|[ xX]\])          # a wiki link, a footnote, an alert or a task
    | \|(?=\|)                      # a spoiler
    """,
    re.VERBOSE,
)
_PAIRED = "~$"
_BLOCK_START = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+=:>|#])")
_HEADING_END = re.compile(r"(?<=\s)#+$")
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
    words = (": " if block.style == "state" else "").join(map(_span, block.spans))
    lines = [_line(each) for each in _escaped(words).splitlines()]
    if block.style == "note":
        return "  \n".join(f"> {each}" for each in lines)
    return _FRAMES.get(block.style, "{}").format(" ".join(lines))


def _escaped(words: str) -> str:
    """Signs that are markup only in some company are otherwise left bare, since the file is also read as it is."""
    for sign in _PAIRED:
        if words.count(sign) > 1:
            words = words.replace(sign, f"\\{sign}")
    return _IN_CONTEXT.sub(r"\\\g<0>", words)


def _span(span: Span) -> str:
    escaped = span.text.translate(_ALWAYS)
    if span.tone == "private":
        return f"*[{escaped}]*"
    return f"**{escaped}**" if span.tone in ("name", "death") else escaped


def _line(line: str) -> str:
    """Keep its start from being read as a list, a heading, a quotation, a table or code, and its end as a heading's."""
    words = line.lstrip()
    indent = len(line) - len(words) if words else 0
    words = _HEADING_END.sub(r"\\\g<0>", words.rstrip())
    return "\N{NO-BREAK SPACE}" * indent + _BLOCK_START.sub(r"\1\\\2", words)
