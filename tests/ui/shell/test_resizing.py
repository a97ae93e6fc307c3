from PySide6.QtWidgets import QApplication

from gloaming.exchange.samples import create_sample
from gloaming.rules import turns


def test_the_acting_card_stays_in_sight_as_the_window_shrinks(open_window, tmp_path):
    campaign = create_sample(tmp_path / "sample.gloaming", "awod")
    window = open_window(campaign)
    window.closed.connect(campaign.close)
    order = window.pages.page("Table").order
    window.desk.do("Start", turns.start)
    while not order.cards[-1].active:
        window.desk.do("Next turn", turns.next_turn)
        QApplication.processEvents()
    tall = order.viewport().height()
    window.resize(1280, 660)
    QApplication.processEvents()
    assert order.visualRect(order.currentIndex()).bottom() < order.viewport().height() < tall
