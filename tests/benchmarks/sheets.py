"""Opening a sheet, a click on a dot and a keystroke in each search, in the window, until saved and painted."""

import itertools
import shutil
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gloaming.campaign import Campaign
from gloaming.rules import chronicle
from gloaming.rules.items import Effect, Item
from gloaming.ui import theme
from gloaming.ui.window import MainWindow
from tests.benchmarks.large import large_campaign, small_campaign
from tests.benchmarks.timing import Row, p95, samples
from tests.gui import click, find

HOMEBREW = 5000


def measure(folder: Path) -> Iterator[Row]:
    theme.apply(QApplication.instance() or QApplication([]), "dark")
    for size, make in (("small", small_campaign), ("large", large_campaign)):
        campaign = Campaign.open(Path(shutil.copy(make(folder), folder / f"sheets {size}.gloaming")))
        if size == "large":
            blades = [
                Item(f"Blade {n}", "melee", {"damage": n % 9}, (Effect("stun"),) if n % 2 else ())
                for n in range(HOMEBREW)
            ]
            campaign.do("Brew", lambda play, blades=blades: chronicle.save_entries(play, blades))
        window = MainWindow(campaign)
        window.resize(1366, 768)
        window.show()
        for name, milliseconds, most in (*_cast(window), *_catalogs(window)):
            yield Row(f"{name}, {size} campaign", milliseconds, most=most)
        window.close()
        campaign.close()


def _p95(work, repeat=60):
    def run():
        work()
        # The first pass lays out, and the second paints what that moved.
        QApplication.processEvents()
        QApplication.processEvents()

    run()
    return p95(samples(run, repeat))


def _typing(field, word):
    keys = itertools.cycle([*word, *[Qt.Key.Key_Backspace] * len(word)])
    return _p95(lambda: QTest.keyClick(field, next(keys)), 8 * len(word) - 1)


def _cast(window):
    page, cast = window.pages.turn_to("Cast"), list(window.desk.world.characters)
    ids, strength = itertools.cycle(cast[:: len(cast) // 30]), find(page, "Strength")
    yield "Open a sheet", _p95(lambda: page.show_character(next(ids))), 50
    page.show_character(cast[0])
    dots = itertools.cycle(each.toPoint() for each in strength.centres())
    yield "Click a dot", _p95(lambda: QTest.mouseClick(strength, Qt.MouseButton.LeftButton, pos=next(dots))), 16
    create, delete = (
        next(each.run for each in page.commands() if each.label == label)
        for label in ("New player character", "Delete the character")
    )
    yield "New character", _p95(create, 20), 16
    yield "Delete a character", _p95(delete, 20), 16
    yield "Keystroke in the cast filter", _typing(find(page, "Filter the cast"), "a ash"), 50
    click(page, "Add gear")
    yield "Keystroke in the gear picker", _typing(find(page, "Search gear"), "ade 1"), 50


def _catalogs(window):
    page = window.pages.turn_to("Catalogs")
    yield "Keystroke in the catalog search", _typing(find(page, "Search the catalogs"), "ade 1"), 50
    names = (f"Cleaver {n}" for n in itertools.count())

    def save():
        page.show_entry(window.desk.do("Save", lambda play: chronicle.save_entry(play, Item(next(names), "melee"))))

    yield "Save an entry", _p95(save, 20), 16
    orders = itertools.cycle(itertools.product((1, 2, 0), Qt.SortOrder))
    yield "Sort the catalogs", _p95(lambda: page.table.sortByColumn(*next(orders)), 12), None
