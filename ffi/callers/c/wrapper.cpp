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

extern "C" int the_cpp_engine_takes_what_the_board_takes() {
    inlay::Engine engine;
    engine.set_position("", "e4 a7a6 e5 d5");
    engine.play("exd6 e.p.\n Nf6 0000");
    const std::string fen = "rnbqkb1r/1pp1pppp/p2P1n2/8/8/8/PPPP1PPP/RNBQKBNR b KQkq - 2 4";
    CHECK(engine.board().fen() == fen);
    try {
        engine.set_position(START, "e4 e5 Ke3");
        CHECK(false);
    } catch (const inlay::Error &error) {
        CHECK(error.status() == INLAY_ERROR_ILLEGAL_MOVE && error.input() == 1 && error.offset() == 6);
    }
    CHECK(refusal_of([&] { engine.play("e6 Ke3"); }) == INLAY_ERROR_ILLEGAL_MOVE);
    CHECK(engine.board().fen() == fen);

    const char *const shuffled = "1r2k3/8/8/8/8/8/8/1R2K3 w Qq - 0 1";
    CHECK(refusal_of([&] { engine.set_position(shuffled, "O-O-O"); }) == INLAY_ERROR_AMBIGUOUS_VARIANT);
    engine.set_option("UCI_Chess960", "true");
    engine.set_position(shuffled, "O-O-O");
    CHECK(engine.board().fen() == "1r2k3/8/8/8/8/8/8/2KR4 b q - 1 1");
    return 0;
}

extern "C" int the_cpp_game_grows_ends_and_is_read_back() {
    inlay::Game game;
    CHECK(!game.undo() && game.result() == "*" && game.moves().empty());
    game.play("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1");
    CHECK(game.claimable_draw() == INLAY_OUTCOME_NONE);
    inlay::Game claimed = game;
    claimed.claim_draw("Ng8");
    CHECK(claimed.outcome() == INLAY_OUTCOME_THREEFOLD_REPETITION && claimed.plies() == 8 && game.plies() == 7);
    CHECK(refusal_of([&] { game.play("e5 Ke2"); }) == INLAY_ERROR_ILLEGAL_MOVE && game.plies() == 7);
    CHECK(!game.undo(8) && game.undo(6) && game.moves(INLAY_MOVES_SAN) == "Nf3" && game.moves() == "g1f3");
    CHECK(game.move(0)->piece == 'N' && !game.move(1) && game.board_after(0)->fen() == START && !game.board_after(2));

    game.resign(INLAY_BLACK);
    const std::string pgn = inlay::write_pgn(game, {{"White", "Zoë \"Z\""}});
    const auto read = inlay::read_pgn("1. e4 *\n\n" + pgn, 1);
    CHECK(read->game.outcome() == game.outcome() && read->game.result() == "1-0" && read->notices.empty());
    CHECK(inlay::write_pgn(read->game, read->tags) == pgn && !inlay::read_pgn(pgn, 1) && !inlay::read_pgn({}));
    CHECK(inlay::read_pgn("1. e4 e5")->notices.size() == 1);
    const auto twice = inlay::read_pgn("[ECO \"A00\"]\n[Eco \"B00\"]\n1. e4 *");
    CHECK(twice->notices.size() == 1 && twice->notices[0].find("A00") != std::string::npos);
    CHECK(inlay::write_pgn(twice->game, twice->tags).find("[ECO \"B00\"]") != std::string::npos);
    CHECK(refusal_of([] { inlay::read_pgn("1. e5 *"); }) == INLAY_ERROR_ILLEGAL_MOVE);

    std::string shuffle;
    for (int round = 0; round < 300; ++round) shuffle += "Nf3 Nf6 Ng1 Ng8 ";
    inlay::Game endless;
    endless.play(shuffle);
    CHECK(endless.plies() == 1200 && inlay::read_pgn(inlay::write_pgn(endless))->game.moves() == endless.moves());
    return 0;
}

extern "C" int the_cpp_review_stops_and_goes_on() {
    inlay::Engine engine;
    engine.set_level(600);
    inlay::Limits limits;
    limits.nodes = 500;
    CHECK(inlay::Review(inlay::Game()).run(engine, limits));

    inlay::Game game;
    game.play("f3 e5 g4 Qh4");
    inlay::Review review(game);
    inlay::Control control;
    inlay::ReviewOptions options;
    std::string heard;
    options.control = &control;
    options.progress = [&](std::size_t done, std::size_t) {
        heard += std::to_string(done);
        if (done == 2) control.stop();
    };
    CHECK(!review.run(engine, limits, options) && heard == "12");
    control.reset();
    CHECK(review.run(engine, limits, options) && heard == "1234");
    SAME(review.move(2).reason_kind, "allowsMate");
    CHECK(review.player(INLAY_WHITE).blunders == 1 && review.player(INLAY_BLACK).moves == 2);
    CHECK(review.difficulty(engine, 2, 1200)->rating == 1200 && !review.puzzle(engine, 1));
    CHECK(refusal_of([&] { review.move(4); }) == INLAY_ERROR_INVALID_VALUE);
    return 0;
}
