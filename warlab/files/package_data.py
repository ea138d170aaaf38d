"""Finding the data and the lessons that come with warlab, from any working directory."""

from pathlib import Path

from warlab.errors import WarlabError, did_you_mean, friendly_call_errors, quote

PACKAGE = Path(__file__).resolve().parent.parent


def shipped_folder(name: str) -> Path:
    """Find "data" or "notebooks": inside an installed package, or beside it in a clone."""
    return PACKAGE / name if (PACKAGE / name).is_dir() else PACKAGE.parent / name


@friendly_call_errors
def data_file(name: str) -> Path:
    """Find one of the sample files that come with warlab.

    Args:
        name: The file's name, such as "deck.mat" or "class_scores.csv".

    Returns:
        The file's full path, which works from any folder.

    >>> len(wl.load_deck(wl.data_file("deck.mat")))
    52
    """
    folder = shipped_folder("data")
    names = sorted(path.name for path in folder.iterdir())
    if name not in names:
        hint = did_you_mean(name, names) or f" It has {', '.join(names)}."
        own = "For a file of your own, leave out wl.data_file(...) and give its name in quotes."
        raise WarlabError(f"warlab comes with no file {quote(name)}.{hint} {own}")
    return folder / name
