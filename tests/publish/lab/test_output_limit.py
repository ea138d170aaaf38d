"""A flood of output is cut short. The browser's tests try it in the live site."""

import pytest
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from warlab.publish.lab import output_limit


@pytest.fixture(scope="module")
def run():
    """Runs a cell in a real kernel, and gives its printed lines and its number of pictures."""
    specs = KernelSpecManager()
    output_limit.add_to_kernels(specs)
    kernel = KernelManager(kernel_spec_manager=specs)
    kernel.start_kernel()
    client = kernel.client()
    client.start_channels()
    client.wait_for_ready()

    def run_cell(code):
        messages = []
        client.execute_interactive(code, output_hook=messages.append)
        printed = "".join(message["content"].get("text", "") for message in messages)
        pictures = [message for message in messages if message["msg_type"] == "display_data"]
        return printed.splitlines(), len(pictures)

    # On a busy machine the kernel can stall for a second, which would count as a pause.
    run_cell("from warlab.publish.lab import output_limit; output_limit.PAUSE = 60")
    yield run_cell
    client.stop_channels()
    kernel.shutdown_kernel(now=True)


@pytest.mark.slow
def test_a_long_game_prints_whole_in_cell_after_cell(run):
    for _ in range(3):
        lines, _ = run("for i in range(1500): print('Round', i, 'goes to', 1)")
        assert lines == [f"Round {i} goes to 1" for i in range(1500)]


@pytest.mark.slow
def test_a_flood_shows_its_start_a_note_its_end_and_the_chart(run):
    lines, pictures = run("for i in range(50_000): print(i)\ndisplay(1)\nprint('the answer')")
    assert lines[:1900] == [str(i) for i in range(1900)] and len(lines) < 10_000
    assert sum("Too much output" in line for line in lines) == 1
    assert lines[-2:] == ["49999", "the answer"] and pictures == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    "code",
    [
        "print('x' * 10**7)",
        "for i in range(50_000): print('x' * 99, end='')",
        "import sys\nfor i in range(50_000): print('x' * 99, file=sys.stderr)",
        "for i in range(3000): display(i)",
    ],
)
def test_other_floods_are_cut_too(run, code):
    lines, pictures = run(code)
    assert any("Too much output" in line for line in lines)
    assert len("".join(lines)) < 1_000_000 and pictures < 3000


@pytest.mark.slow
def test_what_is_left_out_is_not_kept_in_memory(run):
    code = "for i in range(20_000): print('x' * 999)"
    run(f"import tracemalloc; tracemalloc.start()\n{code}")
    (kept,), _ = run("print(tracemalloc.get_traced_memory()[0]); tracemalloc.stop()")
    assert int(kept) < 5_000_000


def test_slow_output_is_never_cut_and_a_pause_ends_a_flood(monkeypatch):
    now, shown = [0], []
    monkeypatch.setattr(output_limit.time, "monotonic", lambda: now[0])
    limiter = output_limit.RateLimiter(burst=20, per_second=50)
    for _ in range(1000):
        now[0] += 0.1
        limiter.write(shown.append, "slow\n")
    limiter.write(shown.append, "flood\n" * 100)
    now[0] += 2
    limiter.write(shown.append, "Your card?\n")
    assert shown == ["slow\n"] * 1000 + ["Your card?\n"]
