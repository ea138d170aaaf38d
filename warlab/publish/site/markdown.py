"""Markdown and maths as JupyterLab shows them, with no need of a network or a special font."""

import re
from html import escape, unescape
from typing import Any
from urllib.parse import quote, unquote

import mistune
from bs4 import BeautifulSoup
from bs4.element import NavigableString
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from warlab.publish.site.safe_html import safe_html

PLUGINS = ["strikethrough", "table", "task_lists", "url"]
HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
COLOUR_CODES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
LINK_TO_A_NOTEBOOK = re.compile(r"^(?!//)([^:#?]*)\.ipynb(?=$|#)")
MATHS = re.compile(
    r"""(?P<code> (?P<ticks>`+) .*? (?P=ticks) )
    | (?P<dollar> \\{1,2}\$ )
    | (?: \$\$ | \\\\\[ ) (?P<display> .+? ) (?: \$\$ | \\\\\] )
    | (?P<environment> \\begin\{(?P<name>[a-z]+\*?)\} .*? \\end\{(?P=name)\} )
    | (?: \$ | \\\\\( ) (?P<inline> (?: \\. | (?!\n\n)[^$\\] )+? ) (?: \$(?!\d) | \\\\\) )""",
    re.DOTALL | re.VERBOSE,
)
FORMULA_SIZE, EM = 22, 20  # in pixels of a formula's picture, as its font is a small one


def markdown_html(text: str, attachments: dict[str, Any]) -> str:
    """A Markdown cell as safe HTML. A link to a notebook leads to that notebook's page."""
    page = _parse(text)
    for heading in page.find_all(HEADINGS):
        heading.attrs.setdefault("id", heading.get_text().replace(" ", "-"))  # as in JupyterLab
    for link in page.select("a[href]"):
        link["href"] = LINK_TO_A_NOTEBOOK.sub(r"\1.html", str(link["href"]))
    for picture in page.select("[src^='attachment:']"):
        name = unquote(str(picture["src"]).removeprefix("attachment:"))
        picture["src"] = picture_address(attachments.get(name, {}))
    for table in page.select("table"):
        table.wrap(page.new_tag("div", attrs={"class": "output", "tabindex": "0"}))
    for words in page.find_all(string=MATHS):
        if type(words) is NavigableString and not words.find_parent(["code", "pre"]):  # prose
            drawn = MATHS.sub(_maths_html, escape(str(words), quote=False))
            words.replace_with(BeautifulSoup(drawn, "html.parser"))
    return safe_html(str(page))


def first_heading(text: str) -> str:
    """The words of the first heading in some Markdown, or "" if it has none."""
    heading = _parse(text).find(HEADINGS)
    return heading.get_text().strip() if heading else ""


def code_html(source: str) -> str:
    """Python, in colour."""
    code = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))
    return f'<pre class="code" tabindex="0">{code}</pre>'


def text_html(text: str) -> str:
    """Plain text. Sentences may wrap, but what is lined up with spaces must not."""
    kind = "lined-up" if "  " in text else "prose"
    return f'<pre class="{kind}" tabindex="0">{escape(COLOUR_CODES.sub("", text))}</pre>'


def picture_address(data: dict[str, Any]) -> str:
    """A "data:" address for the picture in an output or an attachment, or "" if it has none."""
    for kind, content in data.items():
        text = "".join(content) if kind.startswith("image/") else ""
        if "<svg" in text:
            return f"data:image/svg+xml,{quote(text)}"
        if text:
            return f"data:{kind};base64,{''.join(text.split())}"
    return ""


def _parse(text: str) -> BeautifulSoup:
    """Read Markdown. Its maths is put aside meanwhile, or the `*` in it would make italics."""
    aside: list[str] = []

    def put_aside(found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        aside.append(escape(found[0]))
        return f"warlabmaths{len(aside) - 1}x"

    renderer = _Renderer(escape=False, allow_harmful_protocols=True)  # safe_html sees to those
    html = mistune.create_markdown(renderer=renderer, plugins=PLUGINS)(MATHS.sub(put_aside, text))
    html = re.sub(r"warlabmaths(\d+)x", lambda mark: aside[int(mark[1])], str(html))
    return BeautifulSoup(html, "html.parser")


class _Renderer(mistune.HTMLRenderer):
    def block_code(self, code: str, info: str | None = None) -> str:
        return code_html(code) if info == "python" else text_html(code)


def _maths_html(found: re.Match[str]) -> str:
    if found["inline"]:
        return _formula(unescape(found["inline"]), inline=True)
    if tex := found["display"] or found["environment"]:
        return f'<span class="formula">{_formula(unescape(tex), inline=False)}</span>'
    return "$" if found["dollar"] else found[0]


def _formula(tex: str, *, inline: bool) -> str:
    """A picture, as a browser with no maths font would draw a root sign too short."""
    from ziamath.zmath import Latex  # here, as it is slow to load its font

    drawn = tex.replace("{align}", "{align*}")  # JupyterLab doesn't number the lines
    if "{align" not in tex:
        drawn = re.sub(r"(?<!\\)&", r"\\quad &", drawn)  # or a matrix's columns nearly touch
    try:
        formula = Latex(drawn, size=FORMULA_SIZE, inline=inline)
        drawing = formula.svgxml()
        address = picture_address({"image/svg+xml": formula.svg()})
    except Exception:  # TeX with a mistake in it can fail in any way
        return f"<code>{escape(tex)}</code>"
    width = float(drawing.attrib["width"]) / EM
    drop = (formula.getyofst() - formula.margin) / EM
    style = f"width: {width:.2f}em; vertical-align: {drop:.2f}em"
    return f'<img class="maths" src="{address}" alt="{escape(tex.strip())}" style="{style}">'
