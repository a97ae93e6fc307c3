"""Sets a page of the manual in the house style. Qt's Markdown reader takes no style sheet."""

import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QFont,
    QImage,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFragment,
    QTextFrameFormat,
    QTextTable,
)

from gloaming.ui import theme

_MONO = ["JetBrains Mono", "Consolas", "Menlo", "Liberation Mono", "DejaVu Sans Mono"]


def slug(heading: str) -> str:
    """The anchor that GitHub gives a heading, so that one link serves both."""
    return re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")


def typeset(document: QTextDocument, page: Path, width: int, sharpness: float) -> None:
    """Images shrink to `width`, with `sharpness` device pixels to each."""
    document.clear()
    document.setMarkdown(page.read_text(encoding="utf-8"))
    editing = QTextCursor(document)
    editing.beginEditBlock()
    block = document.begin()
    while block.isValid():
        _set_block(block)
        for start, length, style in [(each.position(), each.length(), each.charFormat()) for each in _fragments(block)]:
            if style.isImageFormat():
                style = _fitted(document, style, page.parent, width, sharpness)
            else:
                _set_text(style, block)
            cursor = QTextCursor(document)
            cursor.setPosition(start)
            cursor.setPosition(start + length, QTextCursor.MoveMode.KeepAnchor)
            cursor.setCharFormat(style)
        block = block.next()
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _set_table(frame)
    editing.endEditBlock()


def _fragments(block: QTextBlock) -> Iterator[QTextFragment]:
    each = block.begin()
    while not each.atEnd():
        yield each.fragment()
        each += 1


def _is_code(block: QTextBlock) -> bool:
    return block.isValid() and block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeLanguage)


def _set_block(block: QTextBlock) -> None:
    cursor, style = QTextCursor(block), block.blockFormat()
    if style.headingLevel():
        style.setTopMargin(20 if block.position() else 0)
        style.setBottomMargin(8)
    elif _is_code(block):
        style.setBackground(theme.color("hover"))
        style.setNonBreakableLines(False)
        style.setTopMargin(0 if _is_code(block.previous()) else 8)
        style.setBottomMargin(0 if _is_code(block.next()) else 8)
    elif not cursor.currentTable():
        style.setTopMargin(3 if block.textList() else 8)
        style.setBottomMargin(3 if block.textList() else 8)
    cursor.setBlockFormat(style)


def _set_text(style: QTextCharFormat, block: QTextBlock) -> None:
    if level := block.blockFormat().headingLevel():
        style.clearProperty(QTextFormat.Property.FontSizeAdjustment)
        style.setProperty(QTextFormat.Property.FontPixelSize, {1: 28, 2: 20}.get(level, 16))
        style.setFontFamilies(theme.font("title").families())
        style.setAnchor(True)
        style.setAnchorNames([slug(block.text())])
    elif style.fontFixedPitch() or _is_code(block):
        style.setFontFamilies(_MONO)
        style.setFontStyleHint(QFont.StyleHint.Monospace)
        style.clearProperty(QTextFormat.Property.FontPointSize)
        style.setProperty(QTextFormat.Property.FontPixelSize, 13)
    if style.anchorHref():
        style.setForeground(theme.color("accent"))


def _fitted(
    document: QTextDocument, style: QTextCharFormat, folder: Path, width: int, sharpness: float
) -> QTextCharFormat:
    picture = style.toImageFormat()
    image = QImage(str(folder / picture.name()))
    if not image.isNull():
        width = min(width, image.width())
        image = image.scaledToWidth(round(width * sharpness), Qt.TransformationMode.SmoothTransformation)
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(picture.name()), image)
        picture.setWidth(width)
        picture.setHeight(image.height() / sharpness)
    return picture


def _set_table(table: QTextTable) -> None:
    style = table.format()
    style.setBorderCollapse(True)
    style.setBorder(0)
    style.setCellSpacing(0)
    style.setCellPadding(6)
    style.setTopMargin(6)
    style.setBottomMargin(6)
    table.setFormat(style)
    for row, column in product(range(table.rows()), range(table.columns())):
        cell = table.cellAt(row, column)
        ruled = cell.format().toTableCellFormat()
        ruled.setBottomBorder(1)
        ruled.setBottomBorderBrush(theme.color("line"))
        ruled.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        cell.setFormat(ruled)
