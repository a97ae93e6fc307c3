"""The formats on offer, and writing one to a file that is either whole or not there."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from gloaming.campaign import SUFFIX
from gloaming.exchange.exports import markdown, records, webpage
from gloaming.exchange.exports.story import Story
from gloaming.exchange.steps import Steps
from gloaming.rules.values import Refused

Writer = Callable[[Story], Steps[bytes]]

FORMATS = {"md": "Markdown", "html": "Web page (HTML)", "pdf": "PDF", "csv": "Spreadsheet (CSV)", "json": "JSON"}
WRITERS: dict[str, Writer] = {
    "md": markdown.write,
    "html": webpage.write,
    "csv": records.write_csv,
    "json": records.write_json,
}
"""PDF needs Qt, so its writer is `gloaming.ui.journal.pdf.write`."""


def file_name(story: Story, ending: str) -> str:
    stem = " ".join(re.sub(r'[\\/:*?"<>|\x00-\x1f]', " ", story.title.replace(": ", " - ")).split())[:60].strip(" .")
    return f"{stem or 'Journal'} ({'Storyteller' if story.reader.storyteller else 'Players'}).{ending}"


def export(story: Story, writer: Writer, path: Path, campaign: Path) -> Steps[Path]:
    """Nothing touches the disk until the last step, so cancelling leaves nothing behind."""
    target = path.resolve()
    if target.suffix.lower().startswith(SUFFIX) or (
        target.exists() and campaign.exists() and target.samefile(campaign)
    ):
        raise Refused(f"{path.name} is a campaign's name. Export to another file.")
    if target.exists() and not target.is_file():
        raise Refused(f"{path} is not a file.")
    data = yield from writer(story)
    try:
        _replace(target, data)
    except OSError as error:
        raise OSError(f"{path} cannot be written: {error.strerror}.") from error
    return path


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".export-{os.getpid()}")
    file = draft.open("wb")
    try:
        with file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
