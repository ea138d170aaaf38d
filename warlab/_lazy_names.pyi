# The public names that are imported on first use, so that `import warlab` never waits for
# matplotlib, SciPy or Numba. Editors read this file, and so does lazy_loader.

from . import exact as exact
from .files.decks import load_deck as load_deck
from .files.decks import save_deck as save_deck
from .files.famous_deals import famous_deal as famous_deal
from .files.package_data import data_file as data_file
from .files.saved_games import load_game as load_game
from .files.sheets.load_scores import load_scores as load_scores
from .players.tournament import tournament as tournament
from .simulation.compare import compare as compare
from .simulation.results import Results as Results
from .simulation.simulate import simulate as simulate
from .simulation.simulate import tally as tally
from .simulation.totals import Totals as Totals
from .teaching.exercises.check import check as check
from .teaching.game_checker.check_game import check_game as check_game
from .teaching.watch.watch import watch as watch
from .views.card_art import four_colours as four_colours
from .views.plots.axes import new_axes as new_axes
from .views.plots.hand import plot_hand as plot_hand
from .views.plots.many_games import plot_lengths as plot_lengths
from .views.plots.many_games import plot_scores as plot_scores
from .views.plots.many_games import plot_wins as plot_wins
from .views.plots.one_game import plot_game as plot_game
from .views.plots.one_game import plot_round as plot_round
from .views.widgets.duel_widget import duel as duel
from .views.widgets.explore import explore as explore
from .views.widgets.marathon import marathon as marathon
from .views.widgets.replay import replay as replay
from .views.widgets.scoreboard import scoreboard as scoreboard
