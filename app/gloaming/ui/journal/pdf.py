"""A story set on pages: written as a PDF, or painted for the preview."""

import sys
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPageSize, QPainter, QPdfWriter, QTextLayout

from gloaming.exchange.exports.blocks import Block, blocks
from gloaming.exchange.exports.story import Story
from gloaming.exchange.exports.webpage import INKS
from gloaming.exchange.steps import Steps
from gloaming.ui import theme
from gloaming.ui.journal.typeset import typeset
from gloaming.ui.widgets.pdf import copyable, pdf_bytes

_DPI = 96
_MARGIN = 76
_NAME_COLUMN = 190
_HEADINGS = ("session", "fight", "round", "moment", "closing", "about")


class _Look(NamedTuple):
    size: int
    above: int
    ink: str = "text"
    serif: bool = True
    bold: bool = False
    italic: bool = False
    indent: int = 0

    @property
    def leading(self) -> int:
        return round(self.size * 1.4)


_LOOKS = {
    "title": _Look(34, 0, bold=True),
    "about": _Look(12, 0, "muted", serif=False),
    "warning": _Look(13, 10, "harm", serif=False, bold=True),
    "session": _Look(22, 36, bold=True),
    "fight": _Look(17, 18, "accent", bold=True),
    "closing": _Look(17, 18, "accent", bold=True),
    "round": _Look(11, 12, "muted", serif=False, bold=True),
    "moment": _Look(14, 10, "muted", italic=True),
    "line": _Look(14, 5),
    "note": _Look(14, 8, italic=True, indent=14),
    "detail": _Look(11, 0, "muted", serif=False, indent=20),
    "state": _Look(12, 8, serif=False),
}


class _Piece(NamedTuple):
    """The lines of a block that fall on one page."""

    style: str
    columns: list[QTextLayout]
    lines: range
    top: float


class Sheet(NamedTuple):
    number: int
    pieces: list[_Piece]
    done: float


@cache
def start_without_display() -> None:
    """For the command line. Windows always has a desktop, and its offscreen platform finds no fonts."""
    if QGuiApplication.instance() is None:
        QGuiApplication(["gloaming"] if sys.platform == "win32" else ["gloaming", "-platform", "offscreen"])


def paper() -> QPageSize:
    american = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    return QPageSize(QPageSize.PageSizeId.Letter if american else QPageSize.PageSizeId.A4)


def sheet_size() -> QSizeF:
    return QSizeF(paper().sizePixels(_DPI))


def write(story: Story) -> Steps[bytes]:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(f"{story.title} ({story.reader.label})")
    writer.setCreator("Gloaming")
    writer.setResolution(_DPI)
    writer.setPageSize(paper())
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        for sheet in sheets(story):
            if sheet.number > 1:
                writer.newPage()
            paint(painter, story, sheet)
            yield sheet.done
    return pdf_bytes(buffer)


def sheets(story: Story) -> Iterator[Sheet]:
    """A heading stays with what follows it, and only a long paragraph is split."""
    size = sheet_size()
    width, bottom = size.width() - 2 * _MARGIN, size.height() - _MARGIN
    pieces: list[_Piece] = []
    number, top = 1, float(_MARGIN)
    for block in blocks(story):
        look, columns = _LOOKS[block.style], _columns(block, width)
        first, count = 0, max(each.lineCount() for each in columns)
        while first < count:
            if pieces:
                top += look.above
            under = 110 if block.style in _HEADINGS and block.style != "about" else 0
            room = int((bottom - top - under) // look.leading)
            if pieces and room < min(count - first, 4) and not (pieces[-1].style in _HEADINGS and top < bottom - 40):
                yield Sheet(number, pieces, block.done)
                pieces, number, top = [], number + 1, _MARGIN
                continue
            lines = range(first, min(count, first + max(room, 1)))
            pieces.append(_Piece(block.style, columns, lines, top))
            first, top = lines.stop, top + len(lines) * look.leading
    yield Sheet(number, pieces, 1)


def paint(painter: QPainter, story: Story, sheet: Sheet) -> None:
    size = sheet_size()
    width = size.width() - 2 * _MARGIN
    for style, columns, lines, top in sheet.pieces:
        look = _LOOKS[style]
        height = len(lines) * look.leading
        if style == "note":
            painter.fillRect(QRectF(_MARGIN, top, 2, height), _ink("accent"))
        elif style in ("session", "state"):
            rule = top - 16 if style == "session" else top + height + 4
            painter.fillRect(QRectF(_MARGIN, rule, width, 0.7), _ink("line"))
        painter.setPen(_ink(look.ink))
        for column, layout in enumerate(columns):
            corner = QPointF(_MARGIN + look.indent + column * _NAME_COLUMN, top - lines.start * look.leading)
            for line in range(lines.start, min(lines.stop, layout.lineCount())):
                layout.lineAt(line).draw(painter, corner)
    foot = QRectF(_MARGIN, size.height() - _MARGIN + 24, width, 20)
    painter.setFont(_font(_Look(10, 0, serif=False)))
    painter.setPen(_ink("muted"))
    title = painter.fontMetrics().elidedText(story.title, Qt.TextElideMode.ElideRight, int(width / 2))
    painter.drawText(foot, Qt.AlignmentFlag.AlignLeft, title)
    painter.setPen(_ink("harm" if story.reader.storyteller else "muted"))
    painter.drawText(foot, Qt.AlignmentFlag.AlignRight, f"{story.reader.label} · {sheet.number}")


def _columns(block: Block, width: float) -> list[QTextLayout]:
    look = _LOOKS[block.style]
    if block.style == "state":
        widths = (_NAME_COLUMN - 12, width - _NAME_COLUMN)
        cells = zip(block.spans, widths, strict=True)
        return [typeset([span], _font(look), _ink, room, look.leading) for span, room in cells]
    return [typeset(block.spans, _font(look), _ink, width - look.indent, look.leading)]


@cache
def _font(look: _Look) -> QFont:
    font = QFont(theme.font("title" if look.serif else "body").families())
    font.setPixelSize(look.size)
    font.setBold(look.bold)
    font.setItalic(look.italic)
    # Hinting fits letters to the screen's pixels, which spaces them badly on paper.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return copyable(font)


@cache
def _ink(token: str) -> QColor:
    return QColor(INKS[token])
