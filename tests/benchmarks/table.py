"""The Table: a frame of a drag, and the commonest gestures until they are saved and painted."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from statistics import median

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gloaming.campaign import Campaign
from gloaming.rules import roster, turns
from gloaming.rules.action import Action
from gloaming.rules.dice import LoadedDice
from gloaming.ui import theme
from gloaming.ui.window import MainWindow
from tests.benchmarks.timing import Row, p95, painted, samples
from tests.tables import person

FRAME = 16


def _fight(path, game, size):
    def prepare(play):
        roster.add(play, [person(play, f"Hero {n}", "player") for n in range(5)])
        roster.add(play, [person(play, "Thug", "template")], copies=size - 5)
        turns.start(play)

    window = MainWindow(Campaign.create(path, "Benchmark", game, prepare))
    window.resize(1366, 768)
    window.show()
    page = window.pages.turn_to("Table")
    page.gestures.deploy()
    QApplication.processEvents()
    return window, page


def _close(window):
    window.close()
    window.desk.campaign.close()


def _drags(folder):
    window, page = _fight(folder / "drag.gloaming", "awod", 100)
    board, spot, steps = page.board, page.gestures.spot, count(12)
    token = board.pixel(spot.combatant(spot.actor).place).toPoint()
    drags = (
        ("one of", token, ()),
        ("all", token, [each.id for each in board.tokens]),
        ("the view of", QPoint(3, 3), ()),
    )
    for name, start, selected in drags:
        spot.select(selected)
        QTest.mousePress(board, Qt.MouseButton.LeftButton, pos=start)
        frame = painted(lambda start=start: QTest.mouseMove(board, start + QPoint(next(steps) % 50 + 12, 9)))
        yield Row(f"A frame of dragging {name} 100 tokens, 95th percentile", p95(samples(frame, 100)), most=FRAME)
        QTest.keyClick(board, Qt.Key.Key_Escape)
        QTest.mouseRelease(board, Qt.MouseButton.LeftButton, pos=start)
    _close(window)


def _gestures(folder, game):
    window, page = _fight(folder / f"{game}.gloaming", game, 30)
    desk, gestures, spot = window.desk, page.gestures, page.gestures.spot
    advance, repeat, undo = map(painted, (gestures.turns.advance, gestures.repeat, desk.undo))
    times = {"Next turn": samples(advance, 100)}
    # A first attack that misses, so that there is one to repeat and a target still standing.
    desk.campaign.perform(Action("attack", spot.actor, spot.targets(), {"weapon": spot.weapons[0]}), LoadedDice(0))
    times["Repeat"] = samples(repeat, 60, undo)
    repeat()
    times["Undo"] = samples(undo, 60, repeat)
    for name, found in times.items():
        yield Row(f"{name} with 30 in the fight ({game}), until painted, 95th percentile", p95(found), most=FRAME)
    _close(window)


def _correction(folder):
    window, page = _fight(folder / "correct.gloaming", "nwod", 30)
    desk, spot, corrections = window.desk, page.gestures.spot, []
    desk.correction_requested.disconnect()
    desk.correction_requested.connect(corrections.append)
    attack = Action("attack", spot.actor, spot.targets(), {"weapon": "Light Pistol", "distance": 5})
    desk.perform(attack)
    for _ in range(20):
        page.gestures.turns.advance()

    def correct():
        desk.reopen(desk.results.last)
        desk.perform(attack)
        desk.play_on(corrections.pop())

    yield Row("Correct a result 20 turns back, and play those again", median(samples(painted(correct), 7)))
    _close(window)


def measure(folder: Path) -> Iterator[Row]:
    theme.apply(QApplication.instance() or QApplication([]), "dark")
    yield from _drags(folder)
    for game in ("nwod", "awod"):
        yield from _gestures(folder, game)
    yield from _correction(folder)
