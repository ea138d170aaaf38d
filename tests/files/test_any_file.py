import io
import textwrap
import zipfile
from contextlib import suppress

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ipywidgets import FileUpload
from scipy.io import savemat

import warlab as wl

READERS = (wl.load_deck, wl.load_scores, wl.load_game)
PIECES = [*"\n\n\n,,;\t \"'-:#%[]=", "AS", "10", "13", "2", "hand1", "rank", "suit", "score", "é"]


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    wl.play("dutch", seed=1).save(folder / "game.json")
    wl.save_deck(wl.new_deck(windmills=1), folder / "cells.mat")
    savemat(folder / "zipped.mat", {"deck": wl.randperm(52, seed=1)}, do_compression=True)
    book = openpyxl.Workbook()
    book.active.append([14, 10])
    book.save(folder / "class.xlsx")
    shipped = [wl.data_file(name) for name in ("deck.mat", "deck.csv", "class_scores.csv")]
    return [path.read_bytes() for path in [*sorted(folder.iterdir()), *shipped]]


def read_every_way(path, data):
    path.write_bytes(data)
    for read in READERS:
        with suppress(wl.WarlabError):
            result = read(path)
            assert isinstance(result, wl.Game) or len(result) > 0


@pytest.mark.slow
@settings(max_examples=400)
@given(
    data=st.binary() | st.lists(st.sampled_from(PIECES), max_size=80).map("".join).map(str.encode)
)
def test_arbitrary_input_gives_a_result_or_our_own_error(data, tmp_path):
    read_every_way(tmp_path / "file", data)


@pytest.mark.slow
@settings(max_examples=600)
@given(draw=st.data())
def test_a_damaged_file_gives_a_result_or_our_own_error(draw, samples, tmp_path):
    data = draw.draw(st.sampled_from(samples))
    at, patch = draw.draw(st.integers(0, len(data))), draw.draw(st.binary(max_size=4))
    rest = draw.draw(st.sampled_from([b"", data[at:], data[at + len(patch) :]]))
    read_every_way(tmp_path / "file", data[:at] + patch + rest)


@pytest.mark.parametrize("read", READERS)
def test_a_huge_file_a_folder_and_a_misspelt_name_are_refused(read, tmp_path):
    (tmp_path / "huge.csv").write_bytes(b"1,2\n" * 5_000_001)
    for name, words in [("huge.csv", "20 MB"), ("", "not an ordinary"), ("hug.csv", '"huge.csv"')]:
        with pytest.raises(wl.WarlabError, match=words):
            read(tmp_path / name)


@pytest.mark.slow
def test_small_files_that_unpack_to_huge_ones_are_refused(tmp_path):
    savemat(tmp_path / "deck.mat", {"deck": np.zeros(13_000_000)}, do_compression=True)
    with zipfile.ZipFile(tmp_path / "deck.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(21_000_000))
    for path in tmp_path.iterdir():
        with pytest.raises(wl.WarlabError, match=r"Unpacked.* too big"):
            wl.load_deck(path)


@pytest.mark.parametrize("read", READERS)
def test_an_upload_is_told_how_to_become_a_file_and_that_works(read, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = wl.data_file("class_scores.csv").read_bytes()
    upload = FileUpload()
    about = {"name": "a.csv", "type": "text/csv", "size": len(data), "last_modified": 0}
    upload.set_state({"value": [about | {"content": memoryview(data)}]})  # as a browser sends it
    (file,) = upload.value
    for thing in (upload, upload.value, file, file.content, data, io.BytesIO(data), io.StringIO()):
        with pytest.raises(wl.WarlabError, match=r"Save an upload first(?s:.*)BytesIO") as error:
            read(thing)
    exec(textwrap.dedent("\n".join(str(error.value).splitlines()[1:-1])), {"upload": upload})
    assert len(wl.load_scores("upload.csv")) == 30
