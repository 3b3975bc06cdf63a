from random import Random

import pytest

from aoc.features.examples.scraping import blocks, candidates, likely_answers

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
    return [(found.text, found.answer) for found in candidates(articles, len(articles), real)]


def scores(value):
    return f"Its total score is {em(value)}."


ONE = article("For example:", pre(SMALL), f"It scores {em(10)}.")
TWO = article("For example:", pre(SMALL), scores(10), "A larger example:", pre(LARGE), scores(68))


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
    def test_each_answer_goes_with_its_example(self, real):
        assert sure(TWO, real=real) == [(SMALL, "10"), (LARGE, "68")]

    def test_an_earlier_value_in_other_words_is_no_answer(self, real):
        page = article("For example:", pre(SMALL), f"It is {em(2)} wide.", "A larger example:", pre(LARGE), scores(68))
        assert sure(page, real=real) == [(LARGE, "68")]

    def test_a_grid_that_only_explains_does_not_take_the_answer(self, real):
        page = article("For example:", pre(LARGE), "Now for a more complex example:", pre(OTHER), scores(7))
        assert sure(page, real=real) == [(OTHER, "7")]

    def test_an_example_that_cannot_be_read_keeps_its_answer(self, real):
        page = article("For example:", pre(SMALL), "Here is a longer example:", pre("Start:\n#."), scores(7))
        assert sure(page, real=real) == []

    @pytest.mark.parametrize("wrap", [lambda *turns: [items(*turns)], lambda *turns: turns])
    def test_the_turns_of_a_game_are_no_answer(self, real, wrap):
        start = ["For example:", pre(SMALL), *wrap(f"Turn 1 calls {em(4)}.", f"Turn 2 calls {em(9)}.")]
        assert sure(article(*start, "This example ends on <code>31</code>."), real=real) == []
        assert sure(article(*start, "This example ends on <em><code>31</code></em>."), real=real) == [(SMALL, "31")]

    def test_part_2_may_answer_for_several_of_part_1s_inputs(self, real):
        second = article(f"The total score of the first example is {em(24)}, and of the larger example {em(99)}.")
        assert sure(TWO, second, real=real) == [(SMALL, "24"), (LARGE, "99")]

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
        assert sure(ONE, second, real=real) == [(SMALL, "24")]

    def test_part_2_may_have_its_own_input(self, real):
        second = article("For example:", pre(OTHER), f"It scores {em(61)}.")
        assert candidates([ONE, second], 2, real) == [(OTHER, "61")]
        assert candidates([ONE, second], 1, real) == [(SMALL, "10")]

    def test_part_2_may_name_another_example_of_part_1(self, real):
        second = article(f"The first example now scores {em(24)}.")
        assert candidates([TWO, second], 2, real) == [(SMALL, "24")]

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


def test_with_no_answer_there_is_no_example():
    assert candidates([article("For example:", pre(SMALL))], 1, REAL) == []


def test_a_part_2_that_works_no_example_has_none():
    assert sure(ONE, article(f"There are really {em(25)} players.")) == []


FRAGMENTS = ["<p>", "</p>", "<pre>", "</pre>", "<li>", "<code>", "</code>", "<em>", "</em>", "<![", "&#", "?", "\n"]
PIECES = [*FRAGMENTS, "1", " ", "second example:", ONE, TWO]


def test_any_html_gives_only_whole_pairs():
    rng, pairs = Random(1), 0
    for _ in range(200):
        articles = ["".join(rng.choices(PIECES, k=rng.randrange(12))) for _ in range(rng.randint(0, 2))]
        junk = "".join(rng.choices("1, a#\n\r\0\x85²٣\ufeff🎄", k=rng.randrange(9)))
        found = candidates(articles, rng.randint(1, 2), rng.choice([None, REAL, junk, junk]))
        assert all(text and answer for text, answer in found), articles
        pairs += len(found)
    assert pairs > 10


def test_a_list_may_add_to_the_example_in_the_prose():
    more = items(f"<code>4,5,6</code>: total score {em(15)}", f"<code>2,2,2</code>: total score {em(8)}")
    page = article("Suppose you hold <code>1,2,3</code>.", scores(6), more)
    assert sure(page, real="7,8,9,10") == [("1,2,3", "6"), ("4,5,6", "15"), ("2,2,2", "8")]


def test_a_factor_is_not_the_product():
    page = article("For example:", pre(SMALL), f"It has {em(3)} rows.", question="What if you multiply the sides?")
    assert sure(page) == []


def test_a_count_needs_no_emphasis_but_gives_way_to_it():
    first = ["For example:", pre(SMALL), f"It has {em(3)} rings of moss. Some have <code>1</code> rings of moss."]
    more = ["Here is a larger example:", pre(LARGE), "It has <code>8</code> rings of moss."]
    assert sure(article(*first, *more, question="How many rings of moss are there?")) == [(SMALL, "3"), (LARGE, "8")]
