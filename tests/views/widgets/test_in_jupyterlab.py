import re
import socket
import urllib.request
from itertools import pairwise
from urllib.error import HTTPError

import nbformat
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

import warlab as wl
from tests.support.lab import running_lab
from warlab.publish.site.cells import output_html

START = "import warlab as wl\n"
GAME = wl.play("classroom", seed=7)


def expect_round(viewer, number):
    played = GAME.history[number - 1]
    expect(viewer.locator(".laid title")).to_have_text([laid.card.name for laid in played.table])
    drawn = [use.get_attribute("href") for use in viewer.locator(".laid > use").all()]
    assert drawn == [f"#c{laid.card}" for laid in played.table]
    expect(viewer.locator(".score tspan")).to_have_text([str(points) for points in played.score])
    expect(viewer.get_by_role("status")).to_contain_text(played.showing(1).name)


def test_the_slider_by_keyboard_mouse_and_python(lab, page):
    notebook = lab.new(
        page,
        START + "viewer = wl.replay(wl.play(seed=7))\nviewer",
        "print('at', viewer.round)\nviewer.round = 24",
    )
    viewer = notebook.run(0)
    slider = viewer.get_by_role("slider")
    slider.focus()
    for key in ["ArrowRight"] * 4 + ["ArrowLeft"]:
        page.keyboard.press(key)
    expect_round(viewer, 3)

    box = slider.bounding_box()
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + box["width"] * 3 / 26, middle)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, middle, steps=5)
    page.mouse.up()
    expect_round(viewer, 13)
    page.wait_for_timeout(1000)  # a widget holds back its last message until the kernel is idle

    expect(notebook.run(1)).to_contain_text("at 13")
    expect_round(viewer, 24)
    viewer.get_by_role("button", name="Play").click()
    expect_round(viewer, 26)


@pytest.mark.exhaustive
def test_a_widget_is_worked_by_keyboard_alone_and_gives_the_keys_back(lab, page):
    notebook = lab.new(page, START + "wl.replay(wl.play('standard', seed=7))", "1 + 1")
    viewer = notebook.run(0)
    jump = viewer.get_by_role("button", name="Next war")
    jump.wait_for()
    for _ in range(25):
        if jump.evaluate("button => button.matches(':focus')"):
            break
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(viewer.get_by_role("status")).to_contain_text("War!")
    expect(viewer.locator(".laid use[href='#cback']")).to_have_count(6)
    page.keyboard.press("Shift+Enter")
    expect(notebook.cells.nth(1)).to_contain_class("jp-mod-active")

    jump.click()
    notebook.cells.first.locator(".jp-InputPrompt").click()
    page.keyboard.press("b")  # JupyterLab's shortcut that adds a cell
    expect(notebook.cells).to_have_count(3, timeout=20_000)


@pytest.mark.parametrize(
    ("widget", "label", "second", "with_d"),
    [
        ("wl.explore(games=0)", "Rules", "take_all", "dutch"),
        ("wl.marathon()", "Watch", "Longest game", "Deepest war"),
    ],
)
@pytest.mark.exhaustive
def test_a_dropdown_keeps_its_keys_from_jupyterlab(lab, page, widget, label, second, with_d):
    notebook = lab.new(page, START + widget, "1 + 1")
    output = notebook.run(0)
    dropdown = output.get_by_label(label)
    dropdown.focus()
    page.wait_for_timeout(1000)  # time_slices.js, which blocks the shortcuts, loads last
    page.keyboard.press("ArrowDown")
    expect(dropdown).to_have_value(second)
    page.keyboard.type("dd")  # JupyterLab's shortcut that deletes a cell
    expect(dropdown).to_have_value(with_d)
    expect(notebook.cells).to_have_count(2)
    page.keyboard.press("Shift+Enter")
    expect(notebook.cells.nth(1)).to_contain_class("jp-mod-active")


@pytest.mark.exhaustive
def test_explore_follows_its_controls_and_never_holds_up_the_notebook(lab, page):
    slow = "wl.WarRules(face_down=0, pickup='as_laid')"
    notebook = lab.new(page, START + f"e = wl.explore({slow}, games=10**6, seed=1)\ne", "6 * 7")
    explorer = notebook.run(0)
    expect(explorer).to_contain_text("Playing 1,000,000 games")
    expect(notebook.run(1)).to_contain_text("42")
    explorer.get_by_label("Games", exact=True).select_option("10")
    explorer.get_by_label("Rules").select_option("classroom")
    explorer.get_by_label("Guess").fill("0-26")
    explorer.get_by_label("Guess").press("Enter")
    explorer.get_by_role("button", name="More games").click()
    expect(explorer.get_by_role("img", name="Scores of 100 games")).to_be_visible()
    expect(explorer).to_contain_text("right in 100.0%")


def test_a_whole_duel_typed_with_a_typo_and_a_click(lab, page):
    notebook = lab.new(
        page,
        START + "table = wl.duel('blind', seed=7, names=('<b>$x$', 'Computer'))\ntable",
        "print(table.game.hand1.ranks)",
    )
    duel = notebook.run(0)
    first, *rest = GAME.hand1
    duel.get_by_role("button", name=first.name).click(position={"x": 8, "y": 20})
    page.keyboard.type("1O\n")
    expect(duel.get_by_role("alert")).to_contain_text('"1O" is not a card')
    expect(duel.locator(".hand button")).to_have_count(25)
    page.keyboard.type("".join(f"{str(card)[:-1].lower()}\n" for card in rest))
    expect(duel.locator(".hand button")).to_have_count(0)
    expect(duel.locator(".name").first).to_have_text("<b>$x$")
    expect(notebook.run(1)).to_contain_text(str(GAME.hand1.ranks))


@pytest.mark.exhaustive
def test_a_marathon_runs_beside_other_cells_and_opens_a_record(lab, page):
    notebook = lab.new(page, START + "run = wl.marathon(seed=1)\nrun", "run.totals.games > 0")
    marathon = notebook.run(0)
    marathon.get_by_role("button", name="Start").click()
    expect(marathon).to_contain_text("a second")
    expect(notebook.run(1)).to_contain_text("True")
    marathon.get_by_role("button", name="Stop").click()
    expect(marathon).to_contain_text("Stopped.")
    marathon.get_by_label("Watch").select_option("Shortest game")
    expect(marathon.get_by_role("slider")).to_be_visible()


FOUR = [
    START + "wl.replay(wl.play(seed=7))",
    "wl.duel(seed=7)",
    "wl.explore(games=10, seed=1)",
    "run = wl.marathon('classroom', seed=1)\nrun",
]
# Makes the marathon ignore its next time slice, as if the kernel had dropped that message.
LOSE_SLICE = """slicer = run._slicer
slicer._on_slice = lambda: setattr(slicer, "_on_slice", run._run_slice)"""
SNAPSHOT_NOTE = "This is a still picture"


@pytest.mark.exhaustive
def test_a_worked_notebook_is_handed_in_and_opened_again_with_current_snapshots(lab, page):
    notebook = lab.new(page, *FOUR)
    viewer, duel, explorer, marathon = map(notebook.run, range(4))
    marathon.get_by_role("button", name="Start").click()
    expect(marathon).to_contain_text("a second")
    marathon.get_by_role("button", name="Stop").click()
    explorer.get_by_role("button", name="More games").click()
    duel.get_by_role("textbox").fill("13")
    duel.get_by_role("textbox").press("Enter")
    viewer.get_by_role("slider").fill("13")
    words = ["Round 13 of 26", "You: 1 point", "100 games of classroom", "Stopped."]
    for output, said in zip((viewer, duel, explorer, marathon), words, strict=True):
        expect(output.locator("[class$=-still]")).to_contain_text(said)
        expect(output.get_by_text(SNAPSHOT_NOTE)).to_be_hidden()
    path = notebook.save(lab)  # with the focus in the replay

    notebook.menu("Kernel", "Restart Kernel…")
    page.get_by_role("button", name="Confirm Kernel Restart").click()
    for output in (duel, explorer, marathon):
        expect(output.get_by_text(SNAPSHOT_NOTE)).to_be_visible()
        expect(output.get_by_role("button")).to_have_count(0)
    viewer.get_by_role("button", name="Step").click()  # a replay needs no Python
    expect_round(viewer, 14)

    copy = path.with_name("reopened.ipynb")
    copy.write_bytes(path.read_bytes())
    lab.open(page, copy.name)
    for said in words:
        expect(page.get_by_text(said).last).to_be_visible()
    expect(page.get_by_text("model not found").filter(visible=True)).to_have_count(0)

    handed_in = path.with_suffix(".html")
    handed_in.write_text(HTMLExporter().from_filename(path)[0], encoding="utf-8")
    page.context.set_offline(True)
    page.goto(handed_in.as_uri())
    outputs = page.locator(".jp-OutputArea")
    expect(outputs).to_contain_text(words, use_inner_text=True)
    for output in outputs.all():
        assert "<" not in output.inner_text()  # no repr, such as <Duel: ...>, is showing
        assert output.locator("img").first.evaluate("picture => picture.naturalWidth > 0")


@pytest.mark.exhaustive
def test_after_a_reload_the_controls_work_and_the_saved_snapshots_follow_them(lab, page):
    notebook = lab.new(page, *FOUR)
    viewer, duel, explorer, marathon = map(notebook.run, range(4))
    marathon.get_by_role("button", name="Start").click()
    expect(marathon).to_contain_text("a second")
    notebook.save(lab)
    viewer.get_by_role("slider").fill("13")  # so the file's snapshot is out of date
    expect(viewer.locator("[class$=-still]")).to_contain_text("Round 13 of 26")
    page.reload()

    marathon.get_by_role("button", name="Stop").click()
    expect(marathon).to_contain_text("Stopped.")
    marathon.get_by_label("Watch").select_option("Greatest comeback")
    marathon.get_by_role("slider").fill("20")
    explorer.get_by_label("Games", exact=True).select_option("100")
    duel.get_by_role("textbox").fill("13")
    duel.get_by_role("textbox").press("Enter")
    words = ["Round 13 of 26", "You: 1 point", "100 games of classroom", "Round 20 of 26"]
    for output, said in zip((viewer, duel, explorer, marathon), words, strict=True):
        expect(output.locator("[class$=-still]")).to_contain_text(said)
        expect(output.get_by_text(SNAPSHOT_NOTE)).to_be_hidden()
    snapshots = [cell.outputs[-1] for cell in nbformat.read(notebook.save(lab), 4).cells]
    assert all(
        said in snapshot.data["text/html"] for said, snapshot in zip(words, snapshots, strict=True)
    )
    metadata = snapshots[3].metadata.warlab
    assert metadata["round"] == 20 and "Greatest comeback:" in metadata["above"]
    assert metadata["above"] in snapshots[3].data["text/html"]


@pytest.mark.exhaustive
def test_interrupt_with_no_cell_running_stops_the_games_and_they_start_again(lab, page):
    def interrupt(output):
        page.get_by_role("button", name="Interrupt the kernel").click()
        expect(output.get_by_role("status").first).to_contain_text("Stopped.")

    slow = "wl.WarRules(face_down=0, pickup='as_laid')"
    notebook = lab.new(
        page, START + FOUR[3], f"wl.explore({slow}, games=10**6, seed=1)", LOSE_SLICE
    )
    marathon = notebook.run(0)
    notebook.run(2)
    for _ in range(2):
        marathon.get_by_role("button", name="Start").click()
        expect(marathon.get_by_role("status")).to_have_text(re.compile(r"^\d.* a second"))
        interrupt(marathon)
    explorer = notebook.run(1)
    expect(explorer).to_contain_text("so far")
    interrupt(explorer)
    explorer.get_by_label("Games", exact=True).select_option("1")
    expect(explorer.get_by_role("status")).to_contain_text("1 game of")


@pytest.mark.exhaustive
def test_a_replay_and_a_duel_fit_the_pane_at_150_percent_zoom(lab, page):
    games = [f"wl.replay(wl.play('{rules}', seed=7), round=5)" for rules in ("dutch", "egyptian")]
    notebook = lab.new(page, FOUR[0], *games, FOUR[1], "wl.duel('open', seed=7)")
    tables = [notebook.run(index).locator(".warlab") for index in range(5)]
    for duel in tables[3:]:
        duel.locator(".hand button").first.click()
    for height in (512, 433):
        page.set_viewport_size({"width": 911, "height": height})
        for table in tables:
            page.wait_for_timeout(200)  # it is redrawn one frame after its space changes
            table.evaluate("table => table.scrollIntoView()")
            for part in (".felt", ".controls", ".sentence"):
                expect(table.locator(part)).to_be_in_viewport(ratio=0.99)


@pytest.mark.exhaustive
def test_a_duel_ignores_double_clicks_and_shift_enter_keeps_the_game(lab, page):
    page.set_viewport_size({"width": 1024, "height": 768})
    notebook = lab.new(page, START + "wl.duel(seed=7)")
    duel = notebook.run(0)
    captions = [span.bounding_box() for span in duel.locator(".hand span").all()[9:13]]
    assert all(a["x"] + a["width"] + 8 < b["x"] for a, b in pairwise(captions))
    duel.get_by_role("button", name="card 2", exact=True).dblclick(delay=200)
    duel.get_by_role("button", name="Play").dblclick(delay=200)
    page.keyboard.type("3")
    page.keyboard.press("Shift+Enter")
    page.keyboard.type("x\n")
    expect(duel.get_by_role("alert")).to_contain_text('"x"')
    expect(duel.locator(".hand button")).to_have_count(23)
    notebook.save(lab)
    duel.get_by_role("textbox").press_sequentially("\n" * 23)
    expect(duel.get_by_role("status")).to_contain_text("13 points each")
    expect(duel.get_by_role("status")).to_be_focused()


@pytest.mark.exhaustive
def test_running_a_cell_again_frees_its_widget_and_clearing_stops_a_marathon(lab, page):
    notebook = lab.new(
        page,
        START + "import ipywidgets\nkept = []",
        "kept.append(wl.explore(games=10))\nkept[-1]",
        "print('alive:', len(ipywidgets.widgets.widget._instances), '.')",
        "kept[0]",
        FOUR[3],
        "print('playing:', run._batches is not None)",
    )
    notebook.run(0)
    notebook.run(1)
    alive = notebook.run(2).inner_text()
    notebook.run(1)
    assert notebook.run(2).inner_text() == alive
    first = notebook.run(3)  # a widget kept in a variable works when it is shown again
    first.get_by_role("button", name="More games").click()
    expect(first.get_by_role("status")).to_contain_text("100 games of")

    marathon = notebook.run(4)
    marathon.get_by_role("button", name="Start").click()
    chart = marathon.get_by_role("img").first
    chart.wait_for()
    page.set_viewport_size({"width": 910, "height": 512})  # 150% zoom
    expect(chart).not_to_have_css("width", re.compile(r"^[12]?\d?\d(\.\d+)?px"))
    notebook.menu("Edit", "Clear Outputs of All Cells")
    page.wait_for_timeout(1000)
    assert any("False" in notebook.run(5).inner_text() for _ in range(10))


@pytest.mark.exhaustive
def test_tab_brings_the_whole_table_into_view(lab, page):
    notebook = lab.new(page, FOUR[0], "pass\n" * 60)
    viewer = notebook.run(0)
    viewer.get_by_role("button", name="Back").focus()
    viewer.get_by_role("slider").evaluate("slider => slider.scrollIntoView()")
    page.keyboard.press("Tab")
    expect(viewer.locator(".felt")).to_be_in_viewport(ratio=0.99)


@pytest.mark.exhaustive
def test_our_widgets_are_accessible_in_both_themes(lab, page, serious_problems):
    notebook = lab.new(
        page,
        START
        + "display(wl.replay(wl.play('egyptian', seed=3), round=10), wl.duel(), wl.marathon(),"
        " wl.explore(games=10), wl.tally(games=9), wl.tournament(deals=2), wl.play(),"
        " wl.check_game(lambda a, b: 1))",
    )
    notebook.run(0).get_by_role("img", name="Scores of 10 games").wait_for()
    for theme in ("Dark", "Light"):
        notebook.set_theme(theme)
        assert serious_problems(page, ".jp-OutputArea") == []


def test_the_lab_opens_a_fresh_lesson_1_whose_first_cell_shows_cards(lab, page):
    name = lab.first_page.split("/")[-1]
    notebook = lab.open(page, name)
    assert name.startswith("01_")
    expect(page.locator(".jp-OutputArea-child")).to_have_count(0)
    cards = notebook.run(0).get_by_alt_text("ace of spades, king of hearts")
    assert cards.evaluate("picture => picture.decode().then(() => picture.naturalWidth > 0)")


@pytest.mark.slow
def test_the_lab_finds_a_free_port_and_asks_for_its_token(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with running_lab(tmp_path, "--port", str(port)) as lab:
            assert not lab.address.endswith(f":{port}")
            get = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            assert get(f"{lab.address}/api/contents?token={lab.token}").status == 200
            with pytest.raises(HTTPError, match="403"):
                get(f"{lab.address}/api/contents")


SLIDER = """from ipywidgets import interact

@interact(games=[10, 20, 30])
def draw(games):
    wl.plot_scores(wl.simulate(games=games, seed=1))"""
PROGRESS_BAR = """import time
from warlab.simulation.progress import progress_bar
with progress_bar(15, True) as advance:
    for _ in range(15):
        time.sleep(0.1)
        advance(1)"""


@pytest.mark.exhaustive
def test_a_slider_moved_after_a_reload_is_handed_in_and_reopened_as_it_was_left(lab, page):
    notebook = lab.new(page, START + SLIDER, PROGRESS_BAR)
    slider = notebook.run(0)
    expect(slider.locator("[class$=-still] img")).to_have_attribute("alt", re.compile("10 games"))
    notebook.run(1)
    notebook.save(lab)
    page.reload()
    slider.get_by_label("games").select_option("30")
    expect(slider.locator("[class$=-still] img")).to_have_attribute("alt", re.compile("30 games"))
    expect(slider.get_by_text(SNAPSHOT_NOTE)).to_be_hidden()
    path = notebook.save(lab)

    handed_in = "".join(output_html(out, "") for out in nbformat.read(path, 4).cells[0].outputs)
    assert "games: 30" in handed_in and "Scores of 30 games" in handed_in
    copy = path.with_name("reopened slider.ipynb")
    copy.write_bytes(path.read_bytes())
    lab.open(page, copy.name)
    expect(page.get_by_role("img", name="Scores of 30 games")).to_be_visible()
    page.get_by_text("model not found").first.wait_for(state="attached")
    expect(page.get_by_text("model not found").filter(visible=True)).to_have_count(0, timeout=5000)


@pytest.mark.exhaustive
def test_without_anywidget_in_the_browser_the_snapshot_shows(lab, page):
    page.route("**/lab/extensions/anywidget/**", lambda request: request.abort())
    output = lab.new(page, FOUR[0]).run(0)
    output.locator(".jupyter-widgets-error-widget").wait_for(state="attached")
    expect(output.get_by_text("The cards are dealt")).to_be_visible(timeout=5000)
