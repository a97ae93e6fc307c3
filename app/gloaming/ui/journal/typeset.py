"""Spans set as wrapped text, for the log and for paper. No markup is parsed, so names stay text."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFont, QTextCharFormat, QTextLayout, QTextOption

from gloaming.exchange.exports.spans import Span

_LINE_BREAKS = str.maketrans({"\n": "\N{LINE SEPARATOR}", "\r": " ", "\t": " "})


def typeset(
    spans: Sequence[Span], font: QFont, ink: Callable[[str], QColor], width: float, leading: float
) -> QTextLayout:
    """Lines are `leading` apart. Text with no tone of its own is drawn with the painter's pen."""
    texts, formats, start = [], [], 0
    for text, tone in spans:
        texts.append(f"\N{NO-BREAK SPACE}{text}\N{NO-BREAK SPACE}" if tone == "private" else text)
        length = len(texts[-1].encode("utf-16-le")) // 2
        if tone != "text":
            part = QTextLayout.FormatRange()
            part.start, part.length, part.format = start, length, _format(tone, ink)  # type: ignore[attr-defined, unused-ignore]
            formats.append(part)
        start += length
    layout = QTextLayout("".join(texts).translate(_LINE_BREAKS), font)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.setFormats(formats)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    baseline = font.pixelSize() * 0.36 + leading / 2
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        # A taller fallback font, as for Chinese, must not push its line down.
        line.setPosition(QPointF(0, round(line.lineNumber() * leading + baseline - line.ascent())))
    layout.endLayout()
    return layout


def _format(tone: str, ink: Callable[[str], QColor]) -> QTextCharFormat:
    made = QTextCharFormat()
    if tone == "name":
        made.setFontWeight(QFont.Weight.DemiBold)
    elif tone == "death":
        made.setFontWeight(QFont.Weight.DemiBold)
        made.setForeground(ink("harm"))
    elif tone == "private":
        made.setForeground(ink("condition"))
        made.setBackground(ink("condition_ground"))
        made.setFontItalic(False)
    else:
        made.setForeground(ink(tone))
    return made
