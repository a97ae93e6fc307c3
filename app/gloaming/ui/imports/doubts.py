"""The list of what an import left out or had to assume."""

from PySide6.QtGui import QFont, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from gloaming.exchange.imports.haul import Haul

_LISTED = 500


def _by_character(found: Haul) -> dict[str, list[str]]:
    """What concerns nobody comes first, and each one's assumptions come after what was left out."""
    groups: dict[str, list[str]] = {"": [], **{each.name: [] for each in found.cast}}
    for doubt in sorted(found.skipped, key=lambda each: " is taken as " in each)[:_LISTED]:
        name, _, rest = doubt.partition(": ")
        groups[name].append(rest) if rest and name in groups else groups[""].append(doubt)
    return {name: doubts for name, doubts in groups.items() if doubts}


class Doubts(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__()
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.setAccessibleName("To check")

    def show_doubts(self, found: Haul) -> None:
        plain, strong = QTextCharFormat(), QTextCharFormat()
        strong.setFontWeight(QFont.Weight.Bold)
        parts = []
        for name, doubts in _by_character(found).items():
            parts += [(name, strong)] if name else []
            parts.append(("\n".join(f"• {each}" for each in doubts), plain))
        if len(found.skipped) > _LISTED:
            parts.append((f"And {len(found.skipped) - _LISTED:,} more.", plain))
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for index, (text, style) in enumerate(parts):
            cursor.insertText(f"\n{text}" if index else text, style)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)
