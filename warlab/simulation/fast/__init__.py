"""The fast engine: the games of `warlab.games`, card for card, compiled by Numba.

`setup.py` turns rules into numbers, `referee.py` plays whole games with them, and `war.py` and
`egyptian.py` play the rounds. A card here is one byte, its worth, and the players are 0 and 1.
An index is cast to uint64 where speed matters, which spares Numba the test for a negative one.
Compiled code makes no arrays: its caller lends it all its memory.
"""
