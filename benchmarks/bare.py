"""Day 4 with no framework and no imports: the yardstick for start-up. Usage: python bare.py INPUT"""

import sys

with open(sys.argv[1], encoding="utf-8") as file:  # noqa: PTH123
    order, *cards = file.read().split("\n\n")
calls = order.split(",")
when = dict(zip(calls, range(len(calls)), strict=True))
finishes: list[tuple[int, int, int]] = []
for card in cards:
    rows = [[when[cell] for cell in row.split()] for row in card.splitlines()]
    end = min(map(max, [*rows, *zip(*rows, strict=True)]))
    left = sum(int(calls[turn]) for row in rows for turn in row if turn > end)
    finishes.append((end, len(finishes), left * int(calls[end])))
print(min(finishes)[2], max(finishes)[2])
