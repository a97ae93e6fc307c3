"""A line's row is as tall as its words, at any width."""

from gloaming.ui import theme
from gloaming.ui.journal.delegate import LogDelegate
from gloaming.ui.journal.view import LogView


def test_a_line_that_only_just_wraps_has_its_second_row(desk, qapp):
    theme.apply(qapp, "dark")

    def miss(play):
        play.detail("The dice")
        play.say(
            "action",
            "Roof sniper shoots at Tank with a rifle",
            figures="0 hits against 2",
            result="A miss",
            private=True,
        )

    desk.do("Miss", miss)
    view = LogView(desk, "Log")
    view.show_query(view.log.query)
    delegate, row = LogDelegate(view.log, view, dated=False), len(view.log.entries) - 1
    counts = set()
    for delegate.width in range(400, 900):
        delegate.forget()
        lines = delegate._set(view.log.entries[row]).sentence.lineCount()
        counts.add(lines)
        assert delegate.height(row) // delegate.leading == lines
    assert counts == {1, 2}
