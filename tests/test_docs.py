"""The manual's snippets and links."""

import re

import pytest

from aoc.workspace.schema import parse
from tests.support.user import REPOSITORY
from tests.walks.test_walk import EXAMPLE

PAGES = {path: path.read_text(encoding="utf-8") for path in [REPOSITORY / "README.md", *REPOSITORY.glob("docs/*.md")]}


def snippets(name, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", PAGES[REPOSITORY / name])


@pytest.mark.parametrize(
    "code", snippets("docs/days.md", "python") + snippets("docs/scripts.md", "python"), ids=lambda _: "snippet"
)
def test_python_snippets_run(user, code):
    done = user.execute(user.python, "-c", code)
    assert (done.code, done.err) == (0, "")


def test_the_readmes_day_solves_its_example(user):
    user.write("days/y2021/day05.py", *snippets("README.md", "python"))
    assert user("run --part 1 --input - --json", stdin=EXAMPLE.encode()).rows("answer") == ["5"]


def test_yaml_snippets_read_as_described():
    config, examples, answers = snippets("docs/formats.md", "yaml")
    assert parse(config, "config", "") == {"year": 2021, "submit": "auto", "timeout": 60}
    assert parse(examples, "examples", "")[0][0]["text"] == "    [D]\n[N] [C]"
    assert parse(*snippets("docs/scripts.md", "yaml"), "config", "")["script_input"] == ("day{day}.in",)
    assert parse(answers, "answers", "") == {1: "4512", 2: "1924"}


def test_links_lead_somewhere():
    prose = {page: re.sub(r"(?s)```.*?```", "", text) for page, text in PAGES.items()}
    links = [page.parent / link for page, text in prose.items() for link in re.findall(r"\]\(([^)#]+)", text)]
    assert links
    assert [link for link in links if not link.exists()] == []
