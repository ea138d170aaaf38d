"""Embedding the pictures that a notebook links to, such as `![](chart.png)`, in its page."""

import base64
import io
from pathlib import Path
from urllib.parse import unquote

from bs4 import BeautifulSoup
from PIL import Image

from warlab.errors import WarlabError
from warlab.files.disk import read_bytes
from warlab.publish.site.safe_html import safe_html

BROWSER_FORMATS = ["PNG", "JPEG", "GIF", "WEBP", "BMP"]


def with_pictures_embedded(html: str, folder: Path | None) -> str:
    """Return a text cell's HTML with each linked picture embedded, or replaced by a notice.

    Only pictures inside `folder` are embedded, so a link can't put any other file in the page.
    """
    if "<img" not in html:
        return html
    page = BeautifulSoup(html, "html.parser")
    # Select the pictures that are local files: not embedded already, and not on the web.
    for picture in page.select("img[src]:not([src^='data:'], [src*='//'])"):
        path = unquote(str(picture["src"]))
        if address := folder and _data_address(folder, path):
            picture["src"] = address
        else:
            picture.replace_with(f"[The picture {path} is missing from the notebook's folder.]")
    return safe_html(str(page))


def _data_address(folder: Path, name: str) -> str:
    """Return the file as a "data:" address, or "" unless it is a picture inside the folder."""
    try:
        path = (folder / name).resolve()
        data = read_bytes(path) if path.is_relative_to(folder.resolve()) else b""
        if path.suffix.lower() == ".svg" and b"<svg" in data:
            media_type = "image/svg+xml"
        else:
            picture = Image.open(io.BytesIO(data), formats=BROWSER_FORMATS)
            media_type = f"image/{picture.format}".lower()
    except (OSError, ValueError, WarlabError, Image.DecompressionBombError):
        return ""
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"
