import sys
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.simulation.history import play, simulate

BATCH = 500

parser = ArgumentParser(prog="python -m tests.simulation", description="Play random histories, on every core.")
parser.add_argument("count", type=int)
parser.add_argument("--first-seed", type=int, default=0)
args = parser.parse_args()

seeds = range(args.first_seed, args.first_seed + args.count)
met, violations = Counter(), {}
with ProcessPoolExecutor() as pool:
    for counts, found in pool.map(simulate, (seeds[at : at + BATCH] for at in range(0, len(seeds), BATCH))):
        met += counts
        violations |= found

print(f"{met.pop('ending', 0):>12,}  histories\n{met.pop('posts', 0):>12,}  posts\n")
for what, times in sorted(met.items()):
    print(f"{times:>12,}  {what}")
print(f"\n{sum(map(len, violations.values())):>12,}  violations")
for seed in list(violations)[:20]:
    print(f"seed {seed}: {'; '.join(violations[seed])}")
if violations:
    print(f"\nThe history of seed {min(violations)}:")
    for entry in play(min(violations)).log:
        print(" ", *entry)
sys.exit(bool(violations))
