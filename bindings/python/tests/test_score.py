import pickle
from itertools import pairwise

import pytest

from inlay import InputError, Score


def test_a_score_says_whose_it_is():
    score = Score("black", cp=35)
    assert (str(score), score.white(), score.pov(False)) == (
        "+0.35 for Black",
        Score("white", cp=-35),
        score,
    )
    assert (score.cp, score.mate, score.is_mate) == (35, None, False)
    assert pickle.loads(pickle.dumps(score)) == score


def test_mates_rank_beyond_centipawns():
    values = [{"mate": 0}, {"mate": -1}, {"mate": -9}, {"cp": -9999}, {"cp": 5}, {"mate": 9}]
    scores = [Score("white", **value) for value in [*values, {"mate": 1}]]
    assert all(worse < better for worse, better in pairwise(scores))
    assert sorted(score.black() for score in scores) == [score.black() for score in scores[::-1]]
    assert [score.centipawns(10_000) for score in scores[:3]] == [-10_000, -9999, -9991]
    assert [score.text for score in scores] == ["#-0", "#-1", "#-9", "-99.99", "+0.05", "#9", "#1"]


def test_the_winner_of_a_finished_game_has_the_best_score():
    won = Score("black", mate=0).white()
    assert (won.mate, won.cp, won.centipawns(500)) == (0, None, 500)
    assert eval(repr(won)) == won


def test_scores_of_different_sides_have_no_order():
    with pytest.raises(InputError, match="different sides"):
        max(Score("white", cp=1), Score("black", cp=2))


def test_a_tablebase_result_ranks_between_centipawns_and_mates():
    win, draw = Score("white", tablebase="win"), Score("white", tablebase="draw")
    assert Score("white", cp=999_999) < win < Score("white", mate=999_999)
    assert (win.text, win.black().text, draw.text) == ("TB win", "TB loss", "0.00")
    assert (win.mate, win.cp, win.black().centipawns()) == (None, 25_000, -25_000)
    assert (draw.black().tablebase, Score("white", cp=0).tablebase) == ("draw", None)
    for score in (win, win.black(), draw):
        assert eval(repr(score)).tablebase == pickle.loads(pickle.dumps(score)).tablebase
        assert eval(repr(score)) == score
    with pytest.raises(InputError):
        Score("white", tablebase="won")
