"""Summary tables on a phone."""

from nbformat import v4, write

import warlab as wl
from warlab.publish.site.export import export_site

TOO_WIDE = """boxes => boxes.filter(box => box.scrollWidth > box.clientWidth)
    .map(box => box.innerText)"""


def test_a_phone_shows_every_interval_whole(page, tmp_path):
    league = wl.tournament({"sledgehammer": lambda hand, led: max(hand)}, seed=1)
    answers = [league, wl.simulate(games=10_000, seed=1), wl.simulate("standard", games=200)]
    shown = [v4.new_output("display_data", {"text/html": one._repr_html_()}) for one in answers]
    cells = [v4.new_code_cell("answer", outputs=[one]) for one in shown]
    write(v4.new_notebook(cells=cells), tmp_path / "tables.ipynb")
    (tmp_path / "publish.txt").write_text("tables.ipynb\n", encoding="utf-8")
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(export_site(tmp_path / "site", source=tmp_path)[1].as_uri())
    assert page.locator(".output table").count() == 6
    assert page.locator(".output").evaluate_all(TOO_WIDE) == []
