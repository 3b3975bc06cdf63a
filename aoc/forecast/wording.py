"""A forecast in words."""

_DAY = 86_400
_YEAR = 365.25 * _DAY
_UNITS = {"year": _YEAR, "month": _YEAR / 12, "week": 7 * _DAY, "day": _DAY, "hour": 3600, "minute": 60}
_UNIVERSE = 1.4e10 * _YEAR


def outlook(done: int, length: int, growth: float, seconds: float, *, can_exit: bool) -> str:
    pace = ""
    if growth >= 0.005:
        pace = f", each {growth:.0%} slower" if growth < 0.85 else f", each {1 + growth:.1f}× as slow"
    left = f"{'at most' if can_exit else 'about'} {duration(seconds)} more"
    if seconds > _UNIVERSE:
        left = "longer than the age of the universe" + ", unless it ends early" * can_exit
    return f"step {done + 1:,} of {length:,}{pace}: {left}"


def duration(seconds: float) -> str:
    unit, size = next(((unit, size) for unit, size in _UNITS.items() if seconds >= 1.5 * size), ("second", 1))
    count = max(1, round(float(f"{seconds / size:.2g}")))
    return f"{count:,} {unit}{'s' * (count != 1)}"
