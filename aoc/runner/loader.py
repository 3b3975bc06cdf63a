"""Importing a day afresh, with all of the user's modules that it imports, wherever they are."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import cache_from_source, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

from aoc import files
from aoc.day.solution import Solution
from aoc.errors import DayError
from aoc.puzzle import Puzzle
from aoc.runner import audit, interpreter
from aoc.runner.audit import is_tool
from aoc.runner.messages import Read, Rewrite, Tell
from aoc.runner.program import HOW_TO_BE_A_DAY, Program, class_in, class_program
from aoc.text import fingerprint
from aoc.workspace.cache import cached
from aoc.workspace.layout import Workspace

Modules = dict[str, ModuleType]

_KEPT = {"__main__", "__mp_main__", "aoc"}  # grows by each module that is found not to be the user's


class _SourceLoader(SourceFileLoader):
    """Goes by the source's bytes. A `.pyc` would miss a second edit within a second, of equal length."""

    def __init__(self, name: str, source: Path, content: bytes, workspace: Workspace, rewrite: Rewrite | None) -> None:
        super().__init__(name, str(source))
        self.content = content
        self._code: CodeType = cached(workspace, source, content, self._compile)
        if rewrite:  # after the cache, which must never hold this
            self._code = rewrite(content, self.path)
        with suppress(OSError):  # the processes that a day spawns would trust one
            Path(cache_from_source(self.path)).unlink()

    def _compile(self, source: bytes) -> CodeType:
        if b"\0" in source:  # Python's own message names neither the file nor the cause
            raise DayError(f"{files.shown(Path(self.path))} holds null bytes, as UTF-16 does. Save it as UTF-8.")
        return self.source_to_code(source, self.path)

    def exec_module(self, module: ModuleType) -> None:
        if hasattr(module, "__path__"):  # its compiled modules have stayed imported, so no import will bind them
            for name, kept in list(sys.modules.items()):
                package, _, attribute = name.rpartition(".")
                if package == self.name:
                    setattr(module, attribute, kept)
        super().exec_module(module)

    def get_code(self, fullname: str) -> CodeType:
        return self._code


class DayLoader:
    """Finds the user's modules. Each file is read once, so a save cannot change a run midway."""

    LEARNED = ("contents",)  # what a forked copy of the runner hands back

    def __init__(self, workspace: Workspace, puzzle: Puzzle, tell: Tell) -> None:
        self.workspace = workspace
        self.puzzle = puzzle
        self.import_path = [workspace.root]
        self.contents: dict[Path, bytes] = {}
        self._tell = tell
        self._rewrite: Rewrite | None = None
        self._specs: dict[str, ModuleSpec] = {}

    def load(self) -> Program:
        """Return the day, from modules that have never run anything. Call it inside a new `DayEnvironment`."""
        return class_program(self.load_class())

    def compile_with(self, rewrite: Rewrite) -> None:
        if rewrite != self._rewrite:
            self._rewrite, self._specs = rewrite, {}

    def load_class(self) -> type[Solution]:
        if not (file := self.workspace.day_file(self.puzzle)).is_file() and not self._specs:
            raise DayError(
                f"{files.shown(file)} is not there. Put it back, or start it with {self.puzzle.command('new')}."
            )
        try:
            module = import_module(f"days.y{self.puzzle.year}.day{self.puzzle.day:02}")
        except (OSError, EOFError, LookupError) as error:  # as a script fails that looks for its input
            if file.is_file() and b"class " not in file.read_bytes():
                error.add_note(f"This file defines no Solution subclass. {HOW_TO_BE_A_DAY}")
            raise
        return class_in(module, file)

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.startswith("multiprocessing."):
            interpreter.keep_forking()
        # A spec holds the file's bytes, so every job of this run gets the same code.
        if name not in self._specs:
            spec = self._locate(name) if name.partition(".")[0] == "days" else self._search(name, path)
            if spec is None:
                return None
            self._specs[name] = spec
        return self._specs[name]

    def imported(self) -> Modules:
        """The modules that must be fresh for each part. A test or an editor may have imported some before us."""
        found = {name: sys.modules[name] for name in self._specs if name in sys.modules}
        # Each module is examined only once, since this runs twice for every job.
        for name in sys.modules.keys() - _KEPT - found.keys():
            if self._is_own(name, getattr(sys.modules[name], "__spec__", None)):
                found[name] = sys.modules[name]
            else:
                _KEPT.add(name)
        return found

    def swap(self, modules: Modules) -> Modules:
        """Put these in their place, and return the ones taken out."""
        removed = {name: sys.modules.pop(name) for name in self.imported()}
        sys.modules.update(modules)
        return removed

    def _search(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        """A module of the user's that Python would find: by way of `sys.path`, or of an editable install."""
        package = name.partition(".")[0]
        if package in sys.stdlib_module_names or (path is not None and package not in self._specs):
            return None
        spec = self._find_elsewhere(name, path)
        if spec is None and path is None:
            for folder in self.import_path:  # a file that is yet to be written
                self._tell(Read(folder / f"{name}.py", files.fingerprint_of(folder / f"{name}.py")))
        if spec is None or not self._is_own(name, spec):
            return None
        if spec.origin:
            spec.loader = self.read(name, Path(spec.origin))
        return spec

    def _find_elsewhere(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        finders = [finder for finder in sys.meta_path if finder is not self and hasattr(finder, "find_spec")]
        return next(filter(None, (finder.find_spec(name, path) for finder in finders)), None)

    def _is_own(self, name: str, spec: ModuleSpec | None) -> bool:
        """Whether it is the user's Python source, or a folder of such with no __init__.py."""
        package = name.partition(".")[0]
        if (
            not isinstance(spec, ModuleSpec)
            or package == "aoc"
            or package in sys.stdlib_module_names
            or is_tool(package)
        ):
            return False
        if spec.origin:
            source = Path(spec.origin)
            return source.suffix == ".py" and self.workspace.owns(source) and source.is_file()
        with suppress(KeyError):  # its parent is no longer imported
            folders = list(spec.submodule_search_locations or ())
            return bool(folders) and all(self.workspace.owns(Path(folder, "__init__.py")) for folder in folders)
        return False

    def read(self, name: str, source: Path) -> _SourceLoader:
        with audit.unheard():  # or it would be read, and told, a second time as a data file
            content = self.contents.setdefault(source, files.read_bytes(source))
        self._tell(Read(source, fingerprint(content)))  # first, so that a syntax error is watched too
        return _SourceLoader(name, source, content, self.workspace, self._rewrite)

    def _locate(self, name: str) -> ModuleSpec | None:
        base = self.workspace.root.joinpath(*name.split("."))
        for source in base / "__init__.py", base.with_suffix(".py"):
            if source.is_file():
                loader = self.read(name, source)
                # The stubs ask for `load_module`, which 3.15 has dropped.
                return spec_from_file_location(name, source, loader=loader)  # type: ignore[arg-type, unused-ignore]
            self._tell(Read(source, ""))
        if not base.is_dir():
            return None
        spec = ModuleSpec(name, None)
        spec.submodule_search_locations = [str(base)]
        return spec
