import pytest


@pytest.fixture
def few_steps(monkeypatch):
    """Lower the limits on a run, so that a test reaches them quickly."""
    monkeypatch.setattr("warlab.teaching.watch.recorder.MAX_STEPS", 2_000)
    monkeypatch.setattr("warlab.teaching.watch.recorder.MAX_LINES", 10_000)


@pytest.fixture
def script(tmp_path):
    """A function that saves a script, and returns its path."""

    def write(text, name="war.py"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return str(tmp_path / name)

    return write
