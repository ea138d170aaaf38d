"""Time the scoreboard's redraw: `python -m scripts.benchmark_scoreboard [REPEATS]`.

A redraw is everything that Python does for one typed score: it reads and writes the file, draws
both charts, works out the verdict and makes the snapshot. It is compared with drawing and
rendering only `plot_scores` and `plot_wins`, of the same games and at the same size.
"""

import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

import warlab as wl
from warlab.views.plots.axes import detached_axes, image_html
from warlab.views.widgets.scoreboard import SCORES_SIZE, WINS_SIZE

CLASS_SIZES = (15, 45, 500)  # games already on the board


def measure(folder: Path, games: int, repeats: int) -> tuple[float, float]:
    """Return the median seconds of a redraw, and of the two charts alone."""
    scores = wl.simulate("classroom", games=games + repeats, seed=1).score.tolist()
    board = wl.scoreboard(folder / f"{games}.csv")
    board.paste("\n".join(f"{first},{second}" for first, second in scores[:games]))
    redraws, charts = [], []
    for score in scores[games:]:
        start = time.perf_counter()
        board._on_message(board, {"action": "add", "score": score}, [])
        board._on_message(board, {"action": "draw"}, [])
        json.dumps(board._snapshot())
        redraws.append(time.perf_counter() - start)

        counted = board.scores
        assert counted is not None
        start = time.perf_counter()
        image_html(wl.plot_scores(counted, exact=True, ax=detached_axes(SCORES_SIZE)))
        image_html(wl.plot_wins(counted, exact=True, ax=detached_axes(WINS_SIZE)))
        charts.append(time.perf_counter() - start)
    return statistics.median(redraws), statistics.median(charts)


def main(repeats: int) -> None:
    """Print both times, and their ratio, for each size of class."""
    with tempfile.TemporaryDirectory() as folder:
        for games in CLASS_SIZES:
            redraw, charts = measure(Path(folder), games, repeats)
            print(
                f"{games} games: redraw {1000 * redraw:.0f} ms, the two charts alone"
                f" {1000 * charts:.0f} ms, ratio {redraw / charts:.2f}"
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 15)
