"""Pasted text or a text file: its stat blocks, its gear tables, and whatever is neither."""

from gloaming.exchange.imports import bounds, markup, parting, shorthand
from gloaming.exchange.imports.blocks import find_blocks
from gloaming.exchange.imports.entries import TableReader
from gloaming.exchange.imports.haul import Haul
from gloaming.exchange.imports.sections import Section, sections
from gloaming.exchange.imports.stat_blocks import read_block
from gloaming.exchange.imports.tables import find_tables
from gloaming.exchange.imports.vocabulary import Vocabulary, vocabulary
from gloaming.exchange.steps import Steps, stage
from gloaming.rules.values import Refused, evolve
from gloaming.rules.world import World


def _lines(words: Vocabulary, text: str) -> list[str]:
    if len(text) > bounds.TEXT:
        raise Refused(f"One import can hold {bounds.TEXT:,} characters of text. Split it into parts.")
    lines = words.spell_out(text).splitlines()
    if len(lines) > bounds.LINES:
        raise Refused(f"One import can hold {bounds.LINES:,} lines. Split it into parts.")
    if max(map(len, lines), default=0) > bounds.LINE:
        raise Refused(f"A line can hold {bounds.LINE:,} characters, and this text has a longer one.")
    return lines


def read_lines(world: World, text: str, title: str = "") -> Steps[Haul]:
    """`title` is for a table that has none above it."""
    words, haul = vocabulary(world.ruleset.id), Haul()
    found, rest = yield from stage(find_tables(_lines(words, text), words.is_stats), 0, 0.1)
    tables = {table.number: table for table in found}
    bounds.check_count(0, sum(len(table.rows) for table in found))
    lines = yield from stage(markup.clean(rest), 0.1, 0.12)
    shorthand.spell_out(words, lines)
    lines = yield from stage(parting.set_apart(words, lines), 0.12, 0.15)
    parts: list[Section] = []
    for section in sections(words, lines, tables):
        parts.append(section)
        yield 0.15 + 0.2 * section.lines[0].number / lines[-1].number
    blocks, strays = yield from stage(find_blocks(words, parts), 0.35, 0.45)
    bounds.check_count(len(blocks), 0)
    done, work = 0, len(blocks) + sum(len(table.rows) for table in found)
    for block in blocks:
        try:
            haul.cast.append(read_block(world, words, block, tables, haul.skipped))
        except Refused as reason:
            haul.skipped.append(f"{markup.quoted(block.name or 'A stat block')} is left out: {reason}")
        yield 0.45 + 0.55 * (done := done + 1) / work
    for table in tables.values():
        for item in TableReader(world, table, haul.skipped, title=title).items():
            haul.catalog.append(evolve(item, id=""))
            yield 0.45 + 0.55 * (done := done + 1) / work
    # What was left out whole matters more than the details of what was read.
    haul.skipped.sort(key=lambda told: "is left out" not in told)
    haul.skipped[:0] = (told for run in strays for told in _tell_strays(run))
    return haul


def _tell_strays(run: list[Section]) -> list[str]:
    stretches: list[list[Section]] = [[]]
    for section in run:
        if section.kind == "table":
            stretches.append([])
        elif section.lines:
            stretches[-1].append(section)
    told = []
    for first, *more in filter(None, stretches):
        start, end = first.lines[0].number, (more[-1] if more else first).lines[-1].number
        text = f"{first.label}: {first.text}" if first.label else first.text
        if start == end and parting.COMPANY.fullmatch(text.strip()):
            continue
        where = f"Line {start} is" if start == end else f"Lines {start} to {end} are"
        told.append(f"{where} in no stat block or table: {markup.quoted(text)}")
    return told
