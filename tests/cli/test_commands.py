import io
import json
import os
import signal
import subprocess
import sys
from dataclasses import fields

import pytest

import warlab as wl
from warlab.cli import main
from warlab.cli.options import RULE_FLAGS

WARLAB = [sys.executable, "-m", "warlab"]


@pytest.fixture
def warlab(capsys, monkeypatch, tmp_path):
    """Runs the command in this process, and returns what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(line, *more, typed="", code=0):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        assert main([*line.split(), *more]) == code
        printed = capsys.readouterr()
        return printed.err if code else printed.out

    return run


def test_play_tells_every_round(warlab):
    lines = warlab("play --seed 7").splitlines()
    assert "7S 8H" in lines[0] and "(12-14)" in lines[25]
    assert "Player 2 won, 14 points to 12." in lines


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("play --rules dutch --seed 3", "low beats high"),
        ("play --rules egyptian --seed 3", "Snap!"),
        ("play --famous casella", "The cycle starts here"),
        ("play --rules standard --max-rounds 5", "Cut off after 5 rounds"),
        ("play --rules homework --explain --brief", "Aces are high"),
        ("simulate --games 1e3 --seed 1", "1,000 games of classroom"),
        ("marathon --seconds 0.1", "rematches"),
        ("", "simulate"),
    ],
)
def test_what_is_shown(warlab, line, words):
    assert words in warlab(line)


def test_every_rule_has_a_flag(warlab):
    assert {*RULE_FLAGS, "beats"} == {
        f.name for rules in wl.PRESETS.values() for f in fields(rules)
    }
    war = "--ranks 5 --suits 2 --deal alternate --face-down 1 --when-short reuse --aces low"
    war += " --pickup won_pile as_laid --jokers 1 --windmills 1 --max-rounds 9 --at-limit draw"
    warlab(f"play --rules standard {war} --save a.json")
    warlab("play --rules egyptian --snaps double --reflexes 2 0.5 --save b.json")
    assert repr(wl.load_game("a.json").rules).count("=") == 11
    assert wl.load_game("b.json").rules == wl.EgyptianRules(snaps=["double"], reflexes=(2, 0.5))


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        ("--rules standard --face-down 0", wl.WarRules(face_down=0)),
        ("--rules extreme --jokers 0", wl.WarRules()),
        ("--rules dutch --windmills 0", wl.WarRules()),
        ("--rules egyptian --snaps", wl.EgyptianRules(snaps=())),
        ("--rules egyptian --reflexes 0 1", wl.EgyptianRules(reflexes=(0, 1))),
    ],
)
def test_a_rule_of_zero_or_nothing_is_followed_and_so_is_seed_zero(warlab, flags, rules):
    warlab(f"play {flags} --seed 0 --save game.json")
    assert wl.load_game("game.json") == wl.play(rules, seed=0)
    totals = json.loads(warlab(f"simulate {flags} --seed 0 --games 5 --json"))
    assert totals["flips"] == wl.tally(rules, seed=0, games=5).flips


def test_key_zero_is_a_key(warlab):
    warlab("play --key 0 --save game.json")
    assert wl.load_game("game.json") == wl.play(key=0)


@pytest.mark.parametrize("name", RULE_FLAGS)
@pytest.mark.parametrize("command", ["play", "simulate", "marathon --seconds 0.01"])
def test_no_rule_flag_is_ignored_for_being_zero_or_empty(warlab, command, name):
    """Rules that lack the flag, or can't have that value, must say so."""
    rule, flag = RULE_FLAGS[name], f"--{name.replace('_', '-')}"
    preset = "egyptian" if name == "jokers" else "classroom"
    values = {"snaps": [], "reflexes": ["0", "0"]}.get(name, ["" if rule.choices else "0"])
    error = warlab(f"{command} --rules {preset} {flag}", *values, code=2)
    assert flag in error or name in error


def test_a_deck_file_in_and_a_csv_file_out(warlab):
    deck = wl.Hand.from_numbers(wl.randperm(52, seed=7))
    wl.save_deck(deck, "deck.mat")
    assert json.loads(warlab("play --deck deck.mat --json"))["result"]["score"] == [12, 14]
    totals = json.loads(warlab("simulate --rules extreme --games 50 --seed 1 --csv g.csv --json"))
    with open("g.csv") as rows:  # noqa: PTH123
        assert [row[0] for row in rows].count("1") == totals["wins"][0]
    longest = totals["records"]["longest"]
    again = json.loads(warlab(f"play --rules extreme --key {longest['key']} --json"))
    assert again["result"]["rounds"] == longest["value"]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("simulat", 'mean "simulate"'),
        ("play --sed 7", 'mean "--seed"'),
        ("play --rules extrem", 'mean "extreme"'),
        ("play --seed 1O", "mean 10"),
        ("play --seed", "expected one argument"),
        ("play --hands 1O A", 'mean "10"'),
        ("play --face-down 2", "--rules take_all"),
        ("play --deck none.csv", "no file"),
        ("simulate --games 0", "from 1"),
        ("simulate --threads 0", "from 1"),
        ("marathon --seconds 0", "above 0"),
        ("simulate --games many", "whole number"),
        ("duel --mode opn", 'mean "open"'),
        ("marathon --seconds -1", "above 0"),
        ("bench --baseline no-such-program", "didn't run"),
        ("lab --port 99999", "65,535"),
    ],
)
def test_bad_input_gets_one_plain_line(warlab, line, advice):
    error = warlab(line, code=2)
    assert advice in error and error.count("\n") == 1


def test_a_whole_duel_typed_at_a_terminal_with_a_typo(tmp_path):
    values = [str(card)[:-1].lower() for card in wl.deal(seed=7)[0]]
    typed = "\n".join([*values[:3], "1O", "J", *values[3:], "duel.json", ""])
    command = [*WARLAB, "duel", "--mode", "open", "--seed", "7", "--save", "no/folder.json"]
    done = subprocess.run(command, input=typed, cwd=tmp_path, capture_output=True, text=True)
    game = wl.load_game(tmp_path / "duel.json")
    assert '"1O" is not a card' in done.stdout and "You hold no jack" in done.stdout
    assert game.hand1.ranks == wl.deal(seed=7)[0].ranks
    assert f"{max(game.score)} points to {min(game.score)}" in done.stdout


@pytest.mark.parametrize("typed", ["\n\nquit\n", "\n\n"])
def test_quitting_or_the_end_of_input_ends_a_duel_cleanly(warlab, typed):
    assert "Stopped. You 1, Computer 1." in warlab("duel --seed 7", typed=typed)


@pytest.mark.skipif(os.name == "nt", reason="runs a shell script")
def test_bench_times_a_baseline(warlab, tmp_path):
    (tmp_path / "baseline").write_text("#!/bin/sh\necho '{\"ns_per_flip\": 16}'\n")
    (tmp_path / "baseline").chmod(0o755)
    line = "bench --rules standard --seconds 0.05 --baseline ./baseline"
    data = json.loads(warlab(f"{line} --json"))
    assert data["baseline"] == 16 and data["presets"][0]["one_thread"] > 0
    assert "baseline took 16.0" in warlab(line)


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_ctrl_c_stops_a_marathon_and_keeps_its_totals():
    """The terminal's live line is what tells us that the first games are in."""
    wl.tally("extreme", games=1)
    terminal, its_end = os.openpty()
    command = [*WARLAB, "marathon", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=its_end) as run:
        while b"a second" not in os.read(terminal, 1000):
            pass
        run.send_signal(signal.SIGINT)
        assert json.load(run.stdout)["games"] > 0
    assert run.returncode == 0


@pytest.mark.parametrize("encoding", ["ascii", "cp437", "cp1252"])
def test_an_old_console_with_no_colour_and_no_display(encoding):
    env = {k: v for k, v in os.environ.items() if k != "DISPLAY"}
    env |= {"PYTHONIOENCODING": encoding, "NO_COLOR": "1"}
    command = [*WARLAB, "play", "--hands", "A♠", "2♥", "--names", "Łucja", "雪"]
    done = subprocess.run(command, env=env, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"?ucja won" in done.stdout and b"\x1b" not in done.stdout


def test_a_closed_pipe_is_no_error():
    command = [*WARLAB, "play", "--famous", "nessler"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        run.stdout.close()
        assert run.stderr.read() == b""


@pytest.mark.parametrize("stream", ["stdin", "stdout", "stderr"])
def test_a_closed_stream_is_no_error(monkeypatch, stream):
    """Python makes such a stream None, as after `warlab play >&-`."""
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    monkeypatch.setattr(sys, stream, None)
    assert (main(["duel"]), main(["simulate", "--games", "1"])) == (0, 0)
