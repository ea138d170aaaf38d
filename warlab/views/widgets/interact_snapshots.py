"""Keeping what an `interact` slider has drawn, so that a page of the notebook can show it.

A notebook's file has only the name of a widget, and nothing that is drawn inside it.
"""

from typing import Any


def show_with_snapshot(slider: Any) -> None:
    """Show it as usual, and then an unseen output whose metadata keeps up with it."""
    from IPython.display import display

    from warlab.views.widgets.base import is_headless

    if hasattr(slider, "_ipython_display_"):  # ipywidgets 7
        slider._ipython_display_()
    else:
        display(slider._repr_mimebundle_(), raw=True)
    if is_headless():
        return
    unseen = {"text/html": "", "text/plain": ""}
    copy = display(unseen, raw=True, display_id=True)

    def renew(_: object) -> None:
        controls = [child for child in slider.children if hasattr(child, "value")]
        settings = [f"{c.description}: {getattr(c, 'label', c.value)}\n" for c in controls]
        drawn = [{"output_type": "stream", "text": settings}, *slider.out.outputs]
        copy.update(unseen, raw=True, metadata={"warlab": {"drawn": drawn}})

    slider.out.observe(renew, "outputs")
