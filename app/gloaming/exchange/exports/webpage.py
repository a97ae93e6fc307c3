"""One HTML file that needs nothing else: no scripts, fonts or images."""

from collections.abc import Iterable
from html import escape
from string import Template

from gloaming.exchange.exports.blocks import Block, blocks
from gloaming.exchange.exports.spans import Span
from gloaming.exchange.exports.story import Story
from gloaming.exchange.steps import Steps

INKS = {
    "text": "#23202d",
    "muted": "#625d72",
    "accent": "#8f5a00",
    "harm": "#ad2634",
    "harm_ground": "#f8dcdf",
    "poison": "#17693a",
    "condition": "#523996",
    "condition_ground": "#e5dcfa",
    "line": "#d3cec4",
    "paper": "#fdfcf9",
}
"""The colours of a handout, which do not follow the window's theme."""

_TAGS = {"title": "h1", "session": "h2", "fight": "h3", "closing": "h3", "round": "h4", "note": "blockquote"}
_STYLE = Template("""
body { background: $paper; color: $text; font-family: Georgia, "Liberation Serif", "Noto Serif", serif;
  font-size: 17px; margin: 0; }
main { max-width: 44em; margin: 0 auto; padding: 3em 1.25em 5em; line-height: 1.5; overflow-wrap: anywhere; }
h1 { font-size: 40px; margin: 0; }
h2 { font-size: 26px; margin: 36px 0 0; padding-top: 18px; border-top: 1px solid $line; }
h3 { font-size: 20px; margin: 26px 0 4px; color: $accent; }
h4 { font-size: 12px; margin: 18px 0 4px; color: $muted; letter-spacing: 1px; }
h2, h3, h4, .moment { break-after: avoid; }
h4, .about, .warning, .detail, .private, table { font-family: Inter, "Segoe UI", "Liberation Sans", sans-serif; }
p { margin: 6px 0; }
blockquote { margin: 12px 0; padding: 2px 0 2px 14px; border-left: 3px solid $accent; font-style: italic;
  white-space: pre-wrap; }
table { border-collapse: collapse; width: 100%; margin: 10px 0 16px; font-size: 14px; }
th, td { text-align: left; vertical-align: top; padding: 5px 16px 5px 0; border-bottom: 1px solid $line; }
th { width: 30%; }
.about { color: $muted; font-size: 14px; margin-top: 2px; }
.warning { background: $harm_ground; color: $harm; font-weight: bold; font-size: 15px; padding: 8px 12px; }
.moment { color: $muted; font-style: italic; margin-top: 16px; }
.detail { color: $muted; font-size: 13px; margin: 0 0 0 22px; }
.private { background: $condition_ground; color: $condition; font-size: 12px; font-style: normal; padding: 1px 6px;
  border-radius: 8px; }
.muted { color: $muted; } .harm { color: $harm; } .poison { color: $poison; }
.condition { color: $condition; } .accent { color: $accent; }
@media print { body { background: none; } main { padding: 0; } }
""").substitute(INKS)


def write(story: Story) -> Steps[bytes]:
    content = yield from body(blocks(story))
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(story.title)}</title>\n<style>{_STYLE}</style>\n</head>\n"
        f"<body>\n<main>\n{content}\n</main>\n</body>\n</html>\n"
    ).encode()


def body(paragraphs: Iterable[Block]) -> Steps[str]:
    parts, in_table = [], False
    for block in paragraphs:
        if in_table != (block.style == "state"):
            in_table = not in_table
            parts.append("<table>" if in_table else "</table>")
        parts.append(_block(block))
        yield block.done
    if in_table:
        parts.append("</table>")
    return "\n".join(parts)


def _block(block: Block) -> str:
    if block.style == "state":
        name, standing = (escape(each.text) for each in block.spans)
        return f'<tr><th scope="row" align="left">{name}</th><td>{standing}</td></tr>'
    inner = "".join(map(_span, block.spans))
    if tag := _TAGS.get(block.style):
        return f"<{tag}>{inner}</{tag}>"
    return f"<p>{inner}</p>" if block.style == "line" else f'<p class="{block.style}">{inner}</p>'


def _span(span: Span) -> str:
    text = escape(span.text, quote=False).replace("\n", "<br>")
    if span.tone == "text":
        return text
    if span.tone == "death":
        return f'<b class="harm">{text}</b>'
    return f"<b>{text}</b>" if span.tone == "name" else f'<span class="{span.tone}">{text}</span>'
