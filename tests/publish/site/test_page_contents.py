import base64
import json
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup

import warlab as wl
from tests.support.notebook_files import code, notebook, printed, shown
from warlab.files.saved_games import game_as_data
from warlab.publish.lab.folder import built_in_course, lesson, lessons, student_copies
from warlab.publish.site.pages import course_pages
from warlab.publish.site.safe_html import safe_html


def read(page):
    return BeautifulSoup(page, "html.parser")


def page_of(*cells, live=False):
    course = {"a.ipynb": notebook(*cells), "b.ipynb": notebook("# Second")}
    return read(course_pages(course, live=live)["a.html"])


@pytest.mark.slow
def test_the_built_in_pages_have_every_prediction_answered_and_no_solutions(capsys):
    course = {path.name: path.read_bytes() for path in lessons()}
    text = b"".join(course_pages(course, live=False).values()).decode()
    assert "SOLUTION" not in text and ": right!" not in text and text.count('lang="en"') > 8
    assert "To get the controls" not in text and capsys.readouterr().out == ""
    assert text.count("Guess first, then") == b"".join(course.values()).count(b' "answer"')
    assert "double-click here" not in text
    from_a_fresh_folder = course_pages(student_copies(course), live=False)
    assert b"".join(from_a_fresh_folder.values()).decode() == text


def test_a_page_starts_with_its_links_and_says_that_it_is_for_reading():
    top = str(page_of("# First").header)
    assert "reading copy" in top and '"index.html"' in top and '"b.html">Next: Second' in top


@pytest.mark.parametrize(("live", "how"), [(False, "In JupyterLab"), (True, "Choose Run")])
def test_an_answer_is_folded_and_a_slider_gets_a_caption(live, how):
    answer = code("guess()", printed("42"), tags=["answer"])
    slider = code("slide()", shown({"image/png": "AAAA"}), tags=["slider"])
    page = page_of(answer, slider, live=live)
    assert page.details.pre.text == "42" and how in page.select_one(".still").text


def test_an_untried_slider_with_no_picture_is_not_called_a_picture():
    assert "still picture" not in page_of(code("x", printed("not tried"), tags=["slider"])).text


def test_errors_charts_and_formulas_among_the_outputs():
    error = {"output_type": "error", "traceback": ["\x1b[31mNameError\x1b[0m: <b>"]}
    chart = {"image/png": "AAAA\n", "text/plain": ["<Figure: Wins. ", 'Ana won "most".>']}
    page = page_of(code("oops", error, shown(chart), shown({"text/latex": "$x^2$"})))
    assert page.title.text == "a" and "NameError: <b>" in page.text
    assert [picture["alt"] for picture in page("img")] == ['Wins. Ana won "most".', "x^2"]
    assert page.img["src"] == "data:image/png;base64,AAAA"


def test_a_front_page_is_above_the_lessons_and_is_not_one_of_them():
    course = {"a.ipynb": notebook("# Uno"), "index.ipynb": notebook("# La *guerra*\n\nHola")}
    pages = {name: read(page) for name, page in course_pages(course, live=True).items()}
    assert list(pages) == ["index.html", "a.html"]
    front = pages["index.html"]
    assert front.title.text == "La guerra" and "Next" not in pages["a.html"].main.text
    assert front.main.get_text(" ").split() == ["La", "guerra", "Hola", "Uno", "Run"]
    assert [page.html["lang"] for page in pages.values()] == ["", ""]


def test_a_front_page_with_capitals_is_refused():
    with pytest.raises(wl.WarlabError, match=r"Rename Index\.ipynb"):
        course_pages({"Index.ipynb": notebook("# Hola")}, live=False)


@pytest.mark.parametrize(
    "text",
    [
        "```python\n# comment\n```\n# Cards & *dice*",
        "<!--\n# old\n-->\n\nCards & dice\n===",
        "    # code\n\n## Cards &amp; `dice` ##",
        '<h1 align="center">Cards &amp; dice</h1>',
    ],
)
def test_the_title_is_a_real_heading(text):
    assert page_of("No heading", code("# comment"), text).title.text == "Cards & dice"


@pytest.mark.parametrize(
    ("text", "selector", "words"),
    [
        ("~~old~~ new", "del", "old"),
        ("##### Small", "h5", "Small"),
        ("<h6>Smaller</h6>", "h6", "Smaller"),
        ('<video controls src="a b.mp4">Film</video>', "video[controls][src$='b.mp4']", "Film"),
        ("- [x] done", "li:has(input[checked])", "done"),
        ("See https://example.org/a_b.", "a[href='https://example.org/a_b']", None),
        ('<div class="alert" style="color:red">Note</div>', ".alert[style*=red]", "Note"),
        ("a | b\n-|-:\n1 | 2", ".output td[style*=right]", "2"),
        ("## ¿Quién gana?", "h2[id='¿Quién-gana?']", None),
        ("[x](b.ipynb#Second)", "p a[href='b.html#Second']", "x"),
        ('<a href="../index.ipynb">x</a>', "a[href='../index.html']", "x"),
        ("[x](<week 2/é.ipynb>)", "a[href='week%202/%C3%A9.html']", "x"),
        ("[x](https://example.org/b.ipynb)", "a[href$='b.ipynb']", "x"),
        ("[x](data/7B.csv)", "a[href='data/7B.csv']", "x"),
        ("`$a$` and `$`", "p code", "$a$"),
        ("    cost = $a * $b", "pre", "cost = $a * $b"),
        (r"From \$5 to \\$6", "main > p", "From $5 to $6"),
        ("From $5 to $6", "main > p", "From $5 to $6"),
        ("<!-- $x$ -->\n\nSeen", "main > p:not(:has(img))", "Seen"),
        ("Auf\u200clage", "main > p", "Auf\u200clage"),
        (r"$\frac{1$", "p code", r"\frac{1"),
    ],
)
def test_markdown_is_as_in_jupyterlab(text, selector, words):
    page = page_of(text)
    assert words in (None, page.select_one(selector).text.strip()) and not page.img


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        (r"$a \le b$, $ \tfrac12 $ and $a<b$", [r"a \le b", r"\tfrac12", "a<b"]),
        ("$a*b_1$ or $c*d_2$", ["a*b_1", "c*d_2"]),
        ("So $$x\n- y\n=\nz$$ holds", ["x\n- y\n=\nz"]),
        (r"\\(x\\) \\[y\\]", ["x", "y"]),
        ("<div>$x$</div>\n\n> $$y$$\n\na | b\n-|-\n$|z|$ | 1", ["x", "y", "|z|"]),
        (r"\begin{align} a &= 1 \\ b &= 2 \end{align}", None),
        (r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}", None),
    ],
)
def test_maths_is_drawn(text, formulas):
    pictures = page_of(text).select("img.maths")
    assert [picture["alt"] for picture in pictures] == (formulas or [text])
    assert all("<path" in unquote(picture["src"]) for picture in pictures)


@pytest.mark.parametrize("tex", [r"\binom{n}{k_{1}}", r"\binom{\frac{n}{2}}{k}", r"\binom{52}{26}"])
def test_a_binomial_coefficient_is_drawn(tex, capsys):
    assert page_of(f"${tex}$").select_one("img.maths")["alt"] == tex
    assert capsys.readouterr().out == ""


def test_a_formula_that_cannot_be_drawn_is_named(capsys):
    page_of(r"$a$ and $\frac{1<$")
    assert capsys.readouterr().out == (
        "Couldn't draw this formula in a.ipynb, so its page shows the text: \\frac{1<\n"
    )


def test_attachments_of_every_kind_are_in_the_page():
    svg = '<svg xmlns="http://www.w3.org/2000/svg"/>'
    coded = base64.b64encode(svg.encode()).decode()  # as JupyterLab stores it
    kinds = {"a": "image/webp", "a b": "image/svg+xml"}
    attachments = {name: {kind: coded} for name, kind in kinds.items()}
    text = '![](attachment:a) ![](attachment:a%20b) <img src="attachment:c">'
    cell = {"cell_type": "markdown", "source": text, "metadata": {}}
    page = page_of(cell | {"attachments": attachments | {"c": {"image/svg+xml": [svg]}}})
    expected = [f"data:{kind};base64,{coded}" for kind in kinds.values()]
    assert [unquote(img["src"]) for img in page("img")] == [*expected, f"data:image/svg+xml,{svg}"]


@pytest.mark.parametrize(
    "html",
    [
        "<script>alert(1)</script>",
        '<img src="x" onerror="alert(1)">',
        '<a href=" JaVa&#115;cript:alert(1)">x</a>',
        '<a href="data:text/html,alert(1)">x</a>',
        '<iframe srcdoc="<script>alert(1)</script>"></iframe>',
        '<svg onload="alert(1)"></svg>',
        '<details open ontoggle="alert(1)">',
        '<form action="javascript:alert(1)"><input type="submit" formaction="javascript:alert(1)">',
    ],
)
def test_no_script_reaches_a_page(html):
    outputs = [shown({kind: html}) for kind in ("text/html", "text/markdown")]
    page = page_of(html, "[x](javascript:alert(1))", code("x", *outputs))
    assert "alert(" not in str(page)


def test_a_replays_round_must_be_a_number():
    snapshot = {"game": game_as_data(wl.play(seed=1)), "names": ["A", "B"], "round": '"><script>'}
    with pytest.raises(wl.WarlabError, match="Can't read the notebook a"):
        page_of(code("x", shown({}, warlab=snapshot)))


@pytest.mark.slow
def test_the_lessons_outputs_lose_nothing_by_being_sanitised():
    def parts(html):
        tags = read(html)(True)
        for tag in tags:
            tag["style"] = set(tag.get("style", "").replace(" ", "").split(";")) - {""}
        text = [line for line in read(html).text.splitlines() if line]
        return [*text, *((tag.name, tag.attrs) for tag in tags if tag.name != "tbody")]

    for path in (lesson(1).parent / "solutions").glob("*.ipynb"):
        for cell in json.loads(path.read_bytes())["cells"]:
            for output in cell.get("outputs", []):
                html = "".join(output.get("data", {}).get("text/html", ""))
                assert parts(safe_html(html)) == parts(html)


ACES = "print(won[aces == 4].mean())"


def lesson_7(old, new):
    """A handed-out lesson 7 as far as its answer about four aces, with a change to its code."""
    cells = json.loads(student_copies(built_in_course())[lesson(7).name])["cells"]
    sources = ["".join(cell["source"]) for cell in cells]
    assert any(old in source for source in sources[: sources.index(ACES) + 1])
    changed = [cell | {"source": "".join(cell["source"]).replace(old, new)} for cell in cells]
    return changed[: sources.index(ACES) + 1]


@pytest.mark.parametrize(("old", "new"), [("aces == 4", "aces == 0"), ("seed=1", "seed=2")])
def test_an_answer_is_left_out_if_its_code_or_that_above_has_changed(old, new, capsys):
    assert "0.768" not in page_of(*lesson_7(old, new)).main.text
    assert "a.ipynb leaves out the output of" in capsys.readouterr().out


def test_an_answer_stays_when_only_words_change(capsys):
    cells = lesson_7(ACES, f"{ACES}  # cuatro ases")
    assert "0.768" in page_of("Hola", code(""), *cells).main.text
    assert capsys.readouterr().out == ""


def test_a_changed_cell_of_version_1_1_shows_an_output_only_once_it_has_been_run():
    hidden = {"source": "print(1)", "outputs": [printed("one")]}
    page = page_of(
        code("print(1)  # uno", printed("1"), warlab={"source": "print(1)"}),
        code("print(2)", printed("stale"), warlab={"source": "print(1)"}),
        code("print(3)", printed("3"), run=1, warlab=hidden),
        code("x = 4", run=2, warlab=hidden),
    )
    assert [output.text for output in page.select("pre.prose")] == ["1", "3"]


def test_a_marathons_records_stand_above_its_replay():
    snapshot = {"game": game_as_data(wl.play(seed=1)), "names": ["A", "B"], "round": 3}
    page = page_of(code("x", shown({}, warlab=snapshot | {"above": "Records<script>x</script>"})))
    assert page.select_one(".output").decode_contents() == "Records"
    assert page.select_one(".output + div > [data-round='3']")


@pytest.mark.parametrize("rules", ["standard", wl.WarRules(max_rounds=3)])
def test_a_replay_works_as_a_browser_keeps_it(rules):
    def in_a_browser(pairs):
        return {name: value for name, value in pairs if value is not None}

    text = json.dumps(game_as_data(wl.play(rules, key=1)))
    game = json.loads(text, object_pairs_hook=in_a_browser)
    snapshot = {"game": game, "names": ["A", "B"], "round": 0}
    assert page_of(code("x", shown({}, warlab=snapshot))).select("script.warlab-game")


def test_a_replay_from_a_newer_warlab_is_a_snapshot():
    snapshot = {"game": game_as_data(wl.play(seed=1)) | {"version": 99}}
    page = page_of(code("x", shown({"text/html": "The deal"}, warlab=snapshot)))
    assert page.select_one(".output").text == "The deal"
