"""A fight in the real window on a real X server, with a real mouse: from set-up to the exported log."""

import json
import os
import select
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from gloaming.campaign import Campaign
from tests.tables import named, person

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs the programs Xvfb and xdotool"
)
PATIENCE = 60


@pytest.fixture
def display():
    ours, theirs = os.pipe()
    command = ["Xvfb", "-displayfd", str(theirs), "-screen", "0", "1366x768x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, pass_fds=[theirs], stderr=subprocess.DEVNULL) as server:
        os.close(theirs)
        try:
            with os.fdopen(ours) as told:
                yield f":{int(told.readline())}"
        finally:
            server.terminate()


class Hands:
    def __init__(self, app, environment):
        self.app, self.environment = app, environment

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True, timeout=PATIENCE)

    def look(self, *what):
        print(json.dumps(what), file=self.app.stdin, flush=True)
        assert select.select([self.app.stdout], [], [], PATIENCE)[0], "the window does not answer"
        return json.loads(self.app.stdout.readline())

    def where(self, *what):
        """Once it is there, and has stopped moving."""
        deadline, last = time.monotonic() + PATIENCE, None
        while (found := self.look(*what)) is None or found != last:
            assert time.monotonic() < deadline, f"{what} never appeared"
            last = found
            time.sleep(0.1)
        return found

    def click(self, *what):
        self.xdotool("mousemove", *self.where(*what), "click", 1)

    def drag(self, source, target, shift=(0, 0)):
        (x, y), (to_x, to_y) = self.where(*source), self.where(*target)
        self.xdotool("mousemove", x, y, "mousedown", 1)
        for step in range(1, 9):
            self.xdotool("mousemove", x + (to_x + shift[0] - x) * step // 8, y + (to_y + shift[1] - y) * step // 8)
            self.look(*source)
        self.where(*target)
        self.xdotool("mouseup", 1)


def cast_only(play):
    person(play, "Ann", "player")
    person(play, "Thug", "template", items=[])


def test_a_fight_from_set_up_to_the_exported_log(display, new_campaign, game, tmp_path):
    campaign = new_campaign(game, cast_only)
    campaign.close()
    environment = os.environ | {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}
    command = [sys.executable, str(Path(__file__).with_name("lookout.py")), str(campaign.path)]
    log, pipe = tmp_path / "night.md", subprocess.PIPE
    with subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, text=True) as app:
        try:
            play_the_evening(Hands(app, environment), log)
            assert app.wait(PATIENCE) == 0
        finally:
            app.kill()

    story = log.read_text(encoding="utf-8")
    (attack,) = (line for line in story.splitlines() if "Light Pistol" in line)
    assert "Ann" in attack
    assert "Thug 2" in attack
    assert story.index("Encounter 1 begins") < story.index(attack) < story.index("Encounter 1 ends")
    kept = Campaign.open(campaign.path)
    world = kept.world
    # The end of a fight forgets its distances.
    while world.encounter.finished:
        kept.undo()
    kept.close()
    sides = {world.characters[each.id].name: each.side for each in world.encounter.combatants}
    assert sides == {"Ann": "Party", "Thug 1": "Foes", "Thug 2": "Foes"}
    assert named(world, "Thug 1").item("Knife")
    ann, thug = named(world, "Ann"), named(world, "Thug 2")
    assert ann.last_attack.at(thug.id).length("distance") == world.encounter.distance(ann.id, thug.id) > 5


def play_the_evening(hands, log):
    hands.drag(("Library", "Ann"), ("Side: Party",))
    hands.drag(("Library", "Thug"), ("Turn order",))
    hands.where("Turn order", "Thug 1")
    hands.drag(("Library", "Thug"), ("Board",), (80, 0))
    hands.drag(("Turn order", "Ann"), ("Board", "Thug 2"), (-160, 0))
    hands.where("Board", "Ann")
    hands.click("Search the library")
    hands.xdotool("type", "knife")
    hands.drag(("Library", "Knife"), ("Turn order", "Thug 1"))
    hands.click("Start")
    hands.where("Next turn")
    hands.click("Turn order", "Ann")
    hands.xdotool("key", "n")
    hands.click("Board", "Thug 2")
    hands.click("Roll")
    hands.click("Apply")
    hands.click("End fight")
    hands.where("Start")
    hands.xdotool("key", "ctrl+e")
    hands.click("Export…")
    hands.click("fileNameEdit")
    hands.xdotool("key", "ctrl+a")
    hands.xdotool("type", log)
    hands.click("Save")
    hands.click("Turn order", "Ann")
    hands.xdotool("key", "ctrl+q")
