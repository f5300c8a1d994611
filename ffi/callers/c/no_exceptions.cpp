// C++20 with -fno-exceptions and -fno-rtti, in one program with wrapper.cpp, which has both.
#include "inlay.hpp"

#include "check.h"

static InlayStatus refusal() {
    const auto error = inlay::take_error();
    return error ? error->status() : INLAY_OK;
}

extern "C" int without_exceptions_a_refusal_waits_to_be_taken() {
    CHECK(!inlay::Board("8/8 w") && refusal() == INLAY_ERROR_SYNTAX && refusal() == INLAY_OK);
    inlay::Game unset("8/8/8/8/8/8/8/8 w");
    CHECK(!unset && refusal() == INLAY_ERROR_ILLEGAL_POSITION);
    CHECK(!unset.play("e4") && inlay::write_pgn(unset).empty() && refusal() == INLAY_ERROR_ARGUMENT);
    CHECK(!inlay::Engine({.profile = 99}) && refusal() != INLAY_OK);

    inlay::Board board;
    inlay::Game game;
    inlay::Engine engine;
    CHECK(!board.play("e5") && refusal() == INLAY_ERROR_ILLEGAL_MOVE && board.fen() == START);
    CHECK(!game.play("e4 e4") && refusal() == INLAY_ERROR_ILLEGAL_MOVE && game.plies() == 0);
    CHECK(!game.play(std::string("e4\0", 3)) && refusal() == INLAY_ERROR_SYNTAX && game.plies() == 0);
    CHECK(!game.play(" \r\n") && refusal() == INLAY_ERROR_SYNTAX);
    CHECK(!game.claim_draw("e5") && refusal() == INLAY_ERROR_ILLEGAL_MOVE);
    CHECK(!engine.play("e4 e4") && refusal() == INLAY_ERROR_ILLEGAL_MOVE && engine.board().fen() == START);
    CHECK(!engine.set_position(START, "e5") && refusal() == INLAY_ERROR_ILLEGAL_MOVE);
    CHECK(engine.set_position(START) && engine.set_position("", "e4") && engine.take_repairs() == 0);
    CHECK(engine.set_position("4k3/8/8/8/8/8/8/R3K3 w KQ - 0 1", "O-O-O") && engine.take_repairs() != 0);
    CHECK(engine.set_level(0) && !engine.set_level(-1) && refusal() == INLAY_ERROR_INVALID_VALUE);
    CHECK(!engine.set_level(5) && refusal() == INLAY_ERROR_INVALID_VALUE);
    CHECK(engine.option("UCI_LimitStrength") == "false");
    CHECK(!inlay::read_pgn("1. e5 *") && refusal() == INLAY_ERROR_ILLEGAL_MOVE);
    CHECK(!engine.search({}, {.progress = [](const InlayResult &) {}}).best_move[0]);
    CHECK(refusal() == INLAY_ERROR_INVALID_VALUE);
    CHECK(game.play("e4") && engine.set_game(game) && refusal() == INLAY_OK);
    return 0;
}

extern "C" int designated_fields_need_no_size() {
    inlay::Engine engine({.table_bytes = 1 << 20});
    CHECK(engine.option("Hash") == "1" && engine.search({.depth = 5}).depth == 5);
    SAME(engine.search({.depth = 2}, {.root_moves = "Nh3"}).best_move, "g1h3");
    inlay::Bot bot;
    SAME(engine.decide(bot).best_move, "g1h3");
    CHECK(engine.human_moves(1500).size() == 20 && !engine.next_notice());

    inlay::Control control;
    CHECK(engine.search({.depth = 3}, {.control = &control}).finished);
    control.stop();
    CHECK(!engine.search({.depth = 3}, {.control = &control}).finished && refusal() == INLAY_ERROR_INVALID_VALUE);
    control.reset();
    CHECK(engine.search({.depth = 3}, {.control = &control}).depth == 3 && refusal() == INLAY_OK);
    return 0;
}
