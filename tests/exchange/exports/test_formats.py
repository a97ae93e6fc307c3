import csv
import io
import json
import os
from html.parser import HTMLParser

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from gloaming.exchange.exports.audience import Reader
from gloaming.exchange.exports.excerpt import excerpt
from gloaming.exchange.exports.formats import WRITERS, export
from gloaming.exchange.exports.story import gather
from gloaming.exchange.steps import finish
from gloaming.rules import chronicle, roster, turns
from gloaming.rules.events import Detail, Event
from gloaming.rules.values import Refused, evolve
from tests.night import attack, note
from tests.tables import person

NAMES = ["<b>Zoë</b>", "=1+1", "a|b", "李", "A&B", "*x*_y_", "[a](b)", "1. # -"]
NOTE = '# One, "two"\n\n- <script>three</script>\n===\n`four` &amp; 5'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.text += "\n" * (tag == "br")

    def handle_data(self, data):
        self.text += data


def rendered(markdown):
    return Page(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown))


@pytest.fixture
def awkward(new_campaign):
    def prepare(play):
        chronicle.rename(play, "</title><i>Saga")
        (session,) = (each for (kind, _), each in play.changes.items() if kind == "session")
        chronicle.edit_session(play, evolve(session, name="@SUM(A1) #"))
        roster.new_encounter(play, "<hr>")
        roster.add(play, [person(play, name, "player") for name in NAMES])

    campaign = new_campaign("nwod", prepare)
    campaign.do("Start", turns.start)
    for by, target in zip(NAMES, NAMES[1:] + NAMES[:1], strict=True):
        attack(campaign, by, target, hits=1)
    note(campaign, NOTE)
    return campaign


@pytest.mark.parametrize("ending", ["md", "html", "pdf"])
def test_names_and_notes_stay_text_in_documents(awkward, exported, ending):
    text = exported(awkward, ending, dice=True)
    if ending != "pdf":
        page = rendered(text) if ending == "md" else Page(text)
        assert not page.tags & {"script", "i", "hr", "a", "code", "ol", "link", "img"}
        text = page.text
    # Whether a PDF can show Chinese depends on the machine's fonts.
    for words in [*NAMES, *NOTE.splitlines(), "</title><i>Saga", "@SUM(A1) #", "<hr>"]:
        assert "".join(words.split()) in "".join(text.split()) or (ending, words) == ("pdf", "李")


@given(st.text("ab1 .)\n\t#*_-+=>|<&;[]()`~\\!:$李", min_size=1).map(str.strip).filter(bool))
@example("a\n\n    b\n1) c\n---\n| a |\n|---|\n+ d\\\ne")
@example("&amp; &#35; [a](b) <a> _a_ ~~b~~ #\n[a]: b\n> c\n# d\na | b\n|-|-|\n~~~")
def test_any_text_survives_markdown(text):
    name = " ".join(text.split())
    events = [Event("note", text), Event("harm", f"{name} hits", names=(name,), details=(Detail(name, name),))]
    copied = excerpt((each, True) for each in events)
    page = rendered(copied.markdown)
    assert page.text.split() == copied.plain.split()
    assert page.tags <= {"blockquote", "p", "br", "strong", "ul", "li"}


@pytest.mark.parametrize("text", ["Salt & Rust", "Thug #2 rolls [10 8]", "3 < 4 > 2 | a_b", "$50 for ~5 m"])
def test_markdown_leaves_harmless_signs_bare(text):
    assert excerpt([(Event("note", text), False)]).markdown == f"> {text}\n"


def test_csv_has_a_byte_order_mark_and_no_formulas(awkward, exported):
    text = exported(awkward, "csv", dice=True)
    assert text.startswith("\ufeffsession,played,")
    rows = list(csv.DictReader(io.StringIO(text[1:], newline="")))
    assert not [cell for row in rows for cell in row.values() if cell.startswith(("=", "+", "-", "@"))]
    assert {row["characters"].lstrip("'") for row in rows if row["kind"] == "closing"} == set(NAMES)
    assert [row["text"] for row in rows if row["kind"] == "note"] == [NOTE]


def test_json_keeps_text_exactly(awkward, exported):
    (session,) = json.loads(exported(awkward, "json"))["sessions"]
    assert {each["name"] for each in session["closing"]} == set(NAMES)
    assert session["events"][-1]["text"] == NOTE


def test_a_note_longer_than_a_page_loses_no_line_in_a_pdf(new_campaign, exported):
    campaign = new_campaign("nwod")
    note(campaign, "\n".join(f"verse{n}" for n in range(150)))
    words = exported(campaign, "pdf").split()
    assert [word for word in words if word.startswith("verse")] == [f"verse{n}" for n in range(150)]


def saving(campaign, path):
    return export(finish(gather(campaign, Reader())), WRITERS["md"], path, campaign.path)


def test_a_cancelled_or_failed_export_leaves_the_old_file_and_nothing_else(awkward, tmp_path, monkeypatch):
    (folder := tmp_path / "out").mkdir()
    (path := folder / "story.md").write_text("last week")
    steps = saving(awkward, path)
    next(steps)
    steps.close()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"story\.md cannot be written: No space left"):
        finish(saving(awkward, path))
    assert list(folder.iterdir()) == [path] and path.read_text() == "last week"


def test_the_campaign_is_never_the_target(awkward, tmp_path):
    (link := tmp_path / "link.md").symlink_to(awkward.path)
    (twin := tmp_path / "twin.md").hardlink_to(awkward.path)
    before = awkward.path.read_bytes()
    for path in (awkward.path, link, twin, tmp_path / "other.GLOAMING", awkward.path.with_suffix(".gloaming-journal")):
        with pytest.raises(Refused, match="campaign"):
            finish(saving(awkward, path))
    assert awkward.path.read_bytes() == before
