"""What is on a handed-in page. The browser tests are in test_hand_in_from_the_menus.py."""

import base64
import io

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from tests.support.notebook_files import code, notebook, printed
from warlab.publish.site.hand_in import hand_in_page


def page_of(*cells, name="war.ipynb", folder=None):
    return BeautifulSoup(hand_in_page(notebook(*cells).decode(), name, folder), "html.parser")


def test_the_page_has_only_what_the_student_ran():
    page = page_of(
        code("a", printed(" "), printed("run in Jupyter"), run=1, tags=["answer"]),
        code("b", printed("run in Colab"), executionInfo={"status": "ok"}),
        code("c", printed("came with the lesson")),
        code(""),
        name="<b>Ana.ipynb",
    )
    assert page.title.text == "<b>Ana" and page.main.p.text == "<b>Ana Not run: 1 cell."
    outputs = [output.text for output in page.select("pre:not(.code)")]
    assert outputs == ["run in Jupyter", "run in Colab"] and not (page.details or page.ul)


def test_the_page_opens_with_the_name_and_a_tally_that_links_to_each_exercise():
    page = page_of(
        'Name: Ana "<i>" Ruiz',
        code('print(wl.check("1.1", a))', printed("Exercise 1.1: right!"), run=1),
        code('wl.check("1.2", b)'),
    )
    assert page.main.p.text == 'Ana "<i>" Ruiz: war 1 of 2 exercises right. Not run: 1 cell.'
    links = page.select("main > p + .tally a")
    assert [link.text for link in links] == ["1.1 unverified", "1.2 not tried"]
    for link in links:
        assert link.b.text in page.select_one(f"{link['href']} + pre").text


def png():
    Image.new("RGB", (2, 2)).save(file := io.BytesIO(), "png")
    return file.getvalue()


@pytest.mark.parametrize(
    ("text", "name", "data", "kind"),
    [
        ("![](chart.png)", "chart.png", png(), "png"),
        ('![a > "b"](<my figs/é & co.png> "title")', "my figs/é & co.png", png(), "png"),
        ('<img width=90 hidden src="./chart.svg">', "chart.svg", b"<svg/>", "svg+xml"),
    ],
    ids=["plain", "in a sub-folder", "as HTML"],
)
def test_a_linked_picture_is_embedded(text, name, data, kind, tmp_path):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_bytes(data)
    expected = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    assert page_of(text, folder=str(tmp_path)).img["src"] == expected


@pytest.mark.parametrize(
    "name",
    ["gone.png", "marks.csv", "marks.png", "../outside.png", "link.png", "{tmp}/outside.png"],
)
def test_only_a_picture_in_the_notebooks_folder_is_embedded(name, tmp_path):
    (folder := tmp_path / "work").mkdir()
    (tmp_path / "outside.png").write_bytes(png())
    (folder / "link.png").symlink_to(tmp_path / "outside.png")
    for not_a_picture in ("marks.csv", "marks.png"):
        (folder / not_a_picture).write_text("Ana,3")
    page = page_of(f"![]({name.format(tmp=tmp_path)})", folder=str(folder))
    assert not page.img and f"{name[-8:]} is missing" in page.text


def test_without_a_folder_no_file_is_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "chart.png").write_bytes(png())
    page = page_of("![](chart.png) ![](https://example.org/a.png)", code("'<img src=\"x\">'"))
    assert "chart.png is missing" in page.text and "x is missing" not in page.text
    assert [picture["src"] for picture in page("img")] == ["https://example.org/a.png"]
