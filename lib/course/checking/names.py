"""The global names that a piece of code sets and reads."""

import symtable
from collections.abc import Iterator


def names_set(source: str) -> set[str]:
    """The variables and functions that the code defines. Imports are left out.

    >>> sorted(names_set("import os\\ndef f(x):\\n    y = 1\\nz = f(a)"))
    ['f', 'z']
    """
    symbols = symtable.symtable(source, "<cell>", "exec").get_symbols()
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned()}


def names_read(source: str) -> set[str]:
    """The global names that the code uses, in its functions too.

    >>> sorted(names_read("lambda rng: rng.normal(size=(n := size)) * np.sqrt(n)"))
    ['np', 'size']
    """
    return set(_read_in(symtable.symtable(source, "<cell>", "exec")))


def _read_in(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced())
    for inner in table.get_children():
        yield from _read_in(inner)
