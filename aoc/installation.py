"""How we were installed and started: what the user types to run us, and to add a package beside us.

Every message is written, passed between processes and stored with `python -m aoc`. `as_started` renames it when shown.
"""

import os
import sys
from functools import cache
from pathlib import Path

MODULE = "python -m aoc"
SCRIPT = "aoc-evening"

_script: str | None = None  # its path, if it has started this process


def note_script(path: str) -> None:
    global _script
    _script = path


def as_started(text: str, after: str = "`") -> str:
    """The text with each command in it, which follows `after`, as the user would type it."""
    if _script is None or MODULE not in text:
        return text
    return text.replace(after + MODULE, after + _command(_script))


def how_to_add(package: str) -> str:
    """The command that installs a package where the days run."""
    prefix = Path(sys.prefix)
    if (receipt := prefix / "uv-receipt.toml").is_file():
        import tomllib

        # uv drops each package that is not named again.
        earlier = [each["name"] for each in tomllib.loads(receipt.read_text("utf-8"))["tool"]["requirements"][1:]]
        return f"uv tool install {' '.join(f'--with {name}' for name in [*earlier, package])} {_source()}"
    if _is_uvx():
        return f"uvx --with {package} --from {_source()} {SCRIPT} ..."
    if _is_pipx_run():
        return f"pipx run --with {package} --spec {_source()} {SCRIPT} ..."
    if (prefix / "pipx_metadata.json").is_file():
        return f"pipx inject {prefix.name} {package}"
    if (prefix.parent / "uv.lock").is_file():
        return f"uv add {package}"
    from importlib.util import find_spec

    python = "python" if _is_on_path("python", sys.executable) else _quoted(sys.executable)
    return f"{python} -m pip install {package}" if find_spec("pip") else f"uv pip install --python {python} {package}"


@cache
def _command(script: str) -> str:
    if _is_uvx():
        return f"uvx --from {_source()} {SCRIPT}"
    if _is_pipx_run():
        return f"pipx run --spec {_source()} {SCRIPT}"
    if "UV_RUN_RECURSION_DEPTH" in os.environ:
        return f"uv run {SCRIPT}"
    name = Path(script).name.removesuffix(".exe")
    return name if _is_on_path(name, script) else _quoted(script)


def _is_uvx() -> bool:
    """It keeps its environments in uv's cache."""
    return Path(sys.prefix).resolve().parent.name.startswith("archive-v")


def _is_pipx_run() -> bool:
    """It names an environment by a hash, where `pipx install` takes our name."""
    return Path(sys.prefix, "pipx_metadata.json").is_file() and not Path(sys.prefix).name.startswith(SCRIPT)


def _source() -> str:
    """What we were installed from, as an installer takes it."""
    import json
    from importlib.metadata import distribution

    origin = json.loads(distribution(SCRIPT).read_text("direct_url.json") or "{}")
    if not (git := origin.get("vcs_info")):
        return _quoted(origin.get("url", SCRIPT))
    revision = f"@{git['requested_revision']}" if "requested_revision" in git else ""
    return _quoted(f"{git['vcs']}+{origin['url']}{revision}")


def _is_on_path(name: str, program: str) -> bool:
    from shutil import which

    found = which(name)
    return found is not None and Path(found).parent.resolve() == Path(program).parent.resolve()


def _quoted(word: str) -> str:
    return f'"{word}"' if " " in word else word
