"""From a new process to a painted Table, against an empty window that imports SQLModel; first uses; and Ctrl+K."""

import json
import os
import shutil
import subprocess
import sys
import time

from tests.benchmarks.timing import Row, median, p95, samples

_PROBE = """
def probe(app):
    from PySide6.QtCore import QTimer
    def look():
        if not any(window.isExposed() for window in app.topLevelWindows()):
            return QTimer.singleShot(0, look)
        app.processEvents()
        print(type(app.activeWindow()).__name__, flush=True)
        app.quit()
    QTimer.singleShot(0, look)
    return app
"""
EMPTY = f"""{_PROBE}
import sqlmodel
from PySide6.QtWidgets import QApplication, QMainWindow
app = probe(QApplication([]))
window = QMainWindow()
window.resize(1366, 768)
window.show()
app.exec()
"""
GLOAMING = f"""{_PROBE}
from gloaming import cli
from gloaming.ui import app
make = app._application
app._application = lambda: probe(make())
cli.main()
"""


def _launch(script, window, campaign, env):
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", script, campaign], env=env, stdout=subprocess.PIPE, text=True) as run:
        shown = run.stdout.readline().strip()
        taken = (time.perf_counter() - began) * 1000
    if shown != window:
        raise RuntimeError(f"The launch showed “{shown}”, not {window}.")
    return taken


def _environment(campaign):
    home = campaign.parent / "launch home"
    env = os.environ | {f"XDG_{name}_HOME": str(home / name) for name in ("CONFIG", "DATA", "STATE", "CACHE")}
    return env | {
        "QT_QPA_PLATFORM": "offscreen",
        "PYTHONPYCACHEPREFIX": str(home / "code"),
        "PYTHONDONTWRITEBYTECODE": "",
    }


def launch(campaign, repeat=9):
    """The median milliseconds of Gloaming and of the empty window, run in turn after a run that compiles both."""
    env = _environment(campaign)
    pairs = [
        (_launch(GLOAMING, "MainWindow", campaign, env), _launch(EMPTY, "QMainWindow", campaign, env))
        for _ in range(repeat + 1)
    ]
    ours, empty = zip(*pairs[1:], strict=True)
    return median(ours), median(empty)


def first_uses(path, repeat=3):
    """Medians over new processes, after one that compiles. With no idle time, each use pays for what it builds."""
    for mode, column in (("idle", "After idling"), ("busy", "With no idle time")):
        command = [sys.executable, "-m", "tests.benchmarks.first_use", path, mode]
        runs = [json.loads(subprocess.check_output(command, env=_environment(path))) for _ in range(repeat + 1)][1:]
        for name in runs[0]:
            taken = median([run[name] for run in runs])
            yield Row(f"First use: {name}", taken, most=50 if mode == "idle" else None, column=column)


def search(path):
    """Opening Ctrl+K and typing in it, on a copy that has 5,000 entries of the table's own."""
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from gloaming.campaign import Campaign
    from gloaming.rules import chronicle
    from gloaming.rules.values import evolve
    from gloaming.ui import theme
    from gloaming.ui.shell.palette import Palette
    from gloaming.ui.window import MainWindow

    app = QApplication.instance() or QApplication([])
    theme.apply(app, "dark")
    campaign = Campaign.open(shutil.copy(path, path.with_name("search.gloaming")))
    stock = campaign.world.catalog(["melee", "ranged"])
    entries = [evolve(stock[n % len(stock)], name=f"{stock[n % len(stock)].name} mark {n}") for n in range(5000)]
    campaign.do("Stock", lambda play: chronicle.save_entries(play, entries))
    window = MainWindow(campaign)
    window.show()
    app.processEvents()

    def open_palette():
        Palette(window).show()
        app.processEvents()

    def press():
        QTest.keyClick(window.focusWidget(), next(letters))
        app.processEvents()

    opening = [samples(open_palette, 1, lambda: QTest.keyClick(window.focusWidget(), "\x1b"))[0] for _ in range(6)]
    open_palette()
    letters = iter("a e mark 12")
    typing = samples(press, len("a e mark 12"))
    window.close()
    campaign.close()
    yield Row("Ctrl+K: opening again", median(opening[1:]), most=50)
    yield Row("Ctrl+K: a keystroke, 95th percentile", p95(typing), most=50)


def measure(folder):
    from tests.benchmarks.large import large_campaign

    path = large_campaign(folder)
    ours, empty = launch(path)
    yield Row("Launch: an empty window that imports SQLModel", empty)
    yield Row("Launch: to a usable Table", ours)
    yield Row("Launch: ratio", ours / empty, "×", most=1.5)
    yield from search(path)
    yield from first_uses(path.with_name("search.gloaming"))
