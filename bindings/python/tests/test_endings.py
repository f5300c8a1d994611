import pickle

import pytest

from inlay import STARTING_FEN, Engine, InputError, Score, Tablebases

MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
LONG_WIN = "8/8/8/8/2r5/8/2k5/K6Q w - -"
CURSED_WIN = "1K2B3/B7/8/8/2k5/8/4n3/8 w - - 0 1"


def test_a_search_for_mate_says_how_it_ended(engine):
    found = engine.analyse(MORPHY, mate=2)
    assert (found.mate_outcome, found.score.mate, len(found.pv)) == ("found", 2, 3)
    assert engine.analyse(MORPHY, mate=1).mate_outcome == "refuted"
    assert engine.analyse(mate=9, nodes=5000).mate_outcome == "undecided"
    assert engine.analyse(MORPHY, depth=3).mate_outcome is None


def test_tables_are_probed(data):
    tables = pickle.loads(pickle.dumps(Tablebases(data / "syzygy", data / "syzygy-five")))
    assert (tables.probe_wdl(LONG_WIN), tables.probe_dtz(LONG_WIN)) == (2, 59)
    assert (tables.probe_wdl(CURSED_WIN), tables.probe_dtz(CURSED_WIN)) == (1, 113)
    assert (tables.probe_wdl(STARTING_FEN), tables.probe_dtz(STARTING_FEN)) == (None, None)


def test_a_folder_without_tables_is_refused(tmp_path):
    with pytest.raises(InputError, match="no Syzygy table"):
        Tablebases(tmp_path)


def test_a_tablebase_result_is_a_kind_of_score(data):
    engine = Engine(syzygy_path=f"{data / 'syzygy'};{data / 'syzygy-five'}")
    won = engine.analyse(LONG_WIN, depth=3)
    assert (won.score, won.wdl) == (Score("white", tablebase="win"), (1000, 0, 0))
    for drawn in (CURSED_WIN, f"{LONG_WIN} 42 60"):
        result = engine.analyse(drawn, depth=3)
        assert (result.score.tablebase, result.wdl) == ("draw", (0, 1000, 0))
