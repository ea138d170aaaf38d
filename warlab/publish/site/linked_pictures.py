"""Embedding the pictures that a notebook links to, such as `![](chart.png)`, in its page."""

import base64
import io
import re
from html import escape, unescape
from pathlib import Path
from urllib.parse import unquote

from PIL import Image

from warlab.errors import WarlabError
from warlab.files.disk import read_bytes

# An <img> whose address is a path. The HTML has been through `safe_html`, which writes every
# attribute in double quotes, and escapes each "<" in text.
LINKED_PICTURE = re.compile(
    r'(?P<before><img(?: [\w-]+(?:="[^"]*")?)*? src=")(?!data:|https?:|//)(?P<path>[^"]*)'
    r'(?P<after>"(?: [\w-]+(?:="[^"]*")?)*>)'
)
BROWSER_FORMATS = ["PNG", "JPEG", "GIF", "WEBP", "BMP"]


def with_pictures_embedded(html: str, folder: Path | None) -> str:
    """Return sanitised HTML with each linked picture embedded, or replaced by a notice.

    Only pictures inside `folder` are embedded, so a link can't put any other file in the page.
    """

    def embed(tag: re.Match[str]) -> str:
        path = unquote(unescape(tag["path"]))
        if address := folder and _data_address(folder, path):
            return f"{tag['before']}{address}{tag['after']}"
        return f"<i>[The picture {escape(path)} is missing: it isn't in the notebook's folder.]</i>"

    return LINKED_PICTURE.sub(embed, html)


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
