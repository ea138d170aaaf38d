"""Serve an exported site on this computer, to try it. Run the copy that is in the site's live/.

`python -m http.server` does the same, but on some Windows computers it sends scripts as plain
text, and the browser then refuses to run them.
"""

import mimetypes
import os
import webbrowser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

if __name__ == "__main__":
    os.chdir(Path(__file__).resolve().parent.parent)
    # Use Python's built-in table of file types, and not the one in the Windows registry.
    SimpleHTTPRequestHandler.extensions_map = mimetypes.MimeTypes().types_map[True]
    with ThreadingHTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler) as server:
        address = f"http://127.0.0.1:{server.server_port}/"
        print(f"The site is at {address} until you press Ctrl-C.", flush=True)
        webbrowser.open(address)
        server.serve_forever()
