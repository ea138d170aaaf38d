"""Finding the cards that a line reads by position, as in `A[i]`, `pile[:3]` or `pile.pop(0)`.

The position is worked out from the step's copy of the variables, so none of the student's code is
run. It may be built from whole numbers, variables, `len` of a pile, and + - * // %. If it needs
anything else, such as a call of a function, nothing is highlighted.
"""

import ast
import operator
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from warlab.cards import Card
from warlab.teaching.watch.introspection import as_text
from warlab.teaching.watch.variables import Cards

OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}


class Read(NamedTuple):
    """An expression that takes items from a list by position. `text` is its source code."""

    text: str
    pile: ast.expr
    position: ast.expr


class Highlight(NamedTuple):
    """The cards that one Read takes from the named `pile`, with a `label` like "A[i] → 7"."""

    pile: str
    label: str
    positions: list[int]


def reads_by_line(tree: ast.Module) -> dict[int, list[Read]]:
    """Find the reads in some code, by line number."""
    assigned = set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                assigned.add((node.lineno, name))

    reads = defaultdict(list)
    for node in ast.walk(tree):
        match node:
            case ast.Subscript(value=pile, slice=position, ctx=ast.Load()):
                pass
            case ast.Call(func=ast.Attribute(value=pile, attr="pop" | "popleft" as method)):
                position = node.args[0] if node.args else ast.Constant(-1 if method == "pop" else 0)
            case _:
                continue
        # In `[A[i] for i in range(3)]` the line sets i itself, so the step's copy of i is stale.
        names = [part.id for part in ast.walk(position) if isinstance(part, ast.Name)]
        if not any((node.lineno, name) in assigned for name in names):
            reads[node.lineno].append(Read(ast.unparse(node), pile, position))
    return reads


def highlights(reads: list[Read], variables: dict[str, Any]) -> Iterator[Highlight]:
    """Yield a Highlight for each read that takes cards from a pile among these variables."""
    for read in reads:
        with suppress(LookupError, ValueError, ZeroDivisionError):
            pile, name = _pile(read.pile, variables), _name(read.pile, variables)
            if isinstance(read.position, ast.Slice):
                ends = (read.position.lower, read.position.upper, read.position.step)
                part = slice(*(_number(end, variables) if end else None for end in ends))
                yield Highlight(name, read.text, list(range(len(pile))[part]))
            else:
                position = range(len(pile))[_number(read.position, variables)]
                card = pile[position]
                label = f"{read.text} → {card.name if isinstance(card, Card) else card}"
                yield Highlight(name, label, [position])


def _pile(node: ast.expr, variables: dict[str, Any]) -> Cards:
    """Return the pile that an expression names, or raise LookupError."""
    pile = variables[_name(node, variables)]
    if not isinstance(pile, Cards):
        raise LookupError
    return pile


def _name(node: ast.expr, variables: dict[str, Any]) -> str:
    """Return the name under which a step lists a value: "players[0].hand" for players[n].hand."""
    match node:
        case ast.Name(id=name):
            return name
        case ast.Attribute(value=owner, attr=attribute):
            return f"{_name(owner, variables)}.{attribute}"
        case ast.Subscript(value=owner, slice=key):
            return f"{_name(owner, variables)}[{_text(key, variables)}]"
    raise LookupError


def _number(node: ast.expr, variables: dict[str, Any]) -> int:
    """Return the value of an expression, or raise ValueError if it isn't a whole number."""
    return int(_text(node, variables))


def _text(node: ast.expr, variables: dict[str, Any]) -> str:
    """Return the value of an expression as `as_text` would write it, or raise LookupError."""
    match node:
        case ast.Constant(value=value):
            return as_text(value)
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return str(-_number(operand, variables))
        case ast.BinOp(left=left, op=op, right=right):
            return str(OPERATORS[type(op)](_number(left, variables), _number(right, variables)))
        case ast.Call(func=ast.Name(id="len"), args=[pile]):
            return str(len(_pile(pile, variables)))
    return str(variables[_name(node, variables)])  # a step stores a string as its repr already
