#include "inlay.hpp"

#include "check.h"

template <class Action> static InlayStatus refusal_of(Action action) {
    try {
        action();
        return INLAY_OK;
    } catch (const inlay::Error &error) {
        return error.status();
    }
}

extern "C" int the_cpp_board_keeps_its_game() {
    inlay::Board board;
    CHECK(board.legal_moves().size() == 20 && board.perft(3) == 8902 && !board.undo());
    CHECK(board.to_san("e2e4 e7e5 g1f3") == "e4 e5 Nf3");
    for (const char *move : {"f3", "e7e5", "g4", "Qh4"}) board.play(move);
    CHECK(board.outcome() == INLAY_OUTCOME_CHECKMATE && board.info().checkers != 0);
    CHECK(refusal_of([&] { board.play("a3"); }) == INLAY_ERROR_ILLEGAL_MOVE);
    CHECK(refusal_of([] { inlay::Board(std::string(START "\0x", sizeof START + 1)); }) == INLAY_ERROR_SYNTAX);
    while (board.undo()) continue;
    CHECK(board.fen() == START);
    return 0;
}

extern "C" int the_cpp_engine_passes_exceptions_on() {
    inlay::Engine first;
    first.set_option("MultiPV", "2");
    inlay::Engine engine = std::move(first);
    CHECK(engine.option("MultiPV") == "2");
    CHECK(refusal_of([&] { engine.set_option("Nothing"); }) == INLAY_ERROR_UNKNOWN_OPTION);

    inlay::SearchOptions options;
    options.progress = [](const InlayResult &line) { if (line.depth == 3) throw 3; };
    try {
        engine.search(inlay::Limits(), options);
        CHECK(false);
    } catch (int depth) {
        CHECK(depth == 3);
    }

    inlay::Limits limits;
    limits.depth = 4;
    engine.set_position(MATE_IN_ONE);
    const inlay::Result best = engine.search(limits);
    SAME(best.best_move, "a1a8");
    CHECK(engine.lines().size() == 2 && engine.board().fen() == MATE_IN_ONE);
    CHECK(engine.evaluate().centipawns > 0);
    return 0;
}
