import subprocess

import pytest
from nbconvert import HTMLExporter
from nbformat import v4, write
from playwright.sync_api import expect

import warlab as wl
from tests.support.needs import program
from tests.support.offline import no_network
from tests.support.own_course import list_everything
from warlab.publish.site.export import export_site
from warlab.views.widgets.base import WIDGET_OR_SNAPSHOT_CSS


@pytest.fixture
def offline(page):
    with no_network(page):
        yield page


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The built-in site's pages: the index, lessons 1 to 8 at those positions, then lesson 0."""
    index, *pages = export_site(tmp_path_factory.mktemp("site") / "war é")
    return [index, *sorted(pages, key=lambda page: page.name.startswith("00"))]


def exported(notebook, tmp_path):
    """Export a course that has just this notebook, and return its page's address."""
    (tmp_path / "mine").mkdir()
    write(notebook, tmp_path / "mine/a.ipynb")
    list_everything(tmp_path / "mine")
    return export_site(tmp_path / "site", source=tmp_path / "mine")[1].as_uri()


def test_the_site_has_working_sliders_pictures_and_maths(offline, site):
    offline.goto(site[0].as_uri())
    offline.get_by_role("link", name="Lesson 1").click()
    expect(offline.get_by_role("slider")).to_have_count(0)  # it would answer a prediction
    offline.locator("details:has(.sentence) summary").first.click()
    offline.get_by_role("slider").first.press("End")
    expect(offline.locator(".sentence").first).to_contain_text("Computer won, 14 points to 12.")
    for page in site[1:]:
        offline.goto(page.as_uri())
        assert offline.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
        assert "$" not in offline.locator("main").inner_text()
    offline.goto(site[3].as_uri())
    expect(offline.locator("img[alt*=sqrt]")).to_be_visible()  # a picture needs no maths font


TOO_WIDE = "(parts) => parts.filter((p) => p.scrollWidth > p.clientWidth).map((p) => p.innerText)"
WRAPPED = """(parts) => parts.filter((part) => {
  const lines = part.textContent.trimEnd().split("\\n").length;
  return part.clientHeight > 16 + (lines + 0.5) * parseFloat(getComputedStyle(part).lineHeight);
}).map((part) => part.innerText)"""


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("width", "media", "must_fit"),
    [(390, "screen", "html"), (910, "screen", "html, pre.code"), (700, "print", "html, pre")],
    ids=["phone", "zoomed to 150%", "A4"],
)
def test_pages_fit_and_code_keeps_its_shape(offline, site, width, media, must_fit):
    offline.set_viewport_size({"width": width, "height": 700})
    offline.emulate_media(media=media)
    for page in site:
        offline.goto(page.as_uri())
        offline.evaluate("dispatchEvent(new Event('beforeprint'))")
        assert offline.locator("details:not([open])").count() == 0
        assert offline.locator(must_fit).evaluate_all(TOO_WIDE) == [], page.name
        assert offline.locator("pre.code, pre.lined-up").evaluate_all(WRAPPED) == [], page.name


def test_on_a_phone_intervals_are_in_sight_and_a_tap_makes_a_chart_legible(offline, site):
    offline.set_viewport_size({"width": 360, "height": 700})
    for page in (site[2], site[8], site[3]):
        offline.goto(page.as_uri())
        offline.locator("details").evaluate_all("(all) => all.forEach((one) => one.open = true)")
        ends = "(cells) => cells.map((cell) => cell.getBoundingClientRect().right)"
        assert 0 < max(offline.locator("th", has_text="interval").evaluate_all(ends)) <= 348
    chart = offline.locator(".chart").first
    assert round(chart.bounding_box()["width"]) == 360
    chart.click()
    scale = chart.evaluate("(image) => image.width / image.naturalWidth")
    assert scale * 13 * 100 / 72 > 12  # pixels of the smallest text: 13 points, at 100 dots an inch


def printed_sheets(page):
    pdf = page.pdf(format="A4")
    return subprocess.check_output([program("pdftotext"), "-", "-"], input=pdf).decode().split("\f")


def test_on_paper_the_answers_are_on_the_last_sheets(offline, site):
    offline.goto(site[1].as_uri())
    on_screen = offline.locator("main").inner_text()
    lesson, answers = "\f".join(printed_sheets(offline)).split("\fAnswer 1\n")
    assert "Answer 1 is at the end." in lesson and "Predict" not in answers
    for words in ("You lose.\n", "Neither side has an edge", "Round 26 of 26"):
        assert words in answers and words not in lesson
    assert offline.locator("main").inner_text() == on_screen


def test_lesson_0s_score_sheet_prints_whole_on_a_sheet_of_its_own(offline, site):
    offline.goto(site[-1].as_uri())
    words = offline.locator(".score-sheet").inner_text().split()
    assert len(words) > 26
    assert sorted(words) in [sorted(sheet.split()) for sheet in printed_sheets(offline)]


def test_the_leagues_bars_are_printed(offline, site):
    offline.goto(site[2].as_uri())
    offline.emulate_media(media="print")
    expect(offline.locator(".output table").first).to_have_css("print-color-adjust", "exact")


def notebook_of(outputs):
    """A notebook with a cell for each piece of HTML, which is that cell's output."""
    shown = [v4.new_output("display_data", {"text/html": html}) for html in outputs]
    return v4.new_notebook(cells=[v4.new_code_cell("the_code", outputs=[one]) for one in shown])


def test_on_paper_a_table_stays_with_its_caption_and_its_code(offline, tmp_path):
    games = [wl.play(hands=([3] * rounds, [2] * rounds)) for rounds in range(10, 20)]
    offline.goto(exported(notebook_of(game.history._repr_html_() for game in games), tmp_path))
    sheets = printed_sheets(offline)
    assert len(sheets) > 3
    for sheet in sheets:
        assert sheet.count("the_code") == sheet.count(" rounds") == sheet.count("card1")


def test_only_a_widgets_own_style_is_hidden(offline, tmp_path):
    style = WIDGET_OR_SNAPSHOT_CSS.format(widget="a", working="a", snapshot="a-still")
    offline.goto(exported(notebook_of([style, "<style>b { color: red }</style>Text"]), tmp_path))
    expect(offline.locator(".output").filter(visible=True)).to_have_text(["Text"])


def test_the_students_code_keeps_its_indentation_in_another_jupyters_page(page):
    def my_game(hand1, hand2):
        print("no winner")
        return 0, 0

    still = wl.watch(my_game, [3], [2])._snapshot()[0]
    notebook = notebook_of([still, wl.check_game(my_game)._html()])
    page.context.set_offline(True)
    page.set_content(HTMLExporter().from_notebook_node(notebook)[0])
    blocks = page.locator(".jp-OutputArea pre").all()
    assert len(blocks) >= 3
    for block in blocks:
        assert "monospace" in block.evaluate("block => getComputedStyle(block).fontFamily")


@pytest.mark.exhaustive
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_site_is_accessible(offline, site, scheme, serious_problems):
    offline.emulate_media(color_scheme=scheme)
    for page in site:
        offline.goto(page.as_uri())
        assert serious_problems(offline, "html") == [], page.name


def test_names_stay_text_in_a_saved_page(offline, tmp_path):
    names = ("</script><b>$x$", "=1+1 <img src=x>")
    wl.play(seed=7).save(tmp_path / "game.html", names=names)
    offline.goto((tmp_path / "game.html").as_uri())
    offline.get_by_role("button", name="Step").click()
    expect(offline.locator(".name")).to_have_text(list(names))
    expect(offline.get_by_role("status")).to_contain_text(f"{names[1]} scored")
    expect(offline.locator("b, img")).to_have_count(0)


@pytest.mark.parametrize(
    ("rules", "hands", "words"),
    [
        ("dutch", ["Windmill 2", "5 9"], "low beats high"),
        ("beggar", ["Q 2", "3 4"], "pay 2"),
        ("egyptian", ["5", "5"], "Snap!"),
        (wl.WarRules(pickup="seat_order"), ["2 4", "5 3"], "cycle"),
        (wl.WarRules(face_down=0, pickup="as_laid"), None, "Round 100,000 of 100,000"),
    ],
)
def test_each_variant_shows_on_the_table(offline, rules, hands, words, tmp_path):
    wl.play(rules, hands=hands, seed=1).save(tmp_path / "game.html")
    offline.goto((tmp_path / "game.html").as_uri())
    offline.get_by_role("slider").press("End")
    expect(offline.locator(".felt")).to_contain_text(words)
