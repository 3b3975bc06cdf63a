import sys
from argparse import ArgumentParser

from tests.simulation.history import play, simulate

parser = ArgumentParser(prog="python -m tests.simulation", description="Play random histories of submitting.")
parser.add_argument("count", type=int)
parser.add_argument("--first-seed", type=int, default=0)
args = parser.parse_args()

met, violations = simulate(range(args.first_seed, args.first_seed + args.count))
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
