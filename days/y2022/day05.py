"""Supply Stacks: move crates between stacks, and read the top ones.

A crate's stack is given by its column, so the spaces that open a line matter. They all arrive.
"""

from aoc import Solution, ints


class SupplyStacks(Solution):
    def top_crates(self, *, one_at_a_time: bool) -> str:
        (*drawing, labels), moves = self.blocks
        stacks: dict[int, list[str]] = {label: [] for label in ints(labels)}
        for row in reversed(drawing):
            for label, crate in enumerate(row[1::4], start=1):
                if crate != " ":
                    stacks[label].append(crate)
        for count, source, target in map(ints, moves):
            lifted = [stacks[source].pop() for _ in range(count)]
            stacks[target] += lifted if one_at_a_time else reversed(lifted)
        return "".join(stack[-1] for stack in stacks.values() if stack)

    def part_1(self) -> str:
        return self.top_crates(one_at_a_time=True)

    def part_2(self) -> str:
        return self.top_crates(one_at_a_time=False)
