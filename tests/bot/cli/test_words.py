import pytest

from bot.cli import common
from bot.store.answers import save_answers
from stats.wordle.wordlists import answer_pool

ANSWERS = dict(enumerate(answer_pool()[::58]))
PNG = b"\x89PNG"


def score_of(word):
    return 4 if len(set(word)) == 5 else 5


@pytest.fixture
def small_pool(monkeypatch):
    pool = answer_pool()[::20]
    monkeypatch.setattr("bot.reports.words.solve.parse_pool", lambda size: pool)
    monkeypatch.setattr("stats.wordle.difficulty.study.answer_pool", lambda: pool)
    return pool


def test_openers_are_compared_in_the_order_given(birdie):
    found = birdie("opener", "ADIEU", "raise", "--pool", 2309, "--json").json
    adieu, best = found["words"]
    assert (adieu["candidates"], adieu["greens"], adieu["yellows"]) == (2309, 745, 2686)
    assert (adieu["expected_greens"], adieu["patterns"], adieu["worst_left"]) == (
        745 / 2309,
        80,
        284,
    )
    assert best["place"] < adieu["place"]
    assert found["together"]["letters_covered"] == 7


def test_the_best_next_guess(birdie):
    after = ["opener", "--after", "slate:🟩⬛⬛🟨⬛", "--by", "worst_left", "--top", 3, "--json"]
    free, hard = birdie(*after).json["words"], birdie(*after, "--hard").json["words"]
    assert len(free) == 3
    assert free[0]["candidates"] == 39
    assert free[0]["worst_left"] <= 5 < hard[0]["worst_left"]
    assert all(row["word"][0] == "s" and "t" in row["word"] for row in hard)


def test_clues_add_up_and_may_point_outside_the_pool(birdie):
    printed = birdie("opener", "--after", "salet:bybbb", "--after", "guans:ggggb").out
    assert "GUANO" in printed
    assert "Nothing in the pool fits" in printed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("opener zzzzz", "not a five-letter word"),
        ("opener --pool 7", "2315"),
        ("opener --after slate", "slate:GBBYB"),
        ("opener --after slate:GGGGY", "No word fits"),
        ("opener chunk --after slate:GBBYB --hard", "Hard mode bars CHUNK"),
        ("opener crane --set 2", "leave out words"),
        ("opener --set 2 --by greens", "rank by patterns"),
        ("second slate --by vowels", "rank by patterns"),
        ("review slate chunk --answer scout", "finished games"),
        ("review scout slate scout", "goes on after"),
        ("review slate chunk scout --hard", "Hard mode bars CHUNK"),
        ("review slate --answer zzzzz", "not a five-letter word"),
        ("review" + " slate" * 8, "up to six"),
        ("rare", "birdie answers"),
        ("solve --opener abc", "not a five-letter word"),
        ("word crane --group nobody", "no results"),
        ("study", "birdie answers"),
        ("study --outcome file", "--scores FILE"),
        ("study --scores a.csv --group Club", "one outcome"),
        ("study --scores absent.csv", "absent.csv"),
    ],
)
def test_mistakes_get_one_plain_line(birdie, arguments, message):
    status, out, err = birdie(*arguments.split())
    assert (status, out) == (1, "")
    assert message in err


def test_with_one_word_left_only_that_word_is_ranked(birdie):
    found = birdie("opener", "--after", "belly:YBBBY", "--by", "yellows", "--json").json
    assert [row["word"] for row in found["words"]] == ["abyss"]


def test_among_equals_candidates_come_first_and_then_known_words(birdie):
    found = birdie("opener", "--after", "shard:GGGGB", "--after", "blend:BBBBB", "--json").json
    words = [row["word"] for row in found["words"]]
    assert words[:2] == found["candidates"] == ["shark", "sharp"]
    assert set(words) <= set(answer_pool())


def test_a_review(birdie):
    found = birdie("review", "SLATE", "chunk", "scout", "--answer", "Scout", "--json").json
    first = found["rows"][0]
    assert (first["word"], first["colours"], first["words_left"]) == ("slate", "GBBYB", 39)
    assert {"best", "skill", "luck"} <= first.keys()
    lost = birdie("review", *["slate"] * 6, "--answer", "guano").out
    assert lost.startswith("GUANO got away")


def test_the_table_of_second_guesses(birdie):
    found = birdie("second", "RAISE", "--pool", 2315, "--guesses", "pool", "--json").json
    assert (found["answers_within_three"], round(found["within_three"], 3)) == (1291, 0.558)
    assert sum(row["candidates"] for row in found["rows"]) == 2315
    assert {"colours", "word", "patterns", "expected_left", "worst_left"} <= found["rows"][0].keys()


def test_a_searched_set_is_scored_as_a_typed_one(birdie):
    found = birdie("opener", "--set", 2, "--by", "patterns", "--json").json
    assert found == birdie("opener", "soare", "clint", "--by", "patterns", "--json").json


def test_rare_words_in_a_range(birdie, database):
    save_answers(database, ANSWERS | {40: ANSWERS[0], 41: "guano"}, common.now())
    found = birdie("rare", "--from", 10, "--to", "2021-08", "--json").json
    assert (found["first"], found["last"], found["answers"], found["left_out"]) == (10, 41, 30, 2)


def test_letters_as_a_table_and_a_heat_map(birdie, tmp_path):
    assert "39.3%" in birdie("letters", "--chart", "letters.png").out
    assert (tmp_path / "letters.png").read_bytes().startswith(PNG)
    assert birdie("letters", "--pool", 2309, "--json").json["letters"][1]["words"] == 906


def test_solve_searches_from_the_opener_given(birdie, small_pool):
    found = birdie("solve", "guano", "--opener", "CRANE", "--hard", "--json").json
    turns = [len(found["strategy"][word]) for word in small_pool]
    assert (found["total_guesses"], found["worst"]) == (sum(turns), max(turns))
    assert found["total_guesses"] <= found["greedy"]["total_guesses"]
    assert found["routes"]["guano"][0] == {"guess": "crane", "colours": "BBGGB"}
    assert "🟩🟩🟩🟩🟩 GUANO" in birdie("solve", "guano").out


def test_many_words_with_or_without_a_group(birdie, add_group):
    duck, phrase, crane = birdie("word", "DUCK", "ice cream", "crane", "--json").json["words"]
    assert (duck["spelling_score"], duck["spelling_band"]) == (12.5, "hard")
    assert (phrase["word"], phrase["expected_guesses"]) == ("ice cream", None)
    assert 3 < crane["expected_guesses"] < 4.5
    add_group({"Ann": {5: 3}})
    assert "1 player averaged 3.0" in birdie("word", 5).out


def test_the_study_of_the_solver_is_seeded(birdie, database, small_pool):
    save_answers(database, ANSWERS, common.now())
    first, again, other = (
        birdie("study", "--through", 34, "--seed", seed, "--json").json for seed in (1, 1, 2)
    )
    assert first == again
    assert first["model"] != other["model"]
    assert (first["rows"], first["with_familiarity"], first["walls"]) == (35, None, [])


def test_the_study_of_a_group_explains_its_wall(birdie, database, add_group):
    save_answers(database, ANSWERS, common.now())
    wall = next(puzzle for puzzle, word in ANSWERS.items() if score_of(word) == 5)
    scores = {puzzle: score_of(word) for puzzle, word in ANSWERS.items()} | {wall: 7}
    add_group({"Ann": scores, "Bob": scores})
    (found,) = birdie("study", "--outcome", "group", "--json").json["walls"]
    assert (found["puzzle"], found["explained_by"][0]) == (wall, "repeated_letter")


def test_a_group_that_always_scores_the_same_explains_nothing(birdie, database, add_group):
    save_answers(database, ANSWERS, common.now())
    add_group({"Ann": dict.fromkeys(ANSWERS, 4)})
    found = birdie("study", "--group", "Club", "--json", "--chart", "flat.png").json
    assert (found["model"]["r_squared"], found["correlations"]) == (0, {})


def test_the_study_of_files_needs_no_stored_answers(birdie, database, tmp_path):
    days = [f"{p},{w},0,0,0,{5 - score_of(w)},{score_of(w) - 4},0,0\n" for p, w in ANSWERS.items()]
    (tmp_path / "days.csv").write_text("puzzle,word,n1,n2,n3,n4,n5,n6,unsolved\n" + "".join(days))
    ratings = [f"{word},{1 + puzzle % 7}\n" for puzzle, word in ANSWERS.items() if puzzle < 32]
    (tmp_path / "known.csv").write_text("word,familiarity\n" + "".join(ratings))
    study = ["study", "--scores", "days.csv", "--familiarity", "known.csv"]
    printed = birdie(*study, "--chart", "study.png").out
    assert "+25.0%" in printed
    assert "on the 32 rated words" in printed
    assert (tmp_path / "study.png").read_bytes().startswith(PNG)

    save_answers(database, {3: "guano"}, common.now())
    assert "puzzle 3 is not the stored answer" in birdie(*study).err
