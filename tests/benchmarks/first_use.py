"""The first use of each page and dialog, in a new process, and the idle steps that get them ready."""

import builtins
import gc
import json
import random
import sys
from functools import partial
from pathlib import Path

from tests.benchmarks.timing import painted, samples


def _measure(path, idle):
    from gloaming.campaign import Campaign

    # As in gloaming.ui.app, which does not let PySide6 inspect imports.
    plain_import = builtins.__import__
    from PySide6.QtWidgets import QApplication

    app = QApplication([])
    builtins.__import__ = plain_import
    from gloaming.rules import turns
    from gloaming.ui import theme
    from gloaming.ui.shell import ahead, menu
    from gloaming.ui.window import MainWindow
    from tests.benchmarks.large import attack

    def timed(work):
        return samples(painted(work), 1)[0]

    theme.apply(app, "dark")
    window = MainWindow(campaign := Campaign.open(path))
    window.resize(1366, 768)
    timed(window.show)
    gc.freeze()
    found = {}
    if idle:
        steps, taken, done = ahead.steps(window), [], []
        while not done:
            taken.append(timed(lambda: next(steps, True) and done.append(True)))
        found["the longest idle step"] = max(taken)
    # Play goes on, so that the hidden pages have something to catch up with.
    timed(lambda: window.desk.do("Next turn", turns.next_turn))
    found["the attack dialog"] = timed(partial(window.desk.resolve, attack(campaign.world, random.Random(1))))
    timed(app.activeModalWidget().reject)
    for name in ("Cast", "Catalogs", "Journal"):
        found[name] = timed(partial(window.pages.turn_to, name))
    timed(partial(window.pages.turn_to, "Table"))
    found["Ctrl+K"] = timed(partial(menu.show_palette, window))
    window.close()
    campaign.close()
    return found


if __name__ == "__main__":
    print(json.dumps(_measure(Path(sys.argv[1]), idle=sys.argv[2] == "idle")))
