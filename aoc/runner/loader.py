"""Importing a day afresh, with all that it imports from `days/`; or for a script, from the workspace."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import cache_from_source, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

from aoc.errors import DayError
from aoc.puzzle import Puzzle
from aoc.runner import depth
from aoc.runner.messages import Read, Tell
from aoc.runner.program import HOW_TO_BE_A_DAY, Program, class_in, class_program
from aoc.solution import Solution
from aoc.text import fingerprint
from aoc.workspace import files
from aoc.workspace.cache import cached
from aoc.workspace.layout import Workspace

Modules = dict[str, ModuleType]

_IMPORTED_ONCE: dict[Path, Read] = {}  # the user's files outside days/, which stay imported for the next day too


class _SourceLoader(SourceFileLoader):
    """Goes by the source's bytes. A `.pyc` would miss a second edit within a second, of equal length."""

    def __init__(self, name: str, read: Read, content: bytes, workspace: Workspace) -> None:
        super().__init__(name, str(read.path))
        self.read, self.content = read, content
        self._code: CodeType = cached(workspace, read.path, content, self._compile)
        with suppress(OSError):  # the processes that a day spawns would trust one
            Path(cache_from_source(self.path)).unlink()

    def _compile(self, source: bytes) -> CodeType:
        if b"\0" in source:  # Python's own message names neither the file nor the cause
            raise DayError(f"{files.shown(Path(self.path))} holds null bytes, as UTF-16 does. Save it as UTF-8.")
        return self.source_to_code(source, self.path)

    def get_code(self, fullname: str) -> CodeType:
        return self._code


class DayLoader:
    """Finds `days.*` in one workspace. Each file is read once, so a save cannot change a run midway."""

    def __init__(self, workspace: Workspace, puzzle: Puzzle, tell: Tell) -> None:
        self.workspace = workspace
        self.puzzle = puzzle
        self._script = workspace.script_file(puzzle)
        self.import_path = [self._script.parent, workspace.root] if self._script else [workspace.root]
        self._script_program: Program | None = None
        if self._script:
            import_module("aoc.scripts.program")  # before the script's own folder can hide a module that this needs
        self._tell = tell
        self._specs: dict[str, ModuleSpec] = {}

    def load(self) -> Program:
        """The day, from modules that have never run anything. Call it inside a new `World`."""
        if self._script is None:
            return class_program(self.load_class())
        if self._script_program is None:
            from aoc.scripts.program import Script

            if (rival := self.workspace.class_file(self.puzzle)) != self._script:
                self._tell(Read(rival, ""))  # which would take the script's place
            file = self._read("__main__", self._script)
            self._script_program = Script(
                self.workspace, self.puzzle, self._script, file.content, file.get_code("")
            ).program
        return self._script_program

    def load_class(self) -> type[Solution]:
        if not (file := self.workspace.day_file(self.puzzle)).is_file() and not self._specs:
            raise DayError(
                f"{files.shown(file)} is not there. Put it back, or start it with {self.puzzle.command('new')}."
            )
        for read in _IMPORTED_ONCE.values():
            self._tell(read)
        try:
            module = import_module(f"days.y{self.puzzle.year}.day{self.puzzle.day:02}")
        except (OSError, EOFError, LookupError) as error:  # as a script fails that looks for its input
            if file.is_file() and b"class " not in file.read_bytes():
                error.add_note(f"This file defines no Solution subclass. {HOW_TO_BE_A_DAY}")
            raise
        return class_in(module, file)

    @staticmethod
    def has_loaded(module: ModuleType) -> bool:
        return isinstance(getattr(module, "__loader__", None), _SourceLoader)

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.startswith("multiprocessing."):
            depth.keep_forking()
        if name not in self._specs:
            spec = self._locate(name) if name.partition(".")[0] == "days" else self._sibling(name, path)
            if spec is None or (not self._script and Path(spec.origin or "") in _IMPORTED_ONCE):
                return spec
            self._specs[name] = spec
        return self._specs[name]

    def imported(self) -> Modules:
        """The modules that must be fresh for each part, as far as they are imported now."""
        names = list(self._specs)
        if (days := sys.modules.get("days")) and days.__spec__ is not self._specs.get("days"):
            names += [name for name in list(sys.modules) if name.partition(".")[0] == "days"]  # a test's own import
        return {name: sys.modules[name] for name in names if name in sys.modules}

    def swap(self, modules: Modules) -> Modules:
        """Put these in their place, and return the ones taken out."""
        removed = {name: sys.modules.pop(name) for name in self.imported()}
        sys.modules.update(modules)
        return removed

    def _sibling(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        """A file of the user's that is reached by way of `sys.path`, as in `import helper`."""
        spec = None if name.partition(".")[0] in sys.stdlib_module_names else PathFinder.find_spec(name, path)
        if spec is None and path is None and name not in sys.stdlib_module_names:
            for folder in self.import_path:  # a file that is yet to be written
                self._tell(Read(folder / f"{name}.py", files.fingerprint_of(folder / f"{name}.py")))
        folders = spec.submodule_search_locations if spec and self._script and not spec.origin else None
        if any(self.workspace.owns(Path(folder).resolve() / "__init__.py") for folder in folders or ()):
            return spec  # a package with no __init__.py, which would keep its modules as attributes
        if spec is None or not spec.origin or not spec.origin.endswith(".py"):
            return None
        source = Path(spec.origin)
        is_own = self.workspace.owns(source.resolve())
        if (is_own and self._script) or self.workspace.days.resolve() in source.resolve().parents:
            spec.loader = self._read(name, source)
            return spec
        if not is_own:
            return None
        spec.loader = loader = self._read(name, source)
        _IMPORTED_ONCE[source] = loader.read
        return spec

    def _read(self, name: str, source: Path) -> _SourceLoader:
        content = files.read_bytes(source)
        self._tell(read := Read(source, fingerprint(content)))  # first, so that a syntax error is watched too
        return _SourceLoader(name, read, content, self.workspace)

    def _locate(self, name: str) -> ModuleSpec | None:
        base = self.workspace.root.joinpath(*name.split("."))
        for source in base / "__init__.py", base.with_suffix(".py"):
            if source.is_file():
                return spec_from_file_location(name, source, loader=self._read(name, source))
            self._tell(Read(source, ""))
        if not base.is_dir():
            return None
        spec = ModuleSpec(name, None)
        spec.submodule_search_locations = [str(base)]
        return spec
