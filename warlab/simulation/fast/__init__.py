"""The fast engine: the same games as `warlab.games`, card for card, compiled by Numba.

Read `warlab.games` first: it has the same rules in plain Python, and the tests compare the two.

    state.py      turns the rules and the deal into a record of numbers, and explains its fields
    play.py       plays whole games, detects endless ones, and fills in the result table
    take_all.py   plays the rounds of take-all War
    egyptian.py   plays the rounds of Egyptian War
    common.py     the random numbers, the shuffle and the deal, which all the games use
    compiler.py   the decorators that compile a function
    cache.py      keeps the compiled code on disk
    wasm.py       compiles the engine to WebAssembly, for browsers

Conventions in the compiled code:

- A card is one byte: its worth (its rank, except that a low ace is 1). The players are 0 and 1.
- Where speed matters, an index is cast to uint64, so that Numba needn't check for a negative one.
- `results` is the result table (see `result_table.py`), which has an entry for each game.
- The "wind" is turned by the Windmill joker. While it is turned, the lower card wins a flip.
- A comparison is used as the number 0 or 1, so `a + b * (x > y)` adds `b` only if `x > y`. This
  avoids an `if`, which is slow when the CPU can't predict which way it will go.
- Nothing is allocated. The caller provides all the memory.
"""
