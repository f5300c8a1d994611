#include "check.h"

int the_header_and_the_library_are_one_release(void) {
    char version[32];
    int number = INLAY_VERSION_NUMBER;
    sprintf(version, "%d.%d.%d", number / 10000, number / 100 % 100, number % 100);
    SAME(inlay_version(), version);
    return 0;
}

int fens_are_repaired_or_refused(void) {
    InlayBoard board;
    InlayBoardInfo info = {.size = sizeof info};
    InlayError error;
    uint32_t repairs;
    char fen[INLAY_FEN_CAPACITY];

    OK(inlay_board_set(&board, "4k3/8/8/8/8/8/8/4K2R w KQ", INLAY_STANDARD, &repairs, NULL));
    CHECK(repairs == (INLAY_REPAIR_CASTLING | INLAY_REPAIR_MISSING_FIELDS));
    CHECK(inlay_board_set(&board, "4k3/8/8/8/8/8/8/4K2X w", INLAY_STANDARD, NULL, &error) ==
          INLAY_ERROR_SYNTAX);
    CHECK(error.status == INLAY_ERROR_SYNTAX && error.offset == 19);
    CHECK(inlay_board_set(&board, "8/8/8/8/8/8/8/7K w", INLAY_STANDARD, NULL, &error) ==
          INLAY_ERROR_ILLEGAL_POSITION);
    SAME(error.message, "Black has no king");
    OK(inlay_board_fen(&board, INLAY_FEN_SHREDDER, fen, sizeof fen, NULL));
    SAME(fen, "4k3/8/8/8/8/8/8/4K2R w H - 0 1");
    OK(inlay_board_info(&board, &info, NULL));
    CHECK(info.squares[7] == 'R' && info.squares[0] == '.' && info.castling_rooks == 1 << 7);

    OK(inlay_board_set_chess960(&board, 0, NULL));
    OK(inlay_board_fen(&board, 0, fen, sizeof fen, NULL));
    SAME(fen, "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1");
    CHECK(inlay_board_set_chess960(&board, 960, NULL) == INLAY_ERROR_INVALID_VALUE);
    return 0;
}

int misuse_of_a_board_is_an_error(void) {
    InlayBoard board, other;
    InlayUndo undo;
    uint64_t leaves;
    char fen[sizeof START];

    for (int filling = 0; filling < 256; filling++) {
        memset(&other, filling, sizeof other);
        CHECK(inlay_board_perft(&other, 1, &leaves, NULL) == INLAY_ERROR_ARGUMENT);
    }
    OK(inlay_board_set(&board, NULL, INLAY_STANDARD, NULL, NULL));
    memcpy(&other, &board, sizeof board / 2);
    CHECK(inlay_board_perft(&other, 1, &leaves, NULL) == INLAY_ERROR_ARGUMENT);
    CHECK(inlay_board_perft(NULL, 1, &leaves, NULL) == INLAY_ERROR_ARGUMENT);
    CHECK(inlay_board_perft(&board, 1, NULL, NULL) == INLAY_ERROR_ARGUMENT);
    CHECK(inlay_board_perft(&board, 1000, &leaves, NULL) == INLAY_ERROR_INVALID_VALUE);
    CHECK(inlay_board_play(&board, NULL, NULL, NULL) == INLAY_ERROR_ARGUMENT);
    memset(&undo, 0, sizeof undo);
    CHECK(inlay_board_undo(&board, &undo, NULL) == INLAY_ERROR_ARGUMENT);

    CHECK(inlay_board_fen(&board, 0, fen, 0, NULL) == INLAY_ERROR_SHORT_BUFFER);
    CHECK(inlay_board_fen(&board, 0, fen, sizeof fen - 1, NULL) == INLAY_ERROR_SHORT_BUFFER);
    SAME(fen, "");
    OK(inlay_board_fen(&board, 0, fen, sizeof fen, NULL));
    SAME(fen, START);
    return 0;
}

int moves_are_played_and_taken_back(void) {
    static const char *const shuffle[] = {"g1f3", "g8f6", "f3g1", "f6g8"};
    InlayBoard board;
    InlayUndo history[8];
    uint32_t outcome;
    char text[INLAY_MOVE_LIST_CAPACITY];

    OK(inlay_board_set(&board, NULL, INLAY_STANDARD, NULL, NULL));
    OK(inlay_board_legal_moves(&board, text, sizeof text, NULL));
    CHECK(strlen(text) == 20 * 5 - 1 && strstr(text, "g1f3"));
    CHECK(inlay_board_play(&board, "e2e5", NULL, NULL) == INLAY_ERROR_ILLEGAL_MOVE);
    for (size_t ply = 0; ply < 8; ply++) {
        OK(inlay_board_outcome(&board, history, ply, &outcome, NULL));
        CHECK(outcome == INLAY_OUTCOME_NONE);
        OK(inlay_board_play(&board, shuffle[ply % 4], &history[ply], NULL));
    }
    OK(inlay_board_outcome(&board, history, 8, &outcome, NULL));
    CHECK(outcome == INLAY_OUTCOME_THREEFOLD_REPETITION);
    CHECK(inlay_board_undo(&board, &history[0], NULL) == INLAY_ERROR_ILLEGAL_MOVE);
    for (int ply = 7; ply >= 0; ply--) OK(inlay_board_undo(&board, &history[ply], NULL));
    OK(inlay_board_fen(&board, 0, text, sizeof text, NULL));
    SAME(text, START);

    OK(inlay_board_to_san(&board, "f2f3 e7e5 g2g4  d8h4", text, sizeof text, NULL));
    SAME(text, "f3 e5 g4 Qh4#");
    OK(inlay_board_set(&board, KIWIPETE, INLAY_STANDARD, NULL, NULL));
    OK(inlay_board_from_san(&board, "0-0", text, sizeof text, NULL));
    SAME(text, "e1g1");
    OK(inlay_board_set(&board, KIWIPETE, INLAY_CHESS960, NULL, NULL));
    OK(inlay_board_from_san(&board, "O-O", text, sizeof text, NULL));
    SAME(text, "e1h1");
    return 0;
}

static void add_share(void *sum, const char *uci, uint64_t leaves) {
    if (strlen(uci) == 4) *(uint64_t *)sum += leaves;
}

int perft_divides_and_stops(void) {
    InlayBoard board;
    InlayControl control = {{0}};
    uint64_t leaves, sum = 0;

    OK(inlay_board_set(&board, KIWIPETE, INLAY_STANDARD, NULL, NULL));
    OK(inlay_board_perft(&board, 3, &leaves, NULL));
    CHECK(leaves == 97862);
    OK(inlay_board_divide(&board, 3, &control, add_share, &sum, &leaves, NULL));
    CHECK(leaves == 97862 && sum == leaves);
    OK(inlay_board_set(&board, "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w", INLAY_STANDARD, NULL, NULL));
    OK(inlay_board_divide(&board, 6, NULL, NULL, NULL, &leaves, NULL));
    CHECK(leaves == 11030083);
    OK(inlay_control_stop(&control));
    CHECK(inlay_board_divide(&board, 20, &control, NULL, NULL, &leaves, NULL) == INLAY_STOPPED);
    return 0;
}

int the_terms_show_who_is_ahead(void) {
    InlayBoard board;
    InlayTerm term = {.size = sizeof term};
    int32_t total = 0;
    uint32_t index = 0;

    OK(inlay_board_set(&board, "1n2k3/pp6/8/8/8/8/PP6/1N1QK3 b", INLAY_STANDARD, NULL, NULL));
    for (; inlay_board_explain(&board, index, &term, NULL) == INLAY_OK; index++) {
        CHECK(term.name[0]);
        total += term.white - term.black;
    }
    CHECK(index > 5 && total > 500);
    CHECK(inlay_board_explain(&board, index, &term, NULL) == INLAY_END);
    return 0;
}
