"""Time `warlab marks` on a class and on ten classes: `python -m scripts.benchmark_marks [FILES]`.

Ten times as many files should take at most 12 times as long. Half of the files are worked lessons
as notebooks, and half are the same lessons as handed-in pages. Python's start-up isn't counted.
"""

import io
import sys
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path

from warlab.cli import main as warlab
from warlab.publish.lab.folder import lesson
from warlab.publish.site.hand_in import hand_in_page

REPEATS = 3


def worked_lessons() -> list[tuple[str, str]]:
    """Return the file ending and the text of lessons 1, 5 and 8, each as a notebook and a page."""
    files = []
    for path in map(lesson, (1, 5, 8)):
        notebook = (path.parent / "solutions" / path.name).read_text(encoding="utf-8")
        files += [(".ipynb", notebook), (".html", hand_in_page(notebook, path.name))]
    return files


def seconds_to_mark(count: int, samples: list[tuple[str, str]]) -> float:
    """Return the shortest of several times to mark a folder with this many files."""
    times = []
    with tempfile.TemporaryDirectory() as folder:
        for number in range(count):
            ending, text = samples[number % len(samples)]
            Path(folder, f"student {number}{ending}").write_text(text, encoding="utf-8")
        for _ in range(REPEATS):
            start = time.perf_counter()
            with redirect_stdout(io.StringIO()) as printed:
                warlab(["marks", folder, "--csv", str(Path(folder, "marks.csv"))])
            times.append(time.perf_counter() - start)
            assert f"Marked {count:,} files." in printed.getvalue()
    return min(times)


if __name__ == "__main__":
    size, samples = int(sys.argv[1]) if sys.argv[1:] else 30, worked_lessons()
    small, large = seconds_to_mark(size, samples), seconds_to_mark(10 * size, samples)
    print(f"{size} files: {small:.2f} s. {10 * size} files: {large:.2f} s.")
    print(f"Ratio: {large / small:.1f} (the limit is 12).")
