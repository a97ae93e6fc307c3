"""Remakes the pictures in docs/images from the real window and the aWoD sample. It needs no display."""

import os
import random
import tempfile
from pathlib import Path

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"


def shoot(folder: Path) -> None:
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QWidget

    from gloaming.exchange.samples import create_sample
    from gloaming.rules import prepare, turns
    from gloaming.rules.action import Action
    from gloaming.ui import theme
    from gloaming.ui.window import MainWindow

    def press(root: QWidget, name: str) -> None:
        next(each for each in root.findChildren(QAbstractButton) if each.text() == name).click()

    def save(widget: QWidget, name: str, wait: int = 200) -> None:
        QTest.qWait(wait)
        widget.grab().save(str(IMAGES / f"{name}.png"))

    def attack() -> Action:
        fight = world.encounter
        own = fight and fight.combatant(fight.turn)
        assert fight and own
        foes = [
            c.id for c in fight.combatants if c.side != own.side and not desk.rules.track.down(world.characters[c.id])
        ]
        target = min(foes, key=lambda who: fight.distance(own.id, who) or 0)
        return prepare.suggested(world, Action("attack", own.id, (target,)))

    random.seed(5)
    app = QApplication([])
    theme.apply(app, "dark")
    window = MainWindow(create_sample(folder / "sample.gloaming", "awod"))
    desk, world = window.desk, window.desk.world
    window.resize(1366, 768)
    window.show()
    desk.do("Start", turns.start)
    for _ in range(13):
        desk.perform(attack())
        desk.do("Next turn", turns.next_turn)
    press(window, "Run")
    save(window, "table", wait=6000)
    desk.resolve(attack())
    dialog = window.findChildren(QDialog)[-1]
    # The offscreen display is narrower than any laptop's.
    dialog.resize(1000, 640)
    press(dialog, "Roll")
    save(dialog, "resolve")
    dialog.reject()
    players = (each for each in world.characters.values() if each.role == "player")
    desk.sheet_requested.emit(max(players, key=lambda each: each.wounds).id)
    save(window, "sheet")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {f"XDG_{name}_HOME": f"{scratch}/{name}" for name in ("CONFIG", "DATA", "STATE")}
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        IMAGES.mkdir(exist_ok=True)
        shoot(Path(scratch))
