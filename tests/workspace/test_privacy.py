"""Git never gets an input, an answer or a page, and the examples file never gets an input."""

import shutil

import pytest

from aoc.features.examples.copying import is_most_of
from tests.support.user import PATIENCE

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")

INPUT, EXAMPLES = "inputs/2021/01.txt", "days/y2021/day01.yaml"
TEN_LINES = "\n".join(str(number) for number in range(1000, 1010))


@pytest.fixture(autouse=True)
def puzzle(user, site):
    user.day("def part_1(self): return sum(map(int, self.input))", examples='input: "3\\n4"\npart_1: 7')
    return site.add(2021, 1, "20\n30", 50, 70)


@pytest.fixture
def git(user):
    def git(words):
        done = user.execute("git", "-c", "user.name=A", "-c", "user.email=a@example.org", *words.split())
        assert done.code == 0, done
        return done.out.splitlines()

    git("init")
    git("commit --allow-empty -m first")
    return git


def staged_from_inputs(git):
    git("add -A")
    return [name for name in git("ls-files inputs") if not name.endswith((".gitignore", "README.md"))]


@pytest.mark.parametrize("moves", [["stash -u"], ["clean -fd"], ["add -A", "commit -m all", "checkout before"]])
@pytest.mark.parametrize(
    "own",
    [{}, {".gitignore": "!*.txt\n!*.html\n!*.yaml"}, {"inputs/.gitignore": "!*"}, {"inputs/2021/.gitignore": "*.bak"}],
)
def test_nothing_private_is_staged_whatever_becomes_of_the_ignore_files(user, site, git, own, moves):
    for name, rules in own.items():
        user.write(name, rules)
        git(f"add -f {name}")
    git("commit --allow-empty -m ignores")
    git("branch before")
    user("init")
    user("run 2021 1")
    git("add config.yaml")
    git("commit -m config")
    for move in moves:
        git(move)
    assert (site.posts, user.read(INPUT), staged_from_inputs(git)) == ([(1, "50")], "20\n30\n", [])


def test_a_folder_that_becomes_a_repository_later_is_safe(user, request):
    user("run 1")
    git = request.getfixturevalue("git")
    git("stash -u")
    assert (user.read(INPUT), staged_from_inputs(git)) == ("20\n30\n", [])


def test_all_works_without_git(user, site):
    assert (user("run 1", PATH="").code, site.posts) == (0, [(1, "50")])


def test_no_input_is_fetched_into_a_tracked_path(user, site, git):
    user.write(INPUT, "")
    git(f"add {INPUT}")
    git("commit -m placeholder")
    (user.root / INPUT).unlink()
    done = user("run 1")
    assert (done.code, "git rm --cached" in done.err, (user.root / INPUT).exists()) == (2, True, False)
    git(f"rm --cached {INPUT}")
    user("run 1")
    assert (site.posts, staged_from_inputs(git)) == ([(1, "50")], [])


def test_no_input_is_fetched_where_the_nearest_rule_lets_it_through(user, git):
    user.write("inputs/2021/.gitignore", "!*.txt")
    done = user("run 1")
    assert (done.code, "git check-ignore -v" in done.err, staged_from_inputs(git)) == (2, True, [])


def test_someone_who_commits_their_inputs_goes_on(user, site, git):
    user.write("inputs/2021/.gitignore", "!*.txt")
    user.write(INPUT, "20\n30\n")
    git("add inputs")
    git("commit -m input")
    (user.root / INPUT).unlink()
    site.add(2021, 2, "5", 5, 6)
    assert (user("run 1").code, user("new 2").code, user.read("inputs/2021/02.txt")) == (0, 0, "5\n")
    assert site.posts == [(1, "50")]


def test_the_users_own_files_in_inputs_still_show(user, git):
    user.write("inputs/words.txt", "")
    user("init")
    user("run 2021 1")
    user.write("inputs/more.txt", "")
    user.write("inputs/2021/notes.txt", "")
    assert staged_from_inputs(git) == ["inputs/2021/notes.txt", "inputs/more.txt", "inputs/words.txt"]


@pytest.mark.parametrize("source", [INPUT, "inputs/2021/02.txt", "nine.txt"])
def test_an_input_is_not_taken_as_an_example(user, source):
    user.write(INPUT, TEN_LINES)
    user.write("inputs/2021/02.txt", "another\nday")
    user.write("nine.txt", TEN_LINES.partition("\n")[2])
    before = user.read(EXAMPLES)
    done = user(f"example 1 --part 1 --input {source} --answer 5")
    assert (done.code, "gets published" in done.err, user.read(EXAMPLES)) == (2, True, before)


def test_why_does_not_save_nine_lines_of_ten(user):
    user.day("def part_1(self): return len(self.input)", input=TEN_LINES)
    tripled = "len(self.input) * (3 if len(self.input) >= 9 else 1)"
    user.write("theirs.py", user.read("days/y2021/day01.py").replace("len(self.input)", tripled))
    before = user.read(EXAMPLES)
    done = user("why 1 --against theirs.py --save")
    assert ("(9 lines)" in done.out, "Not saved" in done.out, user.read(EXAMPLES)) == (True, True, before)


def test_a_text_on_the_page_is_taken_though_it_is_the_input(user, puzzle):
    puzzle.prose = ("<pre><code>20\n30\n</code></pre>",)
    user("new 1")
    user("read 1")
    assert user("example 1 --part 1 --block 1 --answer 50").code == 0


@pytest.mark.parametrize(
    ("text", "real", "is_most"),
    [
        ("1000\n1001", TEN_LINES, False),
        ("2\n3\n0", "20\n30", False),
        ("#..#..##.\n.##.#...#", "#..#..##..\n.##.#...#.", True),
        ("11,13,14,15,16,18", "11,12,13,14,15,16,17,18", True),
        ("9 players; last marble is worth 25 points", "405 players; last marble is worth 70953 points", False),
    ],
)
def test_what_is_most_of_an_input(text, real, is_most):
    assert is_most_of(text, real) == is_most


def test_examples_that_are_added_at_once_are_all_there(user):
    texts = [str(number) for number in range(100, 106)]
    for text in texts:
        user.write(f"{text}.txt", text)
    commands = [user.start(f"example 1 --part 1 --input {text}.txt --answer {text}") for text in texts]
    outputs = [command.communicate(timeout=PATIENCE) for command in commands]
    assert [command.returncode for command in commands] == [0] * len(texts), outputs
    assert sorted(user("run 1 --examples --json").rows("expected")) == [*texts, "7"]
