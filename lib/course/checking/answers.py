"""A student's answers, and the arguments of their functions, as JSON."""

import copy
import dis
import inspect
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import astuple, is_dataclass
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np

Json: TypeAlias = Any
Reply: TypeAlias = dict[str, Json]


def read_answer(answer: Any, calls: list[Json] | None) -> Reply:
    """The answer as a ``value`` or an ``error``. A function gives its results for ``calls``."""
    try:
        if is_blank(answer):
            return {"value": None}
        if calls is None:
            # Python's None is a natural way to choose the option "none".
            return {"value": "None" if answer is None else to_json(answer)}
        if not callable(answer):
            return {"value": "not a function"}
        results = [to_json(answer(*decode_arguments(call))) for call in calls]
        return {"value": None if all(result is None for result in results) else results}
    except Exception as error:  # whatever a student's code raises is that part's result
        return {"error": f"{type(error).__name__}: {error}"}


def is_blank(answer: Any) -> bool:
    """Whether the answer is still what the blank sheet had in its place."""
    if isinstance(answer, str):
        return not answer.strip()
    if inspect.isfunction(answer):
        steps = (s for s in dis.get_instructions(answer) if s.opname not in ("RESUME", "NOP"))
        first = next(steps)
        return first.argval is ... and "RETURN" in first.opname + next(steps, first).opname
    return answer is ...


def to_json(value: Any) -> Json:
    """Plain numbers, text and lists from whatever holds them.

    >>> to_json((np.float32(0.5), np.arange(2), {"b", "a"}))
    [0.5, [0, 1], ['a', 'b']]
    """
    if value is None or value is ...:
        return None
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Real | Decimal):
        return int(value) if isinstance(value, Integral) else float(value)
    if isinstance(value, Mapping):
        return {str(key): to_json(item) for key, item in value.items()}
    if isinstance(value, Set):
        return sorted(map(to_json, value))
    if hasattr(value, "__array__") and not isinstance(value, type):
        return to_json(np.asarray(value).tolist())
    if isinstance(value, Sequence | Iterator | type({}.values())):
        return [to_json(item) for item in value]
    if is_dataclass(value) and not isinstance(value, type):
        return to_json(astuple(value))
    raise TypeError(f"a {type(value).__name__} is not a number, a list or text")


def encode_arguments(arguments: tuple[Any, ...]) -> list[Json]:
    """The arguments of one call as JSON, with each array marked as one."""
    return [
        {"array": to_json(argument), "dtype": argument.dtype.str}
        if isinstance(argument, np.ndarray)
        else {"plain": to_json(argument)}
        for argument in arguments
    ]


def decode_arguments(call: list[Json]) -> list[Any]:
    """New copies of the arguments, which the function is free to change."""
    return [
        np.array(item["array"], dtype=item["dtype"])
        if "array" in item
        else copy.deepcopy(item["plain"])
        for item in call
    ]
