import pytest
from hypothesis import given
from hypothesis import strategies as st

from aoc.features.examples.scraping import Candidate, blocks, candidates, likely_answers

SMALL, LARGE, OTHER = "1,2\n3,4", "5,6\n7,8\n9,10\n11,12", "20,1\n30,2\n4,4"
REAL = "100,200\n300,400\n500,600"


def article(*pieces, question="What is the score?"):
    prose = "".join(piece if piece.startswith(("<pre", "<ul")) else f"<p>{piece}</p>" for piece in pieces)
    return f"<article>{prose}<p><em>{question}</em></p></article>"


def pre(text):
    return f"<pre><code>{text}\n</code></pre>"


def em(value):
    return f"<code><em>{value}</em></code>"


def items(*lines):
    return "<ul>" + "".join(f"<li>{line}</li>" for line in lines) + "</ul>"


def sure(*articles, real=REAL):
    return [(found.text, found.answer) for found in candidates(articles, len(articles), real) if found.sure]


ONE = article("For example:", pre(SMALL), f"It scores {em(10)}.")
TWO = article("For example:", pre(SMALL), f"It scores {em(10)}.", "A larger example:", pre(LARGE), f"That is {em(68)}.")


def test_blocks_keep_every_character():
    assert blocks([pre('  "a" &lt;<em>b</em> \n\nc') + "<pre></pre>", pre("d")]) == ['  "a" <b \n\nc', "", "d"]


@pytest.mark.parametrize(
    "markup",
    [em(42), "<em><code>42</code></em>", "<code>6 * 7 = <em>42</em></code>", em("6 * 7 = 42"), "<em>42</em>"],
)
def test_forms_of_an_answer(markup):
    assert likely_answers(article(f"We get {markup} from <code>6</code> rows.")) == ["42", "6"]


@pytest.mark.parametrize(
    ("prose", "question"),
    [
        (f"It scores {em(10)}. Yours takes {em(75)} turns.", "What is the score after <code>75</code> turns?"),
        (f"It scores {em(10)} in {em(75)} turns.", "What is the score after 75 turns?"),
        (f"It scores {em(10)} at {em('exit')}.", "How many points are there?"),
        (f"It scores {em(10)} in <em>3</em> turns.", "What is the score?"),
    ],
)
def test_a_parameter_or_a_name_is_no_answer(prose, question):
    assert sure(article("For example:", pre(SMALL), prose, question=question)) == [(SMALL, "10")]


def test_an_answer_may_be_text():
    assert sure(article("For example:", pre(SMALL), f"It spells {em('a,b')}.")) == [(SMALL, "a,b")]


@pytest.mark.parametrize("real", [REAL, None])
class TestWithAndWithoutTheInput:
    def test_the_last_answer_goes_with_the_last_example(self, real):
        assert sure(TWO, real=real) == [(LARGE, "68")]

    def test_states_and_diagrams_are_passed_over(self, real):
        page = article(
            "For example:", pre(SMALL), "After a turn:", pre(LARGE), "An example:", pre("#.\n.#"), f"So {em(3)}"
        )
        assert sure(page, real=real) == [(SMALL, "3")]

    def test_a_small_aside_does_not_take_the_answer(self, real):
        page = article("For example:", pre(LARGE), "Consider a pair:", pre(SMALL), f"In all, {em(68)}.")
        assert sure(page, real=real) == [(LARGE, "68")]

    def test_an_answer_may_introduce_its_block(self, real):
        page = article("For example:", pre(SMALL), f"So {em(10)}.", f"This example gives {em(68)}:", pre(LARGE))
        assert sure(page, real=real) == [(LARGE, "68")]

    def test_part_2_inherits_past_a_diagram(self, real):
        second = article("For example:", pre("+--+\n|  |"), f"It now scores {em(24)}.")
        assert candidates([ONE, second], 2, real)[0] == Candidate(SMALL, "24", True, True)

    def test_part_2_may_have_its_own_input(self, real):
        second = article("For example:", pre(OTHER), f"It scores {em(61)}.")
        assert candidates([ONE, second], 2, real)[0] == Candidate(OTHER, "61", True, False)
        assert candidates([ONE, second], 1, real) == [Candidate(SMALL, "10", True, False)]

    def test_part_2_may_name_another_example_of_part_1(self, real):
        second = article(f"The first example now scores {em(24)}.")
        assert candidates([TWO, second], 2, real)[0] == Candidate(SMALL, "24", True, False)

    def test_a_regular_list_gives_every_pair(self, real):
        page = article(items("<code>1,2</code> is <code>3</code> (<code>1</code> up).", f"<code>4,5</code>: {em(9)}"))
        assert sure(page, real=real) == [("1,2", "3"), ("4,5", "9")]


def test_the_real_input_rules_out_an_opening_diagram():
    page = article("For example:", pre("+----+\n|    |\n+----+"), "Take these:", pre(SMALL), f"They score {em(10)}.")
    assert sure(page) == [(SMALL, "10")]


def test_a_map_with_a_path_on_it_is_no_new_input():
    page = article("For example:", pre("#..\n.#.\n..#"), "Here is a route:", pre("###\n.#.\n..#"), f"So {em(2)}.")
    assert sure(page, real="#...\n..#.") == [("#..\n.#.\n..#", "2")]


def test_an_example_unlike_the_real_input_is_the_last_resort():
    assert sure(ONE, real="ab,cd\nef,gh") == [(SMALL, "10")]


def test_a_one_line_input_may_be_in_a_sentence():
    assert sure(article(f"Suppose you hold <code>1,2,3</code>. That is {em(6)}."), real="7,8,9,10") == [("1,2,3", "6")]


def test_an_irregular_list_gives_nothing():
    assert sure(article(items(f"<code>1,2</code> is {em(3)}.", "<code>4,5</code> is not allowed."))) == []


def test_with_no_answer_there_is_only_a_draft():
    assert candidates([article("For example:", pre(SMALL))], 1, REAL) == [Candidate(SMALL, None, False, False)]


def test_a_part_2_that_works_no_example_is_a_draft():
    assert sure(ONE, article(f"There are really {em(25)} players.")) == []


FRAGMENTS = ["<p>", "</p>", "<pre>", "</pre>", "<li>", "<code>", "</code>", "<em>", "</em>", "<![", "&#", "?", "\n"]
SOUP = st.lists(st.sampled_from([*FRAGMENTS, "1", " ", "second example:", ONE, TWO])).map("".join)


@given(st.lists(SOUP, max_size=2), st.integers(1, 2), st.none() | st.text())
def test_any_html_gives_sure_candidates_first_and_with_answers(articles, part, real):
    found = candidates(articles, part, real)
    assert all(candidate.sure and candidate.answer for candidate in found[: sum(each.sure for each in found)])
