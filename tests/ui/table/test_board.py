import itertools
import math

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, QRect, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDragMoveEvent, QImage, QWheelEvent
from PySide6.QtWidgets import QApplication, QPushButton

from gloaming.campaign import Campaign
from gloaming.rules import board, odds, prepare, roster
from gloaming.rules.action import Action
from gloaming.ui import drags, theme
from gloaming.ui.table import maps
from gloaming.ui.table.canvas import RADIUS, Token, initials
from gloaming.ui.widgets.menu import Menu
from tests import gui
from tests.storyteller import CORNER, CTRL, LEFT, PLAIN, SHIFT, Storyteller


def test_copies_dropped_on_the_board_gather_round_that_point(teller):
    board = teller.page.board
    gui.type_in(teller.page, "Copies of a template", 5)
    teller.drop(teller.carried("Thug"), board, board.pixel((2, 1)).toPoint())
    places = [token.place for token in board.tokens]
    assert len(places) == 5
    board.grab()
    assert len(board.names) == 1
    assert min(math.dist(place, (2, 1)) for place in places) < 0.1
    assert min(math.dist(*pair) for pair in itertools.combinations(places, 2)) > 2
    teller.press("Ctrl+Z")
    assert board.tokens == []


def test_a_card_is_dragged_on_and_the_rest_are_placed_with_one_click(teller):
    teller.drop(drags.pack("combatants", teller.ids("Bob")), teller.page.board)
    bob = teller.combatant("Bob").place
    teller.click("Place everyone")
    assert teller.combatant("Bob").place == bob
    assert len({token.place for token in teller.page.board.tokens}) == 3
    teller.click_token("Bob")
    teller.press("P")
    assert teller.combatant("Bob").place is None


def test_a_token_is_dragged_in_one_step_and_stepped_by_key(on_board):
    on_board.sweep(on_board.token_point("Bob"), on_board.page.board.pixel((5, 3)).toPoint())
    assert on_board.combatant("Bob").place == pytest.approx((5, 3), abs=0.1)
    assert not on_board.asked
    on_board.press("Ctrl+Z", "Ctrl+Shift+Right")
    assert (on_board.combatant("Ann").place, on_board.combatant("Bob").place) == ((1, 0), (8, 0))


def test_a_rubber_band_selects_and_the_selection_moves_together(on_board):
    board = on_board.page.board
    on_board.sweep(board.pixel((-6, -2)).toPoint(), board.pixel((2, 6)).toPoint(), SHIFT)
    assert {index.data() for index in on_board.page.order.selectedIndexes()} == {"Ann", "Cy"}
    on_board.sweep(on_board.token_point("Ann"), board.pixel((0, -2)).toPoint())
    assert on_board.combatant("Cy").place == pytest.approx((-4, 2), abs=0.1)
    assert on_board.combatant("Bob").place == (8, 0)
    on_board.click_token("Cy", CTRL)
    assert board.spot.selected == on_board.ids("Ann")
    on_board.click_on(board, CORNER)
    assert board.spot.selected == ()


def test_panning_and_zooming_move_only_the_view(on_board):
    board, step = on_board.page.board, on_board.desk.campaign.undo_label
    start, scale = on_board.token_point("Bob"), board.scale
    on_board.sweep(CORNER, CORNER + QPoint(60, 40))
    at = on_board.token_point("Bob")
    assert at == start + QPoint(60, 40)
    wheel = (QPoint(), QPoint(0, 240), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(board, QWheelEvent(QPointF(at), QPointF(board.mapToGlobal(at)), *wheel))
    assert board.scale > scale
    assert (on_board.token_point("Bob") - at).manhattanLength() <= 2
    on_board.press("Z")
    assert on_board.token_point("Bob") == start
    assert on_board.desk.campaign.undo_label == step


def test_pointing_shows_distance_band_and_the_dialogs_chance(on_board):
    world, board, ann = on_board.desk.world, on_board.page.board, on_board.character("Ann")
    chance = odds.odds(world, prepare.suggested(world, Action("attack", ann.id, on_board.ids("Bob")))).hit
    bands = world.ruleset.range_bands(ann, ann.weapons[0])
    band = next(each.label for each in bands if each.reach >= 8)
    on_board.point_at("Bob")
    assert board.callout() == ((8, 0), f"8 {world.ruleset.unit} · {band} · {chance:.0%} to hit")
    assert board.spot.bands() == bands
    on_board.press("2")
    assert board.spot.bands() == world.ruleset.range_bands(ann, ann.weapons[1])


def test_an_explosive_shows_its_bands_waits_and_catches_everyone_in_reach(on_board):
    board, rules = on_board.page.board, on_board.desk.rules
    bomb = max(on_board.desk.world.catalog(["explosive"]), key=lambda each: rules.blast_bands(each)[-1].reach)
    on_board.place(Ann=(0, 0), Bob=(3, 0), Cy=(rules.blast_bands(bomb)[-1].reach + 3, 0))
    board.look((0, 0), 20)
    on_board.click("Hazards shelf")
    data, at = on_board.carried(bomb.name), board.pixel((0, 2)).toPoint()
    bare = board.grab().toImage()
    for kind in (QDragEnterEvent, QDragMoveEvent):
        QApplication.sendEvent(board, kind(at, Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    assert [bands for *_, bands in board.hazards()] == [rules.blast_bands(bomb)]
    assert board.grab().toImage() != bare
    on_board.drop(data, board, at)
    assert len(on_board.encounter.markers) == 1
    assert not on_board.asked
    on_board.click_on(board, at)
    distances = {who: own["distance"] for who, own in on_board.asked[-1].each.items()}
    assert distances == {on_board.id("Ann"): 2, on_board.id("Bob"): 3.6}
    on_board.click("Roll")
    on_board.click("Apply")
    assert on_board.encounter.markers == ()
    on_board.press("Ctrl+Z")
    assert len(board.hazards()) == 1


def test_a_hazard_is_set_down_moved_set_off_and_cleared_by_key(on_board):
    fire = on_board.desk.world.catalog(["fire"])[0]
    on_board.page.board.look((5, 0), 20)
    on_board.press("/")
    on_board.write(fire.name)
    on_board.press("Ctrl+Return")
    on_board.pick("Set down on the board")
    on_board.press("Escape", "Ctrl+Shift+Right", "Ctrl+Shift+Right", "Shift+X")
    assert (on_board.asked[-1].do, on_board.asked[-1].targets) == ("fire", on_board.ids("Bob"))
    on_board.press("Escape", "Del")
    assert on_board.encounter.markers == ()


def test_a_hazard_on_the_board_brings_a_button_to_set_it_off(on_board):
    assert not any(each.text().startswith("Set off") for each in gui.visible(on_board.page, QPushButton))
    grenade = on_board.desk.world.catalog(["explosive"])[0]
    on_board.desk.do("Set down", lambda play: board.put_marker(play, grenade, on_board.combatant("Bob").place))
    on_board.click(
        next(each.text() for each in gui.visible(on_board.page, QPushButton) if grenade.name[:8] in each.text())
    )
    assert on_board.asked[-1].do == "explosion"
    assert on_board.id("Bob") in on_board.asked[-1].targets


def drop_file(teller, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    teller.drop(data, teller.page.board)


def test_a_map_is_kept_in_the_campaign_at_its_width(teller, tmp_path, open_window):
    image = QImage(400, 200, QImage.Format.Format_RGB32)
    image.fill(QColor("#206040"))
    image.save(str(path := tmp_path / "Docks.PNG"), "png")
    drop_file(teller, path)
    teller.write("50")
    teller.press("Return")
    path.unlink()
    teller.window.close()
    teller.desk.campaign.close()
    again = Storyteller(open_window(campaign := Campaign.open(teller.desk.campaign.path)))
    board = again.page.board
    assert board.map_area().getRect() == (-25, -12.5, 50, 25)
    picture = board.grab().toImage()
    inside, outside = (picture.pixelColor(board.pixel(at).toPoint()) for at in ((21.3, 11.3), (25.3, 11.3)))
    assert inside.green() > 2 * inside.red()
    assert outside == theme.color("ground")
    again.click("Map")
    again.pick("Remove the map")
    assert board.map_area().isEmpty()
    again.window.close()
    campaign.close()


def test_an_unfit_map_is_refused_with_its_reason(teller, tmp_path):
    (tmp_path / "drawing.png").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    with (tmp_path / "heavy.png").open("wb") as heavy:
        heavy.truncate(maps.MEGABYTES * 1_000_000 + 1)
    QImage(maps.PIXELS + 1, 2, QImage.Format.Format_Mono).save(str(tmp_path / "wide.png"))
    QImage(90, 90, QImage.Format.Format_Mono).save(str(cut := tmp_path / "cut.png"))
    cut.write_bytes(cut.read_bytes()[:70])
    reasons = {"drawing": "PNG or JPEG", "heavy": "20 MB", "wide": "8,000 pixels", "cut": "damaged", "gone": "be read"}
    for name, reason in reasons.items():
        drop_file(teller, tmp_path / f"{name}.png")
        assert reason in teller.told.pop()
    assert teller.desk.campaign.undo_label == ""


def test_the_board_stays_hidden_next_time(teller, open_window, new_campaign, game):
    teller.click("Hide board")
    again = Storyteller(open_window(new_campaign(game)))
    assert not again.page.board.isVisible()
    again.press("B")
    assert again.page.board.isVisible()


def test_a_full_encounter_is_placed_without_overlap(teller):
    teller.desk.do("Horde", lambda play: roster.add(play, [teller.id("Thug")], copies=197))
    teller.press("Shift+P")
    board = teller.page.board
    assert len({token.place for token in board.tokens}) == 200
    assert all(board.rect().contains(board.pixel(token.place).toPoint()) for token in board.tokens)


def test_names_cover_nothing_and_come_before_the_labels_of_rings(fight):
    board = fight.page.board
    fight.place(Ann=(0, 0), Bob=(1.8, 0), Cy=(0, -3))
    board.look((0, 0), 22)
    board.grab()
    areas = [area for area, _ in board.names.values()]
    assert set(board.names) == set(fight.ids("Ann", "Bob", "Cy"))
    assert not any(one.intersects(other) for one, other in itertools.combinations(areas, 2))
    assert not any(area.contains(board.pixel(token.place).toPoint()) for area in areas for token in board.tokens)


def test_a_name_slides_aside_to_stay_under_its_token(fight):
    board = fight.page.board
    board.look((0, 0), 22)
    token = Token("a", (0, 0), "Dock Thug", "foe", False, False, False)
    board.tokens = [token]
    board.grab()
    apart = (board.names["a"][0].width() - 4) / 22
    board.tokens = [token, token._replace(id="b", place=(apart, 0))]
    board.grab()
    assert [area.top() > board.pixel((0, 0)).y() for area, _ in board.names.values()] == [True, True]


def test_the_typed_word_keeps_off_a_menus_long_rows(teller):
    menu = Menu(teller.page)
    for label in ("A long first row of words", "Short"):
        menu.item(label, list)
    menu.adjustSize()
    assert menu.actionAt(menu.badge_area("sho").center().toPoint()).text() == "Short"


def test_initials_skip_titles():
    names = ["Dr. Élise Varga", "Det. Sgt. Maria Okonkwo", "Mr Jones", "J. Smith", "Sgt. 2", "Dr."]
    assert list(map(initials, names)) == ["ÉV", "MO", "J", "JS", "S2", "D"]


def test_no_words_may_cover_the_scale(on_board):
    board = on_board.page.board
    board.grab()
    assert not board.claim(QRect(20, board.height() - 30, 30, 12))
    assert board.claim(QRect(90, board.height() - 12, 30, 10))


def test_a_name_hemmed_in_at_the_edge_hangs_from_its_token(fight):
    board = fight.page.board
    board.look((0, 0), 22)
    x = board.place(QPointF(125, 0))[0]
    jun = Token("jun", (x, 0), "Jun Sparrow Parkinson", "ally", False, False, False)
    others = {"Big Tom Okafor the Elder": (x + 3, -3), "Det. R. Quintero": (x + 3, 0)}
    board.tokens = [jun, *(jun._replace(id=name, name=name, place=at) for name, at in others.items())]
    board.grab()
    assert len(board.names) == 3
    area = board.names["jun"][0]
    assert area.left() < 125 < area.right()


def test_the_board_draws_back_for_a_newcomer_at_its_edge(on_board):
    view = on_board.page.board
    edge = view.place(QPointF(view.width() - 3, view.height() / 2))

    def arrive(play):
        (thug,) = roster.add(play, [on_board.id("Thug")])
        board.place(play, {thug: edge})

    on_board.desk.do("Arrive", arrive)
    assert view.pixel(edge).x() < view.width() - RADIUS
