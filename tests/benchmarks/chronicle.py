"""The same play through the window and the command line, from a sample up to a campaign with a million events."""

import gc
import os
import random
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from gloaming.campaign import Campaign
from gloaming.exchange.samples import create_sample
from gloaming.rules import chronicle, turns
from gloaming.rules.action import Action
from gloaming.ui import theme
from gloaming.ui.window import MainWindow
from tests.benchmarks.large import large_campaign, small_campaign
from tests.benchmarks.timing import Row, median, p95, painted, samples
from tests.gui import find

NEW = "the same fight in a new campaign"
_TARGETS = {"Apply": 16, "Next turn": 16, "Undo": 16}


def _window(path):
    window = MainWindow(Campaign.open(path))
    window.resize(1366, 768)
    window.show()
    QApplication.processEvents()
    return window


def _timed(work):
    return samples(painted(work), 1)[0]


def _exchange(window, seed):
    """One attack through the dialog, taken back so that the fight never ends, and the next turn."""
    desk, fight = window.desk, window.desk.world.encounter
    random.seed(seed)
    side = fight.combatant(fight.turn).side
    target = min((c.id for c in fight.combatants if c.side != side), key=lambda who: fight.distance(fight.turn, who))
    yield "Open the dialog", _timed(lambda: desk.resolve(Action("attack", fight.turn, (target,))))
    dialog = window.findChildren(QDialog)[-1]
    QTest.keyClick(dialog, Qt.Key.Key_Return)
    QApplication.processEvents()
    revision = desk.campaign.revision
    taken = _timed(lambda: QTest.keyClick(dialog, Qt.Key.Key_Return))
    if desk.campaign.revision == revision:
        dialog.reject()
    else:
        yield "Apply", taken
        yield "Undo", _timed(desk.undo)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    yield "Next turn", _timed(lambda: desk.do("Next turn", turns.next_turn))


def _typing(window, page, name, phrase):
    window.pages.turn_to(page)
    field = find(window, name)
    keys = [*phrase, *[Qt.Key.Key_Backspace] * len(phrase)] * 2
    return [_timed(lambda key=key: QTest.keyClick(field, key)) for key in keys]


def _in_the_window(paths):
    windows = {name: _window(path) for name, path in paths.items()}
    # The backups taken on opening must finish, and the disk settle after all that has been written to it.
    QTest.qWait(15_000)
    os.sync()
    time.sleep(15)
    # As the app does once it has started.
    gc.freeze()
    times = defaultdict(list)
    for first in range(0, 120, 30):
        # In turns, so that a busy spell of the machine falls on all alike.
        for name, window in windows.items():
            for seed in range(first, first + 30):
                for what, taken in _exchange(window, seed):
                    times[what, name].append(taken)
    for name, window in windows.items():
        times["A keystroke in the library's search", name] = _typing(window, "Table", "Search the library", "a ash")
        times["A keystroke in the Journal's search", name] = _typing(
            window, "Journal", "Search the journal", "ada shoots"
        )
        ids = list(window.desk.world.characters)
        window.desk.sheet_requested.emit(ids[-1])
        times["Open a sheet", name] = [
            _timed(lambda who=who, w=window: w.desk.sheet_requested.emit(who)) for who in ids[:40]
        ]
        # Every attack was taken back, and a story of empty rounds is not exported.
        window.desk.do("Note", lambda play: chronicle.note(play, "The rain stops."))
        window.close()
        window.desk.campaign.close()
    for what in dict.fromkeys(what for what, _ in times):
        for name in paths:
            yield Row(f"{what}, 95th percentile", p95(times[what, name]), most=_TARGETS.get(what, 50), column=name)
    for what in _TARGETS:
        for name in list(paths)[2:]:
            ratio = median(times[what, name]) / median(times[what, NEW])
            yield Row(f"{what}, median against the new campaign", ratio, "×", most=1.2, column=name)


def _on_the_command_line(folder, paths):
    (folder / "foe.txt").write_text(
        "Night Clerk\nS: 3; A: 3; I: 2; L: 2; W: 3; C: 2\nSkills: Combat 3\n", encoding="utf-8"
    )
    for name, path in paths.items():
        campaign = Campaign.open(path, read_only=True)
        session = campaign.world.sessions[campaign.world.chronicle.session].name
        campaign.close()
        commands = {
            "`export` of the last session, as Markdown": [
                "export",
                path,
                "--session",
                session,
                "--output",
                folder / "log.md",
            ],
            "`import` of a stat block": ["import", folder / "foe.txt", "--into", path],
            "`forecast`, 100 fights": ["forecast", path, "--fights", "100"],
        }
        for what, words in commands.items():
            command = [sys.executable, "-m", "gloaming", *words]
            times = samples(lambda command=command: subprocess.run(command, check=True, capture_output=True), 3)
            yield Row(what, median(times), column=name)


def _resident():
    (line,) = (each for each in Path("/proc/self/status").read_text().splitlines() if each.startswith("VmRSS"))
    return int(line.split()[1]) / 1024


def _memory(path):
    """Megabytes after every page has been visited and 500 actions taken, and after 5,000 more."""
    window, sizes, seed = _window(path), [], 0
    gc.freeze()
    for page in ("Cast", "Catalogs", "Journal", "Table"):
        window.pages.turn_to(page)
        QApplication.processEvents()
    first = window.desk.campaign.revision
    for actions in (500, 5500):
        while window.desk.campaign.revision - first < actions:
            list(_exchange(window, seed := seed + 1))
        sizes.append(_resident())
    window.close()
    return sizes


def measure(folder):
    theme.apply(QApplication.instance() or QApplication([]), "dark")
    sample = create_sample(folder / "sample.gloaming", "awod")
    sample.do("Start", turns.start)
    sample.close()
    paths = {"the sample": sample.path, NEW: small_campaign(folder), "large": large_campaign(folder)}
    paths["ten times the log"] = large_campaign(folder, 1_000_000)
    fresh = shutil.copy(paths["large"], folder / "memory.gloaming")
    yield from _in_the_window(paths)
    yield from _on_the_command_line(folder, paths)
    early, late = map(float, subprocess.check_output([sys.executable, "-m", __name__, fresh]).split())
    yield Row("Memory", late, "MB", most=200, column="large")
    yield Row("Memory gained over 5,000 actions", late - early, "MB", most=5, column="large")


if __name__ == "__main__":
    theme.apply(QApplication([]), "dark")
    print(*_memory(Path(sys.argv[1])))
