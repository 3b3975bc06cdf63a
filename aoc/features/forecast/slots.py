"""Reads a running loop's iterator from its frame's stack, which Python offers no other way to reach.

This reads CPython's memory directly. The part runs on meanwhile, so each read happens in one call into
C together with a check that all earlier reads still hold. The part gets no turn between the check and the read.
"""

import dis
import sys
from collections.abc import Callable, Container
from ctypes import POINTER, c_size_t, cast, py_object, sizeof
from functools import cache, partial
from itertools import compress
from operator import attrgetter, eq, getitem
from types import CodeType, FrameType
from typing import Any

_WORD = sizeof(c_size_t)
# It takes an `_index`, since a pointer cannot be null.
_word_at: Any = partial(getitem, cast(_WORD, POINTER(c_size_t)))
_DATA = 3  # the word of a frame object that points to its variables and its stack
_TAG = 3  # from Python 3.14, the low bits of a slot are no part of the address
_MOST_REFERENCES = 1_000_000  # a freed object has none, or an address in their place
_LAST_IN_LINE = ("RETURN_VALUE", "RETURN_CONST", "RAISE", "RERAISE", "JUMP_FORWARD", "JUMP_BACKWARD")
_LOOP_WIDTH = 2 if sys.version_info >= (3, 15) else 1  # the slots that a loop takes


class UnknownError(Exception):
    """This moment does not show the value."""


class Slots:
    """A frame's variables, followed by its stack, for as long as the frame is at one instruction."""

    def __init__(self, frame: FrameType, offset: int) -> None:
        self.frame, self._offset = frame, offset
        self._seen: dict[int, int] = {}
        data = self._word(_index(id(frame)) + _DATA)
        if 0 < data - id(frame) < FrameType.__basicsize__:  # a call that has ended moves there, without its stack
            raise UnknownError
        self._first = _index(data) + _header_words()

    def get(self, slot: int, kinds: Container[int]) -> Any:
        """Return the object in a slot, if the id of its type is among these."""
        address = self._word(self._first + slot) & ~_TAG
        if not address or self._word(_index(address) + 1) not in kinds:
            raise UnknownError
        # An exception that unwinds the stack leaves freed objects there. A variable or a constant is always alive.
        code = self.frame.f_code
        is_kept = slot < _variable_count(code) or address in map(id, code.co_consts)
        if not (is_kept or 0 < self._word(_index(address)) < _MOST_REFERENCES):
            raise UnknownError
        value = self._read(attrgetter("value"), py_object.from_buffer(c_size_t(address)))
        self._seen.pop(_index(address), None)  # we have just added to its count of references
        return value

    def number(self, slot: int) -> int:
        """Return an integer that is held in the slot itself."""
        return self._word(self._first + slot) >> 2

    def _word(self, index: int) -> int:
        word: int = self._read(_word_at, index)
        return self._seen.setdefault(index, word)

    def _read(self, read: Callable[[Any], Any], argument: object) -> Any:
        has_not_moved = map(eq, map(attrgetter("f_lasti"), [self.frame]), [self._offset])
        is_unchanged = map(all, [map(eq, map(_word_at, self._seen), self._seen.values())])
        for value in map(read, compress(compress([argument], has_not_moved), is_unchanged)):
            return value
        raise UnknownError


def loop_slots(code: CodeType, offset: int) -> tuple[int, ...]:
    """Return the slots of the iterators that are running at an instruction, outermost first, if they can be read."""
    if not _header_words():
        return ()
    found = _slots_by_offset(code)
    return tuple(_variable_count(code) + slot for slot in found[max(at for at in found if at <= offset)])


@cache
def _slots_by_offset(code: CodeType) -> dict[int, list[int]]:
    """Follow the depth of the stack along every path through the code."""
    bytecode: Any = dis.Bytecode(code)
    steps = list(bytecode)
    places = {step.offset: place for place, step in enumerate(steps)}
    found: dict[int, list[int]] = {}
    pending: list[tuple[int, int, list[int]]] = [(0, 0, [])]
    while pending:
        place, depth, slots = pending.pop()
        if (step := steps[place]).offset in found:
            continue
        slots = [slot for slot in slots if slot < depth] + [depth - _LOOP_WIDTH] * (step.opname == "FOR_ITER")
        found[step.offset] = slots
        for handler in bytecode.exception_entries:
            if handler.start <= step.offset < handler.end:
                pending.insert(0, (places[handler.target], handler.depth + handler.lasti + 1, slots))
        if step.opcode in dis.hasjrel:
            pending.append((places[step.argval], depth + dis.stack_effect(step.opcode, step.arg, jump=True), slots))
        if not step.opname.startswith(_LAST_IN_LINE):
            # Before Python 3.13, `dis` leaves out the value that starts a generator.
            effect = step.opname == "RETURN_GENERATOR" or dis.stack_effect(step.opcode, step.arg, jump=False)
            pending.append((place + 1, depth + effect, slots))
    return found


def _variable_count(code: CodeType) -> int:
    return len({*code.co_varnames, *code.co_cellvars}) + len(code.co_freevars)


def _index(address: int) -> int:
    return address // _WORD - 1


@cache
def _header_words(marker: object = UnknownError) -> int:
    """Count the words before a frame's first variable, by finding our own. It is 0 on an unknown interpreter."""
    if sys.implementation.name != "cpython" or sys.version_info >= (3, 16) or object.__basicsize__ != 2 * _WORD:
        return 0
    data = _index(_word_at(_index(id(sys._getframe())) + _DATA))
    words = [_word_at(data + count) & ~_TAG for count in range(16)]
    return words.index(id(marker)) if id(marker) in words else 0
