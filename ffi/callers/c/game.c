#include <stdlib.h>

#include "check.h"

#define SHUFFLE "g1f3 g8f6 f3g1 f6g8 "

int a_game_fills_its_block_and_moves_to_another(void) {
    size_t bytes = inlay_game_size(4);
    InlayGame *game = calloc(1, bytes);
    InlayGameInfo info = {.size = sizeof info};
    InlayGameMove move = {.size = sizeof move};
    InlayBoard board;
    InlayError error;
    char text[INLAY_FEN_CAPACITY];

    CHECK(inlay_game_play(game, "e2e4", NULL) == INLAY_ERROR_ARGUMENT);
    CHECK(inlay_game_init(game, inlay_game_size(0) - 1, NULL, NULL) == INLAY_ERROR_MEMORY);
    OK(inlay_game_init(game, bytes, NULL, NULL));
    OK(inlay_game_play_san(game, "e4", NULL));
    CHECK(inlay_game_play(game, "d7d5 e4d6", &error) == INLAY_ERROR_ILLEGAL_MOVE && error.offset == 5);
    CHECK(inlay_game_play(game, "d7d5 e4d5 0000 g1f3", NULL) == INLAY_ERROR_MEMORY);
    OK(inlay_game_info(game, &info, NULL));
    CHECK(info.plies == 1 && info.capacity == 4 && info.winner == INLAY_NOBODY);
    SAME(info.result, "*");

    game = realloc(game, inlay_game_size(100));
    OK(inlay_game_resize(game, inlay_game_size(100), NULL));
    OK(inlay_game_play(game, "d7d5 e4d5 0000 g1f3", NULL));
    CHECK(inlay_game_resize(game, bytes, NULL) == INLAY_ERROR_MEMORY);
    OK(inlay_game_moves(game, 0, text, sizeof text, NULL));
    SAME(text, "e2e4 d7d5 e4d5 0000 g1f3");
    OK(inlay_game_moves(game, INLAY_MOVES_SAN, text, sizeof text, NULL));
    SAME(text, "e4 d5 exd5 -- Nf3");
    OK(inlay_game_move(game, 2, &move, NULL));
    CHECK(move.side == INLAY_WHITE && move.number == 2 && move.piece == 'P' && move.captured == 'p');
    SAME(move.san, "exd5");
    CHECK(inlay_game_move(game, 5, &move, NULL) == INLAY_END);
    OK(inlay_game_board(game, 5, &board, NULL));
    CHECK(inlay_game_board(game, 6, &board, NULL) == INLAY_END);

    CHECK(inlay_game_undo(game, 6, NULL) == INLAY_ERROR_ILLEGAL_MOVE);
    OK(inlay_game_undo(game, 5, NULL));
    OK(inlay_game_board(game, INLAY_GAME_NOW, &board, NULL));
    OK(inlay_board_fen(&board, 0, text, sizeof text, NULL));
    SAME(text, START);
    free(game);
    return 0;
}

int a_game_ends_by_claim_word_or_flag(void) {
    uint64_t memory[64];
    InlayGame *game = (InlayGame *)memory;
    InlayGameInfo info = {.size = sizeof info};
    InlayBoard board;
    uint32_t found;

    OK(inlay_game_init(game, sizeof memory, NULL, NULL));
    OK(inlay_game_play(game, SHUFFLE "g1f3 g8f6 f3g1", NULL));
    CHECK(inlay_game_claim_draw(game, NULL, NULL) == INLAY_ERROR_INVALID_VALUE);
    OK(inlay_game_claimable_draw(game, "f6g8", &found, NULL));
    CHECK(found == INLAY_OUTCOME_THREEFOLD_REPETITION);
    OK(inlay_game_claim_draw(game, "f6g8", NULL));
    CHECK(inlay_game_play(game, "e2e4", NULL) == INLAY_ERROR_ILLEGAL_MOVE);
    OK(inlay_game_info(game, &info, NULL));
    CHECK(info.outcome == found && info.plies == 8);
    OK(inlay_game_undo(game, 0, NULL));
    OK(inlay_game_info(game, &info, NULL));
    CHECK(info.outcome == INLAY_OUTCOME_NONE && info.claimable == found);

    CHECK(inlay_game_end(game, INLAY_OUTCOME_CHECKMATE, INLAY_WHITE, NULL) == INLAY_ERROR_INVALID_VALUE);
    CHECK(inlay_game_end(game, INLAY_OUTCOME_TIMEOUT, INLAY_NOBODY, NULL) == INLAY_ERROR_INVALID_VALUE);
    OK(inlay_game_end(game, INLAY_OUTCOME_RESIGNATION, INLAY_WHITE, NULL));
    CHECK(inlay_game_end(game, INLAY_OUTCOME_AGREEMENT, INLAY_NOBODY, NULL) == INLAY_ERROR_ILLEGAL_MOVE);
    OK(inlay_game_info(game, &info, NULL));
    CHECK(info.outcome == INLAY_OUTCOME_RESIGNATION && info.winner == INLAY_BLACK);
    SAME(info.result, "0-1");

    OK(inlay_board_set(&board, "7k/7q/8/8/8/8/8/KN6 w", INLAY_STANDARD, NULL, NULL));
    OK(inlay_board_has_mating_material(&board, INLAY_WHITE, &found, NULL));
    CHECK(!found);
    OK(inlay_game_init(game, sizeof memory, &board, NULL));
    OK(inlay_game_end(game, INLAY_OUTCOME_TIMEOUT, INLAY_BLACK, NULL));
    OK(inlay_game_info(game, &info, NULL));
    SAME(info.result, "1/2-1/2");
    return 0;
}

static void keep_white(void *name, const InlayPgnEvent *event) {
    if (event->kind == INLAY_PGN_TAG && !strcmp(event->name, "White")) strcpy(name, event->text);
}

int a_game_is_read_from_pgn_and_written(void) {
    static const char GAMES[] = "1. e5 *\n\n[White \"R\xe9ti\"]\n1. e4 (1. d4) e5 1-0";
    static char reading[1 << 16], writing[1 << 16];
    uint64_t memory[64];
    InlayGame *game = (InlayGame *)memory;
    InlayPgnReader *reader;
    InlayPgnWriter *writer;
    InlayError error;
    char name[16] = "", pgn[1024];
    const char *tags[] = {"White", name, "ECO", "C20"};

    OK(inlay_pgn_reader_init(aligned(reading), inlay_pgn_reader_size(), &reader, NULL));
    OK(inlay_pgn_writer_init(aligned(writing), inlay_pgn_writer_size(), &writer, NULL));
    OK(inlay_game_init(game, sizeof memory, NULL, NULL));
    OK(inlay_game_read_pgn(game, reader, GAMES, strlen(GAMES), 1, keep_white, name, NULL));
    CHECK(inlay_game_read_pgn(game, reader, GAMES, strlen(GAMES), 2, NULL, NULL, NULL) == INLAY_END);
    CHECK(inlay_game_read_pgn(game, reader, GAMES, strlen(GAMES), 0, NULL, NULL, &error) ==
          INLAY_ERROR_ILLEGAL_MOVE);
    CHECK(error.offset == 3);
    CHECK(inlay_game_write_pgn(game, writer, tags, 2, pgn, 100, NULL) == INLAY_ERROR_SHORT_BUFFER);
    OK(inlay_game_write_pgn(game, writer, tags, 2, pgn, sizeof pgn, NULL));
    CHECK(strstr(pgn, "[White \"R\xc3\xa9ti\"]\n[Black \"?\"]\n[Result \"1-0\"]\n[ECO \"C20\"]\n"));
    CHECK(strstr(pgn, "\n\n1. e4 e5 1-0\n"));
    return 0;
}

int a_bot_resigns_at_its_second_lost_turn(void) {
    uint64_t memory[64];
    InlayGame *game = (InlayGame *)memory;
    InlayLimits limits = {.size = sizeof limits, .depth = 8};
    InlayResult result = {.size = sizeof result};
    InlayDecision decision = {.size = sizeof decision};
    InlayBot bot = {{0}};
    InlayEngine *engine;
    InlayBoard board;

    OK(inlay_engine_new(NULL, &engine, NULL));
    CHECK(inlay_engine_decide(engine, &bot, &decision, NULL) == INLAY_ERROR_INVALID_VALUE);
    OK(inlay_board_set(&board, "7k/8/8/8/8/8/R7/1R2K3 b", INLAY_STANDARD, NULL, NULL));
    OK(inlay_game_init(game, sizeof memory, &board, NULL));
    OK(inlay_engine_set_board(engine, &board, NULL));
    for (uint32_t turn = 0; turn < 2; turn++) {
        OK(inlay_search(engine, &limits, NULL, &result, NULL));
        OK(inlay_engine_decide(engine, &bot, &decision, NULL));
        CHECK(decision.resigns == turn && decision.accepts_draw && !decision.claims_draw);
        CHECK(decision.score_kind == INLAY_SCORE_MATE && decision.score == result.score);
        SAME(decision.best_move, result.best_move);
        OK(inlay_game_play(game, decision.best_move, NULL));
        OK(inlay_game_play(game, decision.ponder_move, NULL));
        OK(inlay_engine_set_game(engine, game, NULL));
    }
    OK(inlay_engine_free(engine, NULL));
    return 0;
}
