"""The manual is complete, and its links lead somewhere."""

import inspect
import re
from operator import attrgetter
from pathlib import Path

import pytest

import warlab as wl
from warlab.cli import make_parser

PROJECT = Path(__file__).parents[2]
MANUAL = sorted((PROJECT / "docs").glob("*.md"))
PAGES = [*MANUAL, *PROJECT.glob("*.md"), PROJECT / "data" / "README.md"]
PUBLIC_NAMES = [*wl.__all__, *(f"exact.{name}" for name in wl.exact.__all__)]


def prose(page):
    """A page without its blocks of code."""
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """The anchors that GitHub gives to a page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def api_entries():
    _, *entries = re.split(r"(?m)^### ", prose(PROJECT / "docs" / "api.md"))
    return [entry.split("\n", 1) for entry in entries]


def signature_line(name):
    signature = inspect.signature(attrgetter(name)(wl))
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    arguments = signature.replace(parameters=bare, return_annotation=signature.empty)
    return f"`wl.{name}{arguments}`".replace("'", '"')


def test_the_api_page_has_one_entry_for_each_public_name():
    assert sorted(name for name, _ in api_entries()) == sorted(PUBLIC_NAMES)


def test_each_function_on_the_api_page_has_its_current_signature():
    for name, text in api_entries():
        if inspect.isfunction(attrgetter(name)(wl)):
            assert signature_line(name) in text


def test_the_command_page_has_every_command():
    page = prose(PROJECT / "docs" / "command.md")
    assert [name for name in make_parser().commands if f"| `warlab {name}" not in page] == []


def test_the_readme_lists_every_page():
    readme = prose(PROJECT / "README.md")
    assert [page.name for page in MANUAL if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(PROJECT)))
def test_links_lead_somewhere(page):
    without_code = re.sub(r"`[^`\n]*`", "", prose(page))
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", without_code):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
