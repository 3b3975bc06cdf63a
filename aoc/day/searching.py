"""One lazy search for cheapest paths: breadth first if every move costs 1, else Dijkstra's."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from heapq import heappop, heappush
from typing import Any, Generic, Literal, TypeVar, overload

State = TypeVar("State", bound=Hashable)
Cost = TypeVar("Cost")

_Visit = tuple[Any, Any, Any]  # a state, its cost, and the visit before it: None at a start
_Visits = dict[Any, _Visit]
_Moves = Callable[[Any], Iterable[Any]]


class Search(Generic[State, Cost]):
    """What `search` gives. It goes only as far as each question needs, and remembers what it has found."""

    def __init__(self, moves: _Moves, starts: Iterable[State], weighted: bool) -> None:
        self._visits: _Visits = {start: (start, 0, None) for start in starts}
        self._order = list(self._visits.values())
        self._rest = (_cheapest_first if weighted else _breadth_first)(moves, self._visits, self._order)

    def __iter__(self) -> Iterator[tuple[State, Cost]]:
        """Each state that can be reached, with its cost, the cheapest first. Every loop begins at the starts."""
        order = self._order
        for visit in order:  # which grows as we go
            yield visit[:2]
            if visit is order[-1]:
                try:
                    next(self._rest, None)
                except BaseException:
                    self._rest = iter(_cannot_go_on, None)
                    raise

    def __contains__(self, goal: State) -> bool:
        if goal in self._visits:
            return True
        try:
            return goal in self._rest
        except BaseException:
            self._rest = iter(_cannot_go_on, None)
            raise

    def cost_to(self, goal: State) -> Cost:
        """The least cost from any start."""
        return self._visit(goal)[1]  # type: ignore[no-any-return]

    def path_to(self, goal: State) -> list[State]:
        """The states of one cheapest path, from a start to the goal, both included."""
        path = []
        visit: _Visit | None = self._visit(goal)
        while visit:
            state, _, visit = visit
            path.append(state)
        return path[::-1]

    def _visit(self, goal: State) -> _Visit:
        if goal not in self:
            raise ValueError(f"there is no way to {goal!r}. States reached: {len(self._order):,}")
        return self._visits[goal]


def _cannot_go_on() -> object:
    """A generator that has raised would seem to have ended, and every other state to be out of reach."""
    raise RuntimeError("this search was stopped by an error, and cannot go on. Start another")


@overload
def search(
    moves: Callable[[State], Iterable[State]], /, *starts: State, weighted: Literal[False] = False
) -> Search[State, int]: ...
@overload
def search(
    moves: Callable[[State], Iterable[tuple[State, Cost]]], /, *starts: State, weighted: Literal[True]
) -> Search[State, Cost]: ...
def search(moves: _Moves, /, *starts: Hashable, weighted: bool = False) -> Search[Any, Any]:
    """Search outwards from the starts. `moves(state)` gives the next states or, if weighted, (state, cost) pairs."""
    if not callable(moves):
        raise TypeError("search takes the function first, then the starts: search(grid.neighbours, start)")
    if not starts:
        raise ValueError("search needs at least one start: search(grid.neighbours, start)")
    if any(isinstance(start, list | set | dict | Iterator) for start in starts):
        raise TypeError("a start must be one hashable state, such as a tuple. For several: search(moves, *starts)")
    return Search(moves, starts, weighted)


# Both walks add each visit to `visits` and `order` once its cost is final, and then yield its state.


def _breadth_first(moves: _Moves, visits: _Visits, order: list[_Visit]) -> Iterator[object]:
    for before in order:  # it is the queue too
        cost = before[1] + 1
        for state in moves(before[0]):
            if state not in visits:
                visits[state] = visit = state, cost, before
                order.append(visit)
                yield state


def _cheapest_first(moves: _Moves, visits: _Visits, order: list[_Visit]) -> Iterator[object]:
    best = dict.fromkeys(visits, 0)
    # The serial number breaks ties, so that states are never compared.
    heap: list[tuple[Any, int, Any, Any]] = [(0, serial, start, None) for serial, start in enumerate(visits)]
    serial = len(heap)
    while heap:
        cost, _, state, before = heappop(heap)
        visit = state, cost, before
        if before:
            if visits.setdefault(state, visit) is not visit:
                continue
            order.append(visit)
            yield state
        for following, price in moves(state):
            try:  # which costs nothing until it raises
                total = cost + price
            except TypeError:
                raise TypeError(f"a cost must be a number, and {state!r} to {following!r} costs {price!r}") from None
            known = best.get(following)
            if known is None or total < known:
                if price < 0:
                    raise ValueError(f"a cost cannot be negative, and {state!r} to {following!r} costs {price!r}")
                best[following] = total
                serial += 1
                heappush(heap, (total, serial, following, visit))
