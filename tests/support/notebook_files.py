"""Small notebook files, built by hand for the tests of export, handing in and marks."""

import json


def notebook(*cells):
    """Return a notebook file's bytes. A string among the cells becomes a Markdown cell."""
    text = {"cell_type": "markdown", "metadata": {}}
    cells = [text | {"source": cell} if isinstance(cell, str) else cell for cell in cells]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}).encode()


def code(source, *outputs, run=None, **metadata):
    """Return a code cell. `run` is its run number."""
    cell = {"cell_type": "code", "source": source, "execution_count": run}
    return cell | {"outputs": outputs, "metadata": metadata}


def printed(text):
    return {"output_type": "stream", "name": "stdout", "text": text}


def shown(data, **metadata):
    return {"output_type": "display_data", "data": data, "metadata": metadata}


def files_in(folder):
    """Return the contents of every file under a folder, by path."""
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
