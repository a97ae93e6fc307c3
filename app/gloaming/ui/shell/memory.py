"""What Gloaming remembers between runs, outside any campaign."""

from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from PySide6.QtCore import QByteArray, QSettings, QStandardPaths
from PySide6.QtWidgets import QSplitter, QWidget

RECENT = 10


def settings() -> QSettings:
    return QSettings()


def text(key: str, default: str = "") -> str:
    value = settings().value(key)
    return value if isinstance(value, str) and value else default


def state(key: str) -> QByteArray:
    value = settings().value(key)
    return value if isinstance(value, QByteArray) else QByteArray()


def keep(key: str, value: str | QByteArray | list[str]) -> None:
    settings().setValue(key, value)


def campaign_key(campaign: Path, name: str) -> str:
    """For something remembered of one campaign alone."""
    return f"campaigns/{quote(bytes(campaign.resolve()), safe='')}/{name}"


def recent() -> list[Path]:
    """Newest first. A file that is away, perhaps on a drive that is unplugged, is listed again when it is back."""
    return [path for path in map(Path, _recent()) if path.is_file()]


def _recent() -> list[str]:
    value = settings().value("recent", [], list)
    return [each for each in value if isinstance(each, str)] if isinstance(value, list) else []


def opened(path: Path) -> None:
    name = str(path.resolve())
    keep("recent", list(dict.fromkeys([name, *_recent()]))[:RECENT])
    keep("last", name)


def keep_page(campaign: Path, name: str) -> None:
    keep("page/campaign", str(campaign.resolve()))
    keep("page/name", name)


def page(campaign: Path) -> str:
    """The page that was on show, if this is the campaign that closed last."""
    return text("page/name") if text("page/campaign") == str(campaign.resolve()) else ""


def campaigns_folder() -> Path:
    """Where a new campaign goes unless the Storyteller chooses."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(text("folder", f"{documents}/Gloaming"))


def _splitters(page: QWidget) -> list[QSplitter]:
    splitters: Iterable[QSplitter] = page.findChildren(QSplitter)
    return [each for each in splitters if each.objectName()]


def restore_layout(name: str, page: QWidget) -> None:
    for splitter in _splitters(page):
        splitter.restoreState(state(f"layout/{name}/{splitter.objectName()}"))


def keep_layout(name: str, page: QWidget) -> None:
    for splitter in _splitters(page):
        keep(f"layout/{name}/{splitter.objectName()}", splitter.saveState())
