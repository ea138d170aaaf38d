"""Try the live lessons on this computer: run the copy of this file that is in the site.

`python -m http.server` does the same, but some Windows computers make it send scripts as text.
"""

import mimetypes
import os
import webbrowser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

if __name__ == "__main__":
    os.chdir(Path(__file__).resolve().parent.parent)
    SimpleHTTPRequestHandler.extensions_map = mimetypes.MimeTypes().types_map[True]  # Python's own
    with ThreadingHTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler) as server:
        address = f"http://127.0.0.1:{server.server_port}/"
        print(f"The site is at {address} until you press Ctrl-C.", flush=True)
        webbrowser.open(address)
        server.serve_forever()
