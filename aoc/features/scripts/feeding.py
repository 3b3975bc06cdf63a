"""Deciding where each path that a script uses leads: to our text, to the scratch layer, or to the file itself."""

import os
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any
from weakref import ref

from aoc.features.scripts.input_name import InputNames, content_of, text_of
from aoc.features.scripts.scratch import Layer

_PLAINLY_A_FILE = r"(?i).*\.(te?xt|inp?|input|data?|csv)|input|.*input\D*\d+"  # so it cannot mean a folder


class Feed:
    """One try's copies of the input, and what the script has done with them and with other files."""

    def __init__(self, folder: Path, text: str, ending: str, names: InputNames, examples: Collection[str]) -> None:
        self.folder, self._text, self._ending, self._names, self._examples = folder, text, ending, names, examples
        self.layer: Layer | None = None
        self.argument: Path | None = None  # the path that we have named on its command line
        self.handed_on: Collection[Path] = ()  # what the other part's file writes
        self.displaced: dict[Path, str] = {}  # the files that it has been given our text for, each with the copy
        self.left: set[Path] = set()  # those that it has opened as they are
        self.written: set[Path] = set()
        self.outputs: list[Any] = []  # weak references to the files that it has opened
        self._copies = set[str]()
        self._readers: list[int] = []  # descriptors that share their position with the script's
        self._has_read = not text

    def copy(self, name: str, ending: str | None = None) -> str:
        """Return a new file that holds the text."""
        path = self.folder / name
        path.write_bytes(f"{self._text}{self._ending if ending is None else ending}".encode())
        self._copies.add(str(path))
        return str(path)

    def is_taken(self) -> bool:
        """Whether it has read any of our text yet. To open the file is not enough."""
        self._has_read = self._has_read or any(os.lseek(each, 0, os.SEEK_CUR) for each in self._readers)
        return self._has_read

    def opened(self, name: object, file: Any) -> None:
        if not isinstance(file, int):
            self.outputs.append(ref(file))
        if str(name) in self._copies and not self.is_taken():
            self._readers.append(os.dup(file if isinstance(file, int) else file.fileno()))

    def close(self) -> None:
        self.is_taken()
        while self._readers:
            os.close(self._readers.pop())

    def place(self, name: str, purpose: str) -> str | None:
        """Return the path to use in this one's place, if there is another."""
        if name == "/dev/stdin":
            return str(self.folder / "stdin")
        path = Path(os.path.abspath(name.replace("\0", "")))  # noqa: PTH100
        if self.folder in path.parents:
            return None
        layer = self.layer if self.layer and path.is_relative_to(self.layer.root) else None
        place = layer.seen(path) if layer else path
        if purpose == "read" and place.exists() and self._names.is_for_another_day():
            return None
        if purpose != "see" and not path.is_dir() and (copy := self._for_input(path, purpose)):
            return copy
        if purpose in ("read", "update"):
            self.left.add(path)
            self._has_read |= path in self.handed_on and place.exists()  # it was made from our text
        if purpose not in ("read", "probe", "see"):
            self.written.add(path)
            if layer:
                place = layer.removed(path) if purpose in ("move", "remove") else layer.changed(path)
        return None if place == path else str(place)

    def is_input(self, path: Path) -> bool:
        if path in self.displaced or (self.argument and path.name.startswith(self.argument.name)):
            return True
        if path in self.handed_on:
            return False
        if (is_sure := self._names.is_sure(path)) or path in self.written:
            return is_sure
        is_first = not (self.displaced or self._readers[1:] or self.is_taken())
        is_copy = any(text_of(path) == text_of(each) != "" for each in self.displaced)  # one for each part
        return (is_first or is_copy) and self._names.is_possible(path, self._examples)

    def _for_input(self, path: Path, purpose: str) -> str | None:
        if purpose in ("write", "change", "move", "remove"):
            if path not in self.displaced and (purpose == "change" or not self._names.is_sure(path)):
                return None
            if purpose == "write" and path in self.displaced and self.is_taken():
                return self.displaced[path]
            # The user's own input stays as it is, and the script must not read its own text back as if it were ours.
            self._has_read |= purpose == "move"
            return self.copy("spare")
        is_asked = purpose != "probe" or path.name in self._names.known or re.fullmatch(_PLAINLY_A_FILE, path.name)
        if path in self.displaced or not (is_asked and self.is_input(path)):
            return self.displaced.get(path)
        own = content_of(path)  # the author's own copy shows how the text should end
        copy = self.copy(f"fed{len(self.displaced)}-{os.getpid()}", "\n" * own.endswith(b"\n") if own else None)
        if purpose != "probe":
            self.displaced[path] = copy
        return copy
