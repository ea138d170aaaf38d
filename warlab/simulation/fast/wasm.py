"""The fast engine for browsers, which have no Numba: the same source, compiled to WebAssembly.

`warlab export --live` calls `compile_module`, and Pyodide calls `load`. The module has its own
memory, which holds (from low addresses to high) its constants, its stack, the states and the
result table.
"""

import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from numpy import int64, uint64

from warlab.errors import WarlabError
from warlab.simulation.fast.state import STATE, STATE_COUNT, Engine, States
from warlab.simulation.result_table import IntArray

MODULE = Path(__file__).with_name("engine.wasm")  # exists only in a live site's copy of warlab
PAGE = 2**16  # WebAssembly's memory grows by this many bytes
STATES_AT = 4 * PAGE  # the stack grows down from here
TABLE_AT = STATES_AT + STATE_COUNT * STATE.itemsize

# The module's one exported function, in LLVM IR. It bypasses Numba's own wrapper, which would call
# into Python to report an error.
ENTRY_POINT_IR = """
define i32 @play(ptr %states, double %start, ptr %table, i32 %columns, i32 %games)
    "wasm-export-name"="play" {
  %result = alloca ptr
  %error = alloca ptr
  %status = call i32 @"ENTRY"(
    ptr %result, ptr %error, ptr %states, double %start, ptr %table, i32 %columns, i32 %games)
  ret i32 %status
}"""


def load() -> Engine:
    """Instantiate the WebAssembly module in the browser, and return a function that calls it."""
    from js import Object, Uint8Array, WebAssembly
    from pyodide.ffi import to_js

    def js_object(**properties: object) -> Any:
        return to_js(properties, dict_converter=Object.fromEntries)

    memory = WebAssembly.Memory.new(js_object(initial=STATES_AT // PAGE))
    stack = WebAssembly.Global.new(js_object(value="i32", mutable=True), STATES_AT)
    module = WebAssembly.Module.new(to_js(MODULE.read_bytes()))
    imports = js_object(env=js_object(__linear_memory=memory, __stack_pointer=stack))
    play = WebAssembly.Instance.new(module, imports).exports.play

    def play_games(states: States, start: int, table: IntArray) -> None:
        missing_bytes = TABLE_AT + table.nbytes - memory.buffer.byteLength
        memory.grow(max(0, missing_bytes // PAGE + 1))
        Uint8Array.new(memory.buffer, STATES_AT, states.nbytes).assign(states.tobytes())
        play(STATES_AT, float(start), TABLE_AT, *table.shape)
        Uint8Array.new(memory.buffer, TABLE_AT, table.nbytes).assign_to(table.view("u1").ravel())

    return play_games


def compile_module() -> bytes:
    """Compile the engine to WebAssembly. This needs the Numba version of the `web` extra."""
    with TemporaryDirectory() as folder:
        # Numba must emit unoptimized code for a generic CPU. It reads those settings when it is
        # imported, so it runs in a new process.
        settings = {"OPT": "0", "CPU_NAME": "generic", "CPU_FEATURES": "", "BOUNDSCHECK": "0"}
        settings["CACHE_DIR"] = folder
        env = os.environ | {f"NUMBA_{name}": value for name, value in settings.items()}
        command = [sys.executable, "-m", __name__, str(Path(folder, MODULE.name))]
        done = subprocess.run(command, env=env, cwd=MODULE.parents[3], capture_output=True)
        if done.returncode:
            reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise WarlabError(f"The fast engine couldn't be compiled for browsers: {reason}")
        return Path(folder, MODULE.name).read_bytes()


def _llvm_text() -> str:
    """Return the engine as LLVM IR, with `play` as its only entry point."""
    from numba import cfunc, types
    from numba.np.numpy_support import carray

    from warlab.simulation.fast import compiler

    def high_word(a: Any, b: Any) -> Any:
        """Replace `compiler.high_word`, for b < 2**32: WebAssembly has no 128-bit product."""
        half = uint64(32)  # multiply the high and the low 32 bits of `a` separately
        return ((a >> half) * b + ((a & uint64(0xFFFFFFFF)) * b >> half)) >> half

    compiler.high_word = compiler.inlined(high_word)  # before the engine imports it
    from warlab.simulation.fast.play import play_points, play_take_all

    def entry(states_at: Any, start: Any, table_at: Any, columns: Any, games: Any) -> None:
        states = carray(states_at, STATE_COUNT, STATE)
        table = carray(table_at, (columns, games), int64)
        if states[0].points:
            play_points(states, int(start), table)
        else:
            play_take_all(states, int(start), table)

    signature = types.void(types.voidptr, types.float64, types.voidptr, types.int32, types.int32)
    function = cfunc(signature, error_model="numpy")(entry)
    text = re.sub(r"^target (triple|datalayout).*$", "", function.inspect_llvm(), flags=re.M)
    # The engine allocates nothing, so Numba's reference counting is replaced by empty functions.
    counting = r"define linkonce_odr (void @NRT_..cref\(ptr %.1\)) #\d+ \{.*?\n\}"
    text = re.sub(counting, r"define \1 {\n ret void\n}", text, flags=re.S)
    return text + ENTRY_POINT_IR.replace("ENTRY", function.native_name.removeprefix("cfunc."))


def _assemble(text: str) -> bytes:
    """Optimize LLVM IR, and emit it as WebAssembly. A single object file needs no linker."""
    import llvmlite.binding as llvm

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple("wasm32-unknown-unknown")
    machine = target.create_target_machine(features="+bulk-memory", opt=3, codemodel="default")
    module = llvm.parse_assembly(text)
    module.triple, module.data_layout = target.triple, str(machine.target_data)
    for part in [*module.functions, *module.global_variables]:
        if not part.is_declaration and part.name != "play":
            part.linkage = "internal"  # so that LLVM drops whatever `play` doesn't use
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(_assemble(_llvm_text()))
