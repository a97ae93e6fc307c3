"""What Qt's PDF writer leaves to be done."""

import struct

from PySide6.QtCore import QBuffer, QByteArray, QDataStream
from PySide6.QtGui import QFont

_SUBSTITUTIONS = (b"calt", b"clig", b"liga")


def copyable(font: QFont) -> QFont:
    """Without ligatures and alternates, such as a raised `+` beside a digit. Qt's PDFs give those no text."""
    saved, made = QByteArray(), QFont()
    # PySide 6.8 cannot make the tags that `setFeature` takes. A saved font ends with a count of its features.
    writer = QDataStream(saved, QDataStream.OpenModeFlag.WriteOnly)
    writer.setVersion(QDataStream.Version.Qt_6_6)
    writer << font
    off = struct.pack(">I", len(_SUBSTITUTIONS)) + b"".join(tag + bytes(4) for tag in _SUBSTITUTIONS)
    changed = QByteArray(bytes(saved.data())[:-4] + off)
    reader = QDataStream(changed)
    reader.setVersion(QDataStream.Version.Qt_6_6)
    reader >> made
    return made


def pdf_bytes(buffer: QBuffer) -> bytes:
    """Qt 6.8.0 ends the document's title block with `2` for `>>`. The repair keeps its length, and so every offset."""
    return bytes(buffer.data().data()).replace(b"/Trapped /False\n2\nendobj", b"/Trapped /False>>\nendobj", 1)
