"""Views: words, card art, plots and widgets. A view shows a record and never decides who won."""
