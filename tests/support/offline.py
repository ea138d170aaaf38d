"""Opening a page as somebody with no network does."""

from contextlib import contextmanager


@contextmanager
def no_network(page):
    """Turn the network off, and fail if the page makes a request or raises an error."""
    trouble = []
    page.context.set_offline(True)
    page.on("pageerror", trouble.append)
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or trouble.append(r.url))
    yield
    assert trouble == []
