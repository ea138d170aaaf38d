"""Markdown and formulas as HTML that looks as in JupyterLab, and needs no network or font."""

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
ANSI_CODES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
LINK_TO_A_NOTEBOOK = re.compile(r"^(?!//)([^:#?]*)\.ipynb(?=$|#)")
# A displayed formula is $$...$$, \\[...\\] or \begin{...}...\end{...}. An inline one is $...$ or
# \\(...\\). Inline code and \$ match too, so that a $ there never starts a formula.
MATHS = re.compile(
    r"""(?P<code> (?P<ticks>`+) .*? (?P=ticks) )
    | (?P<dollar> \\{1,2}\$ )
    | (?: \$\$ | \\\\\[ ) (?P<display> .+? ) (?: \$\$ | \\\\\] )
    | (?P<environment> \\begin\{(?P<name>[a-z]+\*?)\} .*? \\end\{(?P=name)\} )
    | (?: \$ | \\\\\( ) (?P<inline> (?: \\. | (?!\n\n)[^$\\] )+? ) (?: \$(?!\d) | \\\\\) )""",
    re.DOTALL | re.VERBOSE,
)
# The formula font looks small, so a formula is shown 22/20 times the size of the text around it.
FORMULA_SIZE, PIXELS_PER_EM = 22, 20
UNDRAWN_FORMULA = '<code class="undrawn">{}</code>'


def markdown_html(text: str, attachments: dict[str, Any]) -> str:
    """Return a Markdown cell as sanitised HTML. A link to a notebook leads to its page."""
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
    for string in page.find_all(string=MATHS):
        # Skip code and HTML comments. A comment is a subclass of NavigableString, hence `type`.
        if type(string) is NavigableString and not string.find_parent(["code", "pre"]):
            drawn = MATHS.sub(_maths_html, escape(str(string), quote=False))
            string.replace_with(BeautifulSoup(drawn, "html.parser"))
    return safe_html(str(page))


def first_heading(text: str) -> str:
    """Return the text of the first heading in some Markdown, or "" if it has none."""
    heading = _parse(text).find(HEADINGS)
    return heading.get_text().strip() if heading else ""


def linked_paths(text: str) -> list[str]:
    """Return the address of each link, picture and video in some Markdown, as a file's path."""
    tags = _parse(text).find_all(True)
    addresses = [str(tag[key]) for tag in tags for key in ("href", "src") if tag.has_attr(key)]
    return [unquote(re.split("[#?]", address)[0]) for address in addresses]


def undrawn_formulas(html: str) -> list[str]:
    """Return the TeX of each formula that `markdown_html` had to leave as text in this HTML."""
    return [unescape(tex) for tex in re.findall(UNDRAWN_FORMULA.format("([^<]*)"), html)]


def code_html(source: str) -> str:
    """Return Python code as HTML with syntax highlighting."""
    code = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))
    return f'<pre class="code" tabindex="0">{code}</pre>'


def text_html(text: str) -> str:
    """Return plain text as HTML. Sentences may wrap, but text aligned with spaces must not."""
    kind = "lined-up" if "  " in text else "prose"
    return f'<pre class="{kind}" tabindex="0">{escape(ANSI_CODES.sub("", text))}</pre>'


def picture_address(data: dict[str, Any]) -> str:
    """Return a "data:" address for the picture in an output or an attachment, or ""."""
    for kind, content in data.items():
        text = "".join(content) if kind.startswith("image/") else ""
        if "<svg" in text:
            return f"data:image/svg+xml,{quote(text)}"
        if text:
            return f"data:{kind};base64,{''.join(text.split())}"
    return ""


def _parse(text: str) -> BeautifulSoup:
    """Parse Markdown, leaving its formulas as they were typed.

    Each formula is replaced by a placeholder during parsing, and put back afterwards. Otherwise a
    `*` or `_` in it would start italics.
    """
    formulas: list[str] = []

    def placeholder(found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        formulas.append(escape(found[0]))
        return f"warlabmaths{len(formulas) - 1}x"

    # Raw HTML and unsafe links pass through here, because `safe_html` removes them afterwards.
    renderer = _Renderer(escape=False, allow_harmful_protocols=True)
    html = mistune.create_markdown(renderer=renderer, plugins=PLUGINS)(MATHS.sub(placeholder, text))
    html = re.sub(r"warlabmaths(\d+)x", lambda found: formulas[int(found[1])], str(html))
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
    """Return a formula as an SVG picture, or as its TeX if it can't be drawn.

    MathML would be simpler, but a browser without a maths font draws its root signs too short.
    """
    from ziamath.zmath import Latex  # imported late, because loading its font is slow

    drawn = tex.replace("{align}", "{align*}")  # JupyterLab doesn't number the lines
    # ziamath gives \binom{ special treatment, which fails on nested braces. A space avoids that.
    drawn = drawn.replace(r"\binom{", r"\binom {")
    if "{align" not in tex:
        # Add space at each &, because ziamath draws a matrix's columns almost touching.
        drawn = re.sub(r"(?<!\\)&", r"\\quad &", drawn)
    try:
        formula = Latex(drawn, size=FORMULA_SIZE, inline=inline)
        drawing = formula.svgxml()
        address = picture_address({"image/svg+xml": formula.svg()})
    except Exception:  # TeX with a mistake in it can raise almost anything
        return UNDRAWN_FORMULA.format(escape(tex))
    width = float(drawing.attrib["width"]) / PIXELS_PER_EM
    baseline = (formula.getyofst() - formula.margin) / PIXELS_PER_EM
    style = f"width: {width:.2f}em; vertical-align: {baseline:.2f}em"
    return f'<img class="maths" src="{address}" alt="{escape(tex.strip())}" style="{style}">'
