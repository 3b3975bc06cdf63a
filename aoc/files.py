"""Reading with a limit and writing atomically, with errors that name the file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from aoc.errors import OUT_OF_MEMORY, UserError
from aoc.text import decode, fingerprint, input_text

LIMIT_MB = 256
_CHUNK = 2**16


def shown(path: Path) -> str:
    """A path for a message: relative to the current folder when it lies inside it."""
    with suppress(ValueError, OSError):
        return str(path.relative_to(Path.cwd()))
    return str(path)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return read_stream(file, path)
    except OSError as error:
        raise UserError(f"Cannot read {shown(path)}: {error.strerror}. Check the path and its rights.") from None


def read_stream(stream: BinaryIO, source: Path | str) -> bytes:
    data = bytearray()
    while chunk := os.read(stream.fileno(), _CHUNK):
        data += chunk
        if len(data) > LIMIT_MB * 2**20:
            name = shown(source) if isinstance(source, Path) else source
            raise UserError(f"{name} is over the limit of {LIMIT_MB} MB. Check that it is the right file.")
    return bytes(data)


def text_of(data: bytes, name: str) -> str:
    try:
        return decode(data)
    except ValueError as error:
        raise UserError(f"{name} {error}. Save it as plain text in UTF-8.") from None


def read_text(path: Path) -> str:
    return text_of(read_bytes(path), shown(path))


def input_of(data: bytes, name: str) -> str:
    try:
        return input_text(data)
    except ValueError as error:
        raise UserError(
            f"{name} {error}. Save the input itself as plain UTF-8 text; "
            "a day's own input is fetched again once its file is deleted."
        ) from None


def read_input(path: Path) -> str:
    try:
        return input_of(read_bytes(path), shown(path))
    except MemoryError:
        raise UserError(f"Cannot read {shown(path)}. {OUT_OF_MEMORY}") from None


def fingerprint_of(path: Path) -> str:
    """Empty for a file that is not there."""
    with suppress(UserError):
        return fingerprint(read_bytes(path))
    return ""


def stamp(path: Path) -> tuple[float, int]:
    """A file's time and size, or zeros."""
    with suppress(OSError):
        return (status := path.stat()).st_mtime, status.st_size
    return 0, 0


def replace(path: Path, data: bytes, *, private: bool = False, durable: bool = True) -> None:
    """Write a whole file or, if killed, leave the old one. A link and the file's mode are kept."""
    _write(path.resolve() if path.is_symlink() else path, data, overwrite=True, private=private, durable=durable)


def create(path: Path, data: bytes) -> bool:
    """Write a file unless there is one, and say whether it was written."""
    return not os.path.lexists(path) and _write(path, data, overwrite=False, private=False, durable=True)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other commands out. The system releases the lock if we are killed."""
    from filelock import FileLock

    try:
        held = FileLock(path).acquire()
    except OSError as error:
        raise UserError(f"Cannot write in {shown(path.parent)}: {error.strerror}. Check its rights.") from None
    with held:
        yield


def _write(path: Path, data: bytes, *, overwrite: bool, private: bool, durable: bool) -> bool:
    # The draft lies beside its target, as a rename is atomic only within one file system.
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    mode = 0o600 if private else 0o666
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if not overwrite:
            return _move_if_free(draft, path)
        if path.exists() and not private:
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
        return True
    except OSError as error:
        raise UserError(f"Cannot write {shown(path)}: {error.strerror}. Check the folder and disk.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _move_if_free(draft: Path, path: Path) -> bool:
    try:
        os.link(draft, path)  # unlike a rename, this fails if the name has just been taken
    except OSError:
        if path.exists():
            return False
        draft.rename(path)  # a file system with no links
    return True
