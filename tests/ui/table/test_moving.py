"""What a token's move counts for."""

import math

import pytest

from gloaming.campaign import Campaign
from gloaming.rules import board, turns
from gloaming.rules.action import Action
from gloaming.rules.dice import LoadedDice
from tests.storyteller import CORNER, PLAIN, SHIFT

PACED = pytest.mark.parametrize("game", ["awod", "sundown"])


def drag(teller, name, to, modifier=PLAIN):
    teller.page.board.look((0, 0), 8)
    teller.sweep(teller.token_point(name), teller.page.board.pixel(to).toPoint(), modifier)


def pace(teller, name="Ann"):
    return teller.character(name).turn_at(teller.desk.world.now).pace


def move_up(teller):
    action = Action("attack", teller.id("Ann"), teller.ids("Bob"), {"weapon": "Fist", "close_in": True})
    return teller.desk.campaign.perform(action, LoadedDice(0)).events[0].remarks


@PACED
def test_the_rounds_drags_add_up_to_a_pace_and_each_is_one_step(on_board):
    drag(on_board, "Ann", (0, -7))
    assert pace(on_board) == "careful_walk"
    drag(on_board, "Ann", (-6, -7))
    assert "Ordinary Walk" in [badge.text for badge in on_board.card("Ann").badges]
    assert "this round: Ordinary Walk" in on_board.told[-1]
    on_board.press("Ctrl+Z", "Ctrl+Shift+Left")
    assert pace(on_board) == "careful_walk"
    reopened = Campaign.open(on_board.desk.campaign.path, read_only=True)
    assert reopened.world.mileage.of(on_board.id("Ann"), reopened.world.now) == pytest.approx(8, abs=0.2)
    reopened.close()
    on_board.press("Space", "Space", "Space")
    on_board.desk.campaign.do(
        "Turn", lambda play: on_board.active == "Ann" or turns.give_turn(play, on_board.id("Ann"))
    )
    drag(on_board, "Ann", (-4, -7))
    assert pace(on_board) == "slow_search"


@PACED
def test_repositioning_and_the_tokens_of_others_count_for_nothing(on_board):
    drag(on_board, "Ann", (-13, 0), SHIFT)
    assert on_board.combatant("Ann").place == pytest.approx((-13, 0), abs=0.2)
    drag(on_board, "Bob", (20, 0))
    on_board.right_click(on_board.page.board, CORNER)
    on_board.pick("Reposition Ann here")
    assert (pace(on_board), pace(on_board, "Bob"), on_board.told) == ("", "", [])


@PACED
def test_moving_up_and_dragging_share_one_total(on_board):
    drag(on_board, "Ann", (0, -6))
    assert move_up(on_board)[1] == "Rapid Jog"
    drag(on_board, "Ann", (-12, 0))
    assert pace(on_board) == "exhausting_run"


@pytest.mark.parametrize("game", ["nwod"])
def test_a_move_beyond_speed_is_made_and_remarked_on(on_board):
    speed = on_board.desk.rules.stride(on_board.character("Ann"))
    drag(on_board, "Ann", (0, 1 - speed))
    assert not on_board.told
    drag(on_board, "Ann", (4, -3))
    assert f"beyond Speed {speed:g}, so a run or a charge" in on_board.told[-1]
    assert "beyond Speed" in move_up(on_board)


@pytest.mark.parametrize("away", [3.6, 6, 8])
def test_the_logged_move_up_is_the_tokens_as_far_as_its_pace_goes(on_board, away):
    on_board.place(Ann=(0, 0), Bob=(away, 0), Cy=(away - 2, 0))
    logged = float(move_up(on_board)[0].split()[1])
    moved = math.hypot(*on_board.combatant("Ann").place)
    # The step aside that keeps a token off another never costs a faster pace.
    assert logged == pytest.approx(min(moved, 4) if pace(on_board) == "slow_search" else moved, abs=0.051)
    assert on_board.encounter.distance(on_board.id("Ann"), on_board.id("Cy")) > 1


def test_moving_up_keeps_clear_of_others_when_the_pace_allows_no_detour(on_board):
    t = on_board
    t.place(Ann=(0, 0), Bob=(8, 0), Cy=(6, 1.3))
    t.desk.do("Move up", lambda play: board.approach(play, t.id("Ann"), t.id("Bob"), 6, 6))
    ann, bob, cy = (t.combatant(name).place for name in ("Ann", "Bob", "Cy"))
    assert math.dist(ann, cy) >= 1.6 and math.dist(ann, bob) == pytest.approx(2, abs=0.01)


@pytest.mark.parametrize(("away", "ending"), [(1, "to hit"), (5, "to hit, moving up")])
def test_the_bar_says_when_its_chance_needs_a_move(on_board, away, ending):
    on_board.change("Ann", gear=())
    on_board.place(Ann=(0, 0), Bob=(away, 0))
    assert on_board.page.bar.sight.text().endswith(ending)
