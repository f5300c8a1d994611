#include "check.h"

#define SCHOLAR "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7"
enum { PLIES = 7 };

static int lay_out(InlayReviewEntry *game) {
    InlayBoard board;
    size_t count;
    OK(inlay_board_set(&board, NULL, INLAY_STANDARD, NULL, NULL));
    OK(inlay_review_lay_out(&board, SCHOLAR, game, PLIES, &count, NULL));
    CHECK(count == PLIES);
    return 0;
}

int a_review_names_the_fault_and_makes_a_puzzle(void) {
    InlayEngine *engine;
    InlayReviewEntry game[PLIES];
    InlayLimits limits = {.size = sizeof limits, .depth = 2};
    InlayMoveReview verdict = {.size = sizeof verdict};
    InlayPlayerReview black = {.size = sizeof black};
    InlayPuzzle puzzle = {.size = sizeof puzzle};
    InlayBoard board;
    char text[INLAY_FEN_CAPACITY];
    OK(lay_out(game));
    OK(inlay_engine_new(NULL, &engine, NULL));
    OK(inlay_engine_set_option(engine, "Hash", "1", NULL));
    OK(inlay_engine_set_option(engine, "MultiPV", "3", NULL));
    OK(inlay_engine_set_position(engine, KIWIPETE, NULL, NULL));
    OK(inlay_review_game(engine, game, PLIES, &limits, NULL, NULL));

    OK(inlay_review_verdict(&game[5], &verdict, NULL));
    CHECK(verdict.judgement == INLAY_JUDGEMENT_BLUNDER && verdict.side == INLAY_BLACK);
    CHECK(verdict.score_kind == INLAY_SCORE_MATE && verdict.score == -1 && verdict.reason_mate == 1);
    SAME(verdict.reason, "Allows mate in 1, Qxf7#");
    SAME(verdict.reason_kind, "allowsMate");
    SAME(verdict.refutation, "h5f7");
    OK(inlay_review_player(game, PLIES, INLAY_BLACK, &black, NULL));
    CHECK(black.moves == 3 && black.blunders == 1 && black.accuracy < 80 * INLAY_REVIEW_POINT);

    CHECK(inlay_review_puzzle(engine, &game[6], NULL, NULL, &puzzle, NULL) == INLAY_END);
    OK(inlay_review_puzzle(engine, &game[5], NULL, NULL, &puzzle, NULL));
    CHECK(puzzle.is_punishment);
    SAME(puzzle.solution, "h5f7");
    SAME(puzzle.themes, "mate mateIn1");

    OK(inlay_engine_get_option(engine, "MultiPV", text, sizeof text, NULL));
    SAME(text, "3");
    OK(inlay_engine_board(engine, &board, NULL));
    OK(inlay_board_fen(&board, 0, text, sizeof text, NULL));
    SAME(text, KIWIPETE);
    return inlay_engine_free(engine, NULL);
}

static int32_t count_down(void *polls) { return --*(int *)polls <= 0; }

int a_stopped_review_goes_on_to_the_same_end(void) {
    InlayEngine *engine;
    InlayReviewEntry whole[PLIES], broken[PLIES];
    InlayLimits limits = {.size = sizeof limits, .depth = 4};
    InlayMoveReview one = {.size = sizeof one}, other = {.size = sizeof other};
    int polls = 10;
    InlayHost host = {.size = sizeof host, .context = &polls, .poll = count_down};
    OK(lay_out(whole) | lay_out(broken));
    OK(inlay_engine_new(NULL, &engine, NULL));
    OK(inlay_review_game(engine, whole, PLIES, &limits, NULL, NULL));

    OK(inlay_review_move(engine, &broken[5], &limits, NULL, NULL));
    CHECK(inlay_review_game(engine, broken, PLIES, &limits, &host, NULL) == INLAY_STOPPED);
    OK(inlay_review_game(engine, broken, PLIES, &limits, NULL, NULL));
    for (int ply = 0; ply < PLIES; ply++) {
        OK(inlay_review_verdict(&whole[ply], &one, NULL));
        OK(inlay_review_verdict(&broken[ply], &other, NULL));
        CHECK(memcmp(&one, &other, sizeof one) == 0);
    }
    return inlay_engine_free(engine, NULL);
}

int misuse_of_a_review_is_an_error(void) {
    InlayEngine *engine;
    InlayReviewEntry game[PLIES];
    InlayLimits endless = {.size = sizeof endless, .flags = INLAY_LIMIT_INFINITE};
    InlayMoveReview verdict = {.size = sizeof verdict};
    InlayPlayerReview player = {.size = sizeof player};
    InlayBoard board;
    InlayError error;
    size_t count;
    OK(inlay_engine_new(NULL, &engine, NULL));
    OK(inlay_board_set(&board, NULL, INLAY_STANDARD, NULL, NULL));
    OK(inlay_review_lay_out(&board, SCHOLAR, NULL, 0, &count, NULL));
    CHECK(count == PLIES);
    CHECK(inlay_review_lay_out(&board, SCHOLAR, game, 2, &count, NULL) == INLAY_ERROR_SHORT_BUFFER);
    CHECK(inlay_review_lay_out(&board, "e2e4 e2e4", game, 2, &count, &error) == INLAY_ERROR_ILLEGAL_MOVE);
    CHECK(error.offset == 5);

    OK(lay_out(game));
    CHECK(inlay_review_verdict(game, &verdict, NULL) == INLAY_ERROR_INVALID_VALUE);
    CHECK(inlay_review_player(game, 0, 2, &player, NULL) == INLAY_ERROR_INVALID_VALUE);
    CHECK(inlay_review_game(engine, game, PLIES, &endless, NULL, NULL) == INLAY_ERROR_INVALID_VALUE);
    memset(&game[3], 0, sizeof *game);
    CHECK(inlay_review_game(engine, game, PLIES, NULL, NULL, NULL) == INLAY_ERROR_ARGUMENT);
    return inlay_engine_free(engine, NULL);
}

int themes_are_named(void) {
    InlayBoard board;
    char themes[INLAY_THEMES_CAPACITY];
    OK(inlay_board_set(&board, MATE_IN_ONE, INLAY_STANDARD, NULL, NULL));
    OK(inlay_board_themes(&board, "a1a8", 0, themes, sizeof themes, NULL));
    SAME(themes, "mate backRankMate mateIn1");
    OK(inlay_board_themes(&board, "a1a8", INLAY_THEMES_OF_REPLY, themes, sizeof themes, NULL));
    SAME(themes, "");
    CHECK(inlay_board_themes(&board, "a1a8", 0, themes, 5, NULL) == INLAY_ERROR_SHORT_BUFFER);
    CHECK(inlay_board_themes(&board, "a1b2", 0, themes, sizeof themes, NULL) == INLAY_ERROR_ILLEGAL_MOVE);
    return 0;
}
