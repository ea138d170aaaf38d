# These names load on first use, so that `import warlab` never waits for matplotlib, SciPy or Numba.
# Editors read this file, and so does lazy_loader.

from . import exact as exact
from .batch.results import Results as Results
from .batch.run import simulate as simulate
from .batch.run import tally as tally
from .batch.totals import Totals as Totals
from .checks.exercises import check as check
from .checks.student_game import check_game as check_game
from .checks.watch import watch as watch
from .files.deals import famous_deal as famous_deal
from .files.decks import load_deck as load_deck
from .files.decks import save_deck as save_deck
from .files.games import load_game as load_game
from .files.sheets import load_scores as load_scores
from .files.shipped import data_file as data_file
from .games.tournament import tournament as tournament
from .show.art.faces import four_colours as four_colours
from .show.axes import new_axes as new_axes
from .show.plot_game import plot_game as plot_game
from .show.plot_game import plot_round as plot_round
from .show.plot_hand import plot_hand as plot_hand
from .show.plots import plot_lengths as plot_lengths
from .show.plots import plot_scores as plot_scores
from .show.plots import plot_wins as plot_wins
from .show.widgets.duel import duel as duel
from .show.widgets.explore import explore as explore
from .show.widgets.marathon import marathon as marathon
from .show.widgets.replay import replay as replay
