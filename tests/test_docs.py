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
    user.write("days/y2021/day05.py", snippets("README.md", "python")[-1])
    assert user("run --part 1 --input - --json", stdin=EXAMPLE.encode()).rows("answer") == ["5"]


def test_yaml_snippets_read_as_described():
    config, examples, answers = snippets("docs/formats.md", "yaml")
    assert parse(config, "config", "") == {"year": 2021, "submit": "auto", "timeout": 60}
    assert parse(examples, "examples", "")[0][0]["text"] == "    [D]\n[N] [C]"
    assert parse(*snippets("docs/scripts.md", "yaml"), "config", "")["script_input"] == ("day{day}.in",)
    assert parse(answers, "answers", "") == {1: "4512", 2: "1924"}


def prose(page):
    return re.sub(r"(?s)```.*?```", "", PAGES[page])


def anchors(page):
    """The names that GitHub gives to the page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = (page.parent / name).resolve() if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_links_and_their_anchors_lead_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r'(?:\]\(|<img src=")([^)"]+)', prose(page))]
    assert any("#" in link for _, link in links)
    assert [(page.name, link) for page, link in links if not leads_somewhere(page, link)] == []


def test_the_readme_lists_every_page():
    table = PAGES[REPOSITORY / "README.md"].partition("## The manual")[2]
    assert [page.name for page in REPOSITORY.glob("docs/*.md") if f"(docs/{page.name})" not in table] == []
