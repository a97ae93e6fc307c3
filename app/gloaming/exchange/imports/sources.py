"""Reading whatever was pasted, dropped or named. Nothing here changes the campaign."""

import json
import re
import tomllib
from pathlib import Path

from gloaming.exchange import packs
from gloaming.exchange.imports import bounds
from gloaming.exchange.imports.haul import Haul
from gloaming.exchange.imports.shelves import Shelves
from gloaming.exchange.imports.text import read_lines
from gloaming.exchange.steps import Steps, stage
from gloaming.rules.values import Refused
from gloaming.rules.world import World

_PDF, _ZIP = b"%PDF-", b"PK\x03\x04"
_OTHERS = {
    b"SQLite format 3": "This is a campaign or another database. To take from a campaign, share a pack from it.",
    b"\xd0\xcf\x11\xe0": "This is an old or password-protected Office file. Save it as .xlsx, CSV or plain text.",
    b"{\\rtf": "This is a rich text file. Save it as plain text, or paste its text.",
}
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*\{)')
_TOML = re.compile(r'^[ \t]*(?:\[+ ?"?(?:cast|catalog)"? ?[].]|"?(?:pack|ruleset)"? *=)', re.MULTILINE)
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1b\ud800-\udfff]")
_TOLD = 3


def _bytes(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise Refused("This is a folder or a device, not a file.")
        if path.stat().st_size > bounds.MEGABYTES * 10**6:
            raise Refused(f"A file can be {bounds.MEGABYTES} MB at most.")
        return path.read_bytes()
    except OSError as error:
        raise Refused(f"{error.strerror}.") from None


def _text(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refused(f"Line {line} is not UTF-8 text. Save the file as UTF-8 (in Excel, “CSV UTF-8”).") from None


def editable_text(path: Path, most: int) -> str:
    """A short text file's text, to be corrected in place. Empty for any other file."""
    try:
        data = _bytes(path)
        text = "" if len(data) > most or data.startswith(_PDF) else _text(data)
    except Refused:
        return ""
    return "" if _UNPRINTABLE.search(text) else text


def read_file(world: World, path: Path) -> Steps[Haul]:
    try:
        data = _bytes(path)
        for start, reason in _OTHERS.items():
            if data.startswith(start):
                raise Refused(reason)
        if _PDF in data[:1024] or path.suffix.lower() == ".pdf":
            return (yield from _read_pdf(world, data))
        if data.startswith(_ZIP):
            return (yield from _read_workbook(world, data))
        return (yield from read_text(world, _text(data), path.suffix.lower()))
    except Refused as reason:
        raise Refused(f"{path.name}: {reason}") from None


def read_text(world: World, text: str, suffix: str = "") -> Steps[Haul]:
    text = text.removeprefix("\ufeff")
    if found := _UNPRINTABLE.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise Refused(f"Line {line} has the control character U+{ord(found[0]):04X}, so this is not UTF-8 text.")
    if not text.strip():
        raise Refused("There is nothing in it.")
    if suffix == ".json" or _JSON.match(text):
        haul = yield from packs.read_pack(world, _document(text, "JSON"))
    elif suffix == ".toml" or _TOML.search(text):
        haul = yield from packs.read_pack(world, _document(text, "TOML"))
    else:
        haul = yield from read_lines(Shelves(world, world.homebrew.values()), text)
    return _something(haul)


def _document(text: str, language: str) -> object:
    def once(pairs: list[tuple[str, object]]) -> dict[str, object]:
        found: dict[str, object] = {}
        for key, value in pairs:
            if key in found:
                raise ValueError(f"“{key}” is given twice")
            found[key] = value
        return found

    if len(text) > bounds.TEXT:
        raise Refused(f"A pack can hold {bounds.TEXT:,} characters of text.")
    try:
        document = json.loads(text, object_pairs_hook=once) if language == "JSON" else tomllib.loads(text)
        # An escape can spell half a character, which could not be saved.
        json.dumps(document, ensure_ascii=False, default=str).encode()
    except (ValueError, RecursionError) as error:
        raise Refused(f"This is not valid {language}: {error}.") from None
    return document


def _read_pdf(world: World, data: bytes) -> Steps[Haul]:
    from gloaming.exchange.imports import mrgone, pdf_form

    form = yield from pdf_form.read_form(data)
    return mrgone.read_sheet(Shelves(world, world.homebrew.values()), form)


def _read_workbook(world: World, data: bytes) -> Steps[Haul]:
    from gloaming.exchange.imports import workbook

    sheets, shelves, haul = list(workbook.sheets(data)), Shelves(world, world.homebrew.values()), Haul()
    for number, (name, text) in enumerate(sheets):
        part = yield from stage(read_lines(shelves, text, name), number / len(sheets), (number + 1) / len(sheets))
        haul.cast += part.cast
        haul.catalog += part.catalog
        haul.skipped += [f"{name}: {each}" if len(sheets) > 1 else each for each in part.skipped]
        bounds.check_count(len(haul.cast), len(haul.catalog))
    return _something(haul)


def _something(haul: Haul) -> Haul:
    if haul.things:
        return haul.distinct()
    if causes := [each for each in haul.skipped if "left out" in each]:
        more = f" {len(causes) - _TOLD:,} more are left out too." if len(causes) > _TOLD else ""
        raise Refused(f"Nothing can be imported. {' '.join(causes[:_TOLD])}{more}")
    raise Refused(
        "No stat block or gear table was found. A stat block needs its Attributes with their ratings, or a line"
        " such as “Combat pool: 5”. A table needs a row of headings such as Name and Damage."
    )
