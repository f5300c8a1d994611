#include <stdlib.h>

#include "check.h"

int an_engine_needs_the_block_that_it_asks_for(void) {
    InlayConfig config = {.size = sizeof config, .profile = INLAY_PROFILE_TINY, .table_bytes = 4096};
    InlayEngine *engine = NULL;
    size_t bytes;
    OK(inlay_engine_size(&config, &bytes, NULL));
    char *memory = malloc(bytes + INLAY_ALIGNMENT), *block = aligned(memory);

    CHECK(inlay_engine_init(NULL, bytes, &config, &engine, NULL) == INLAY_ERROR_ARGUMENT);
    CHECK(inlay_engine_init(block + 8, bytes, &config, &engine, NULL) == INLAY_ERROR_MEMORY);
    for (size_t fewer = 0; fewer < bytes; fewer += INLAY_ALIGNMENT) {
        CHECK(inlay_engine_init(block, fewer, &config, &engine, NULL) == INLAY_ERROR_MEMORY);
    }
    CHECK(engine == NULL);
    OK(inlay_engine_init(block, bytes, &config, &engine, NULL));
    CHECK(inlay_engine_set_option(engine, "Hash", "1", NULL) == INLAY_ERROR_UNSUPPORTED);
    OK(inlay_engine_free(engine, NULL));
    CHECK(inlay_engine_clear(engine, NULL) == INLAY_ERROR_ARGUMENT);
    free(memory);

    config.table_bytes = UINT64_MAX;
    CHECK(inlay_engine_size(&config, &bytes, NULL) == INLAY_ERROR_MEMORY);
    config.table_bytes = (uint64_t)1 << 46;
    CHECK(inlay_engine_new(&config, &engine, NULL) == INLAY_ERROR_MEMORY);
    config.profile = 9;
    CHECK(inlay_engine_size(&config, &bytes, NULL) == INLAY_ERROR_UNSUPPORTED);
    return 0;
}

int structs_may_be_of_another_release(void) {
    struct { InlayLimits known; uint64_t later; } limits = {{.size = sizeof limits, .depth = 2}, 0};
    struct { InlayResult known; uint64_t later; } result = {{.size = sizeof result}, 7};
    InlayResult brief = {.size = offsetof(InlayResult, pv), .pv = "untouched"};
    InlayEngine *engine;
    OK(inlay_engine_new(NULL, &engine, NULL));

    OK(inlay_search(engine, &limits.known, NULL, &result.known, NULL));
    CHECK(result.known.depth == 2 && result.known.size == sizeof result && result.later == 0);
    OK(inlay_search(engine, &limits.known, NULL, &brief, NULL));
    CHECK(strlen(brief.best_move) == 4);
    SAME(brief.pv, "untouched");
    limits.later = 1;
    CHECK(inlay_search(engine, &limits.known, NULL, &brief, NULL) == INLAY_ERROR_UNSUPPORTED);
    limits.known.size = 0;
    CHECK(inlay_search(engine, &limits.known, NULL, &brief, NULL) == INLAY_ERROR_ARGUMENT);
    return inlay_engine_free(engine, NULL);
}

int a_refused_game_changes_nothing(void) {
    InlayEngine *engine;
    InlayBoard board;
    InlayError error;
    char fen[INLAY_FEN_CAPACITY];
    OK(inlay_engine_new(NULL, &engine, NULL));

    OK(inlay_engine_set_position(engine, NULL, "e2e4", NULL));
    OK(inlay_engine_play(engine, "0000", NULL));
    CHECK(inlay_engine_set_position(engine, NULL, "d2d4 d7d5 c3e4", &error) == INLAY_ERROR_ILLEGAL_MOVE);
    CHECK(error.input == 1 && error.offset == 10);
    CHECK(inlay_engine_play(engine, "d2d4 xx", &error) == INLAY_ERROR_SYNTAX);
    CHECK(error.input == 0 && error.offset == 5);
    OK(inlay_engine_board(engine, &board, NULL));
    OK(inlay_board_fen(&board, 0, fen, sizeof fen, NULL));
    SAME(fen, "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2");
    return inlay_engine_free(engine, NULL);
}

int every_option_has_and_takes_its_default(void) {
    InlayEngine *engine;
    InlayOption option = {.size = sizeof option};
    uint32_t index = 0;
    char value[64];
    OK(inlay_engine_new(NULL, &engine, NULL));

    for (; inlay_option_info(index, &option, NULL) == INLAY_OK; index++) {
        OK(inlay_engine_get_option(engine, option.name, value, sizeof value, NULL));
        SAME(value, option.default_value);
        OK(inlay_engine_set_option(engine, option.name, value, NULL));
    }
    CHECK(index >= 12);
    CHECK(inlay_engine_set_option(engine, "Nothing", "1", NULL) == INLAY_ERROR_UNKNOWN_OPTION);
    CHECK(inlay_engine_set_option(engine, "hash", "0", NULL) == INLAY_ERROR_INVALID_VALUE);
    CHECK(inlay_engine_set_option(engine, "EvalFile", "no such file", NULL) == INLAY_ERROR_FILE);
    CHECK(inlay_engine_set_option(engine, "EvalFile", "Cargo.toml", NULL) == INLAY_ERROR_BAD_DATA);
    CHECK(inlay_engine_set_network(engine, "junk", 4, NULL) == INLAY_ERROR_BAD_DATA);
    OK(inlay_engine_get_option(engine, "EvalFile", value, sizeof value, NULL));
    SAME(value, "");
    return inlay_engine_free(engine, NULL);
}

int a_new_block_keeps_the_game_and_the_options(void) {
    static const char *const changes[][2] = {
        {"Hash", "2"}, {"Profile", "Tiny"}, {"Threads", "2"}, {"Profile", "Small"}, {"Profile", "Full"}};
    InlayEngine *engine;
    InlayLimits limits = {.size = sizeof limits, .depth = 6};
    InlayResult result = {.size = sizeof result};
    char value[64];
    OK(inlay_engine_new(NULL, &engine, NULL));
    OK(inlay_engine_set_option(engine, "multipv", "2", NULL));
    /* Only the history shows that Black, a rook down, draws by repetition. */
    OK(inlay_engine_set_position(engine, "6k1/3p4/6K1/8/3P4/8/8/R7 b - - 0 60",
                                 "d7d6 a1a2 g8h8 a2a1 h8g8 a1a2 g8h8 a2a1", NULL));

    for (int change = 0; change < 5; change++) {
        OK(inlay_engine_set_option(engine, changes[change][0], changes[change][1], NULL));
        OK(inlay_engine_get_option(engine, changes[change][0], value, sizeof value, NULL));
        SAME(value, changes[change][1]);
        OK(inlay_search(engine, &limits, NULL, &result, NULL));
        SAME(result.best_move, "h8g8");
        CHECK(result.line_count == 2 && result.score_kind == INLAY_SCORE_CENTIPAWNS);
        CHECK(abs(result.score) < 10);
    }
    OK(inlay_engine_get_option(engine, "Hash", value, sizeof value, NULL));
    SAME(value, "2");
    return inlay_engine_free(engine, NULL);
}

int every_back_end_gives_the_same_bench(void) {
    InlayEngine *engine;
    InlayBench first = {.size = sizeof first}, bench = {.size = sizeof bench};
    char names[128];
    OK(inlay_engine_new(NULL, &engine, NULL));
    OK(inlay_engine_bench(engine, 4, &first, NULL));
    CHECK(first.nodes > first.cutoffs && first.cutoffs >= first.first_move_cutoffs);

    OK(inlay_backends(names, sizeof names, NULL));
    CHECK(strstr(names, "portable"));
    for (char *name = strtok(names, " "); name; name = strtok(NULL, " ")) {
        OK(inlay_engine_set_backend(engine, name, NULL));
        OK(inlay_engine_bench(engine, 4, &bench, NULL));
        CHECK(bench.nodes == first.nodes);
    }
    CHECK(inlay_engine_set_backend(engine, "abacus", NULL) == INLAY_ERROR_UNSUPPORTED);
    return inlay_engine_free(engine, NULL);
}

int an_engine_asks_for_the_variant_and_tells_its_repairs(void) {
    static const char *const FENS[] = {"4rkr1/4p1p1/8/8/8/8/8/5KR1 w K - 0 1"};
    InlayEngine *engine;
    InlayError error;
    InlayStatus status;
    InlayBatch batch = {.size = sizeof batch, .count = 1, .fens = FENS, .statuses = &status};
    char notice[INLAY_NOTICE_CAPACITY];
    uint32_t repairs;
    int32_t centipawns;
    OK(inlay_engine_new(NULL, &engine, NULL));
    CHECK(inlay_engine_set_position(engine, FENS[0], NULL, &error) == INLAY_ERROR_AMBIGUOUS_VARIANT);
    CHECK(strstr(error.message, "UCI_Chess960"));

    OK(inlay_engine_set_option(engine, "UCI_Chess960", "false", NULL));
    OK(inlay_engine_set_option(engine, "Hash", "1", NULL));
    OK(inlay_engine_set_position(engine, FENS[0], NULL, NULL));
    OK(inlay_engine_take_notice(engine, notice, sizeof notice, NULL));
    CHECK(strstr(notice, "castling right"));
    OK(inlay_evaluate_many(engine, &batch, &centipawns, NULL, NULL));
    OK(inlay_engine_take_repairs(engine, &repairs, NULL));
    CHECK(status == INLAY_OK && repairs == INLAY_REPAIR_CASTLING);
    CHECK(inlay_engine_take_notice(engine, notice, sizeof notice, NULL) == INLAY_END);

    OK(inlay_engine_set_option(engine, "UCI_Chess960", "true", NULL));
    OK(inlay_engine_set_position(engine, FENS[0], "f1g1", NULL));
    OK(inlay_engine_set_option(engine, "UCI_Chess960", NULL, NULL));
    OK(inlay_evaluate_many(engine, &batch, &centipawns, NULL, NULL));
    CHECK(status == INLAY_ERROR_AMBIGUOUS_VARIANT);
    return inlay_engine_free(engine, NULL);
}

/* The first moves of the weakest level, as one number. */
static uint64_t weak_moves(InlayEngine *engine, uint32_t entropy) {
    InlayLimits limits = {.size = sizeof limits, .depth = 2};
    InlayResult result = {.size = sizeof result};
    uint64_t moves = 0;
    inlay_engine_set_entropy(engine, entropy, NULL);
    for (int search = 0; search < 8; search++) {
        inlay_engine_clear(engine, NULL);
        inlay_search(engine, &limits, NULL, &result, NULL);
        moves = moves << 8 | (uint8_t)(8 * result.best_move[2] + result.best_move[3]);
    }
    return moves;
}

int a_level_follows_its_entropy_and_spares_a_batch(void) {
    static const char *const FENS[] = {KIWIPETE};
    InlayEngine *engine;
    InlayStatus status;
    InlayBatch batch = {.size = sizeof batch, .count = 1, .fens = FENS, .statuses = &status};
    InlayLimits limits = {.size = sizeof limits, .depth = 7};
    InlayResult result = {.size = sizeof result}, *results = &result;
    OK(inlay_engine_new(NULL, &engine, NULL));
    OK(inlay_engine_set_option(engine, "UCI_LimitStrength", "true", NULL));
    OK(inlay_engine_set_option(engine, "UCI_Elo", "600", NULL));
    CHECK(weak_moves(engine, 100) == weak_moves(engine, 100));
    CHECK(weak_moves(engine, 100) != weak_moves(engine, 200));
    OK(inlay_search_many(engine, &batch, &limits, NULL, &results, 1, NULL));
    CHECK(result.depth == 7);
    return inlay_engine_free(engine, NULL);
}
