"""The viewer, on the page of a saved game."""

import io
import subprocess

import pytest
from PIL import Image
from playwright.sync_api import expect

import warlab as wl
from tests.support.needs import program
from warlab.views.web import viewer

GAME = wl.play("standard", seed=7)
LONG_NAMES = ("Maximiliana Wolfeschlegelsteinhausen Jr", "W" * 40)
PHONE, PROJECTOR, ZOOMED = (360, 640), (1024, 768), (683, 330)  # the last is a laptop at 200%
# The bounding boxes of the cards that are moving to the winner, at the end of their animation.
LANDINGS = """scene => new Promise((done) => new MutationObserver(() => {
  const cards = [...scene.querySelectorAll(".taken")];
  for (const card of cards) card.getAnimations()[0].currentTime = 479;
  if (cards.length) done(cards.map((card) => card.getBoundingClientRect().y));
}).observe(scene, { childList: true }))"""


@pytest.fixture
def show(page, tmp_path):
    def show(game, size=PROJECTOR, **names):
        game.save(tmp_path / "game.html", **names)
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.goto((tmp_path / "game.html").as_uri())
        page.get_by_role("slider").wait_for()

    page.emulate_media(reduced_motion="reduce")
    return show


def boxes(page, selector):
    return page.locator(selector).evaluate_all(
        "parts => parts.map((part) => part.getBoundingClientRect().toJSON())"
    )


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return across > 3 and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 3


@pytest.mark.parametrize("size", [PHONE, PROJECTOR, ZOOMED])
def test_it_fits_with_readable_text_and_controls_that_stay_put(page, show, size):
    show(GAME, size)
    controls = boxes(page, ".controls > *")
    for _ in range(3):
        page.get_by_role("button", name="Next war").evaluate("button => button.click()")
        assert boxes(page, ".controls > *") == controls
    (felt,) = boxes(page, ".felt")
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
    assert max(box["bottom"] for box in controls) - felt["top"] <= size[1]
    assert min(box["height"] for box in boxes(page, ".felt text") if box["width"]) >= 16
    assert all(box["right"] <= felt["right"] for box in boxes(page, ".laid, .felt text"))


def test_zooming_in_never_makes_the_cards_smaller(page, show):
    widths = []
    for zoom in (1, 1.5, 2):
        show(GAME, (int(1366 / zoom), int(660 / zoom)))
        page.get_by_role("button", name="Step").click()
        widths.append(zoom * boxes(page, ".laid > use")[0]["width"])
    assert widths == sorted(widths)


@pytest.mark.parametrize("size", [PHONE, PROJECTOR])
def test_no_card_covers_a_tag_or_a_name(page, show, size):
    game = wl.play("beggar", hands=["K A J 2 3 4 5 6 7", "Q K 3 4 5 6 7 8 9"])
    show(game, size, names=LONG_NAMES)
    page.get_by_role("slider").fill("1")
    expect(page.locator(".tag")).to_have_text([f"pay {n}" for n in (3, 2, 4, 3, 1)])
    assert page.locator(".tag ~ .laid").count() == 0  # what comes later is drawn on top
    words, (felt,) = boxes(page, ".tag, .name, .score"), boxes(page, ".felt")
    assert sum(overlap(a, b) for a in words for b in words) == len(words)
    assert not any(overlap(a, b) for a in boxes(page, ".name") for b in boxes(page, ".laid > use"))
    assert all(box["right"] <= felt["right"] for box in words)


def test_the_winning_card_is_ringed_and_tied_cards_wait_on_the_table(page, show):
    show(wl.play(wl.PointsRules(scoring="cards"), hands=["5 3 K", "5 9 2"]))
    page.get_by_role("slider").fill("2")
    expect(page.locator(".laid:has(.glow) title")).to_have_text("nine")
    expect(page.locator(".waiting title")).to_have_text(["five", "five"])
    expect(page.locator(".score")).to_have_text(["0 points", "4 points"])
    page.get_by_role("slider").fill("3")
    expect(page.locator(".laid:has(.glow) title")).to_have_text("king")
    expect(page.locator(".waiting")).to_have_count(0)


def test_cards_move_to_the_winner_but_not_under_the_slider_or_reduced_motion(page, show):
    def moving():
        return page.locator(".scene").evaluate("s => s.getAnimations({ subtree: true }).length")

    show(wl.play("take_all", hands=["3 K 2 2", "9 4 3 3"]))
    step = page.get_by_role("button", name="Step")
    step.click()
    assert moving() == 0
    page.emulate_media(reduced_motion="no-preference")
    page.get_by_role("slider").fill("2")
    assert moving() == 0
    page.get_by_role("slider").fill("0")
    for winner in (2, 1):
        page.locator(".scene").evaluate(f"scene => {{ window.landed = ({LANDINGS})(scene) }}")
        step.click()
        landed = page.evaluate("window.landed")
        row = boxes(page, f".laid[data-player='{winner}']")[0]
        assert len(landed) == 2 and all(row["top"] < y < row["bottom"] for y in landed)


def test_cards_move_at_a_key_but_not_at_one_that_follows_quickly(page, show):
    show(GAME)
    page.emulate_media(reduced_motion="no-preference")
    moving = page.locator(".warlab").evaluate("""viewer => [1, 2].map(() => {
      viewer.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
      return viewer.querySelector(".scene").getAnimations({ subtree: true }).length > 0;
    })""")
    assert moving == [True, False]
    expect(page.get_by_role("slider")).to_have_value("2")


def test_the_deal_does_not_tell_how_long_the_game_is(page, show):
    show(GAME)
    length = page.locator(".warlab").get_by_text(f"round {GAME.rounds}", exact=True)
    expect(length).to_be_hidden()
    page.get_by_role("button", name="Step").click()
    expect(length).to_be_visible()


def test_a_game_with_no_cycle_shows_none_where_null_arrives_as_undefined(page, show, monkeypatch):
    real = viewer.viewer_data

    def as_in_pyodide(*arguments):
        return {key: value for key, value in real(*arguments).items() if value is not None}

    monkeypatch.setattr(viewer, "viewer_data", as_in_pyodide)
    show(wl.play(seed=7))
    page.get_by_role("slider").press("End")
    expect(page.locator(".felt")).to_contain_text("Round 26 of 26")
    assert page.locator(".cycle").count() == 0
    assert "undefined" not in page.locator(".felt").text_content()


def test_on_paper_the_felt_is_green_and_the_controls_are_gone(page, show):
    show(GAME)
    page.emulate_media(media="print")
    expect(page.locator(".felt")).to_have_css("print-color-adjust", "exact")
    expect(page.get_by_role("slider")).to_be_hidden()
    felt = Image.open(io.BytesIO(page.locator(".felt").screenshot())).convert("RGB")
    assert felt.getpixel((5, felt.height // 2)) == (0x14, 0x51, 0x3A)


def test_on_paper_the_deal_gives_way_to_the_end_and_a_chosen_round_stays(page, show):
    def printed():
        command = [program("pdftotext"), "-", "-"]
        return subprocess.run(command, input=page.pdf(), capture_output=True).stdout.decode()

    show(wl.play(seed=7))
    assert "Round 26 of 26" in printed()
    expect(page.get_by_role("status")).to_have_text("The cards are dealt.")
    page.get_by_role("slider").fill("13")
    assert "Round 13 of 26" in printed()


def test_a_saved_game_names_its_players_rules_and_seed(page, show):
    show(GAME, names=("Ann", "Bo"))
    assert page.title() == "War: Ann against Bo, standard, seed 7"
    expect(page.locator("main")).to_contain_text("Rules: standard, with seed 7.")
    expect(page.get_by_role("listitem").filter(has_text="3 cards")).to_be_visible()


def test_saving_replaces_a_replay_page_and_no_other_page(tmp_path):
    path = tmp_path / "game.html"
    # How a page saved by release 1.1 begins.
    path.write_text(
        '<meta name="generator" content="warlab">\n<body>\n'
        '<main><h1 style="font-size:1.4em;overflow-wrap:anywhere">War: Ann against Bo</h1>'
    )
    GAME.save(path)
    GAME.save(path, names=("Cy", "Di"))
    assert "Cy against Di" in path.read_text(encoding="utf-8")
    with_a_replay = f"<h1>War: my homework</h1>{viewer.viewer_html(GAME, ('Ann', 'Bo'))}"
    for page in ("<h1>War: my own page</h1>", viewer.page_html("War", with_a_replay)):
        path.write_text(page, encoding="utf-8")
        with pytest.raises(wl.WarlabError, match="not a saved game's replay page"):
            GAME.save(path)
        assert path.read_text(encoding="utf-8") == page
