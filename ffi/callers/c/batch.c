#include "check.h"

static const char *const FENS[] = {KIWIPETE, "8/8/8/8/8/8/8/7K w", NULL, KIWIPETE};
static const char *const MOVES[] = {NULL, NULL, "e2e4 f7f6 d1h5", ""};

int a_batch_evaluates_like_single_calls(void) {
    InlayEngine *engine;
    InlayStatus statuses[4];
    InlayBatch batch = {.size = sizeof batch, .count = 4, .fens = FENS, .moves = MOVES, .statuses = statuses};
    InlayEvaluation alone = {.size = sizeof alone};
    int32_t centipawns[4];
    uint32_t wdl[4 * 3], sides[4];
    OK(inlay_engine_new(NULL, &engine, NULL));
    batch.sides = sides;

    OK(inlay_evaluate_many(engine, &batch, centipawns, wdl, NULL));
    CHECK(statuses[1] == INLAY_ERROR_ILLEGAL_POSITION && centipawns[1] == 0);
    CHECK(sides[0] == INLAY_WHITE && sides[2] == INLAY_BLACK);
    for (int item = 0; item < 4; item++) {
        CHECK(inlay_engine_set_position(engine, FENS[item], MOVES[item], NULL) == statuses[item]);
        if (statuses[item] != INLAY_OK) continue;
        OK(inlay_evaluate(engine, NULL, &alone, NULL));
        CHECK(alone.centipawns == centipawns[item] && alone.wdl[2] == wdl[3 * item + 2]);
    }
    return inlay_engine_free(engine, NULL);
}

static void stop_at_one_move(void *control, const InlayResult *line) {
    if (line->line_count == 1) inlay_control_stop(control);
}

int a_batch_searches_each_position_afresh(void) {
    InlayEngine *engine;
    InlayStatus statuses[4];
    InlayBatch batch = {.size = sizeof batch, .count = 4, .fens = FENS, .moves = MOVES, .statuses = statuses};
    InlayLimits limits = {.size = sizeof limits, .depth = 5};
    InlayControl control = {{0}};
    InlayHost host = {.size = sizeof host, .control = &control, .context = &control, .progress = stop_at_one_move};
    InlayResult lines[8], *results[8];
    for (int index = 0; index < 8; index++) (results[index] = &lines[index])->size = sizeof *lines;
    OK(inlay_engine_new(NULL, &engine, NULL));
    OK(inlay_engine_set_option(engine, "MultiPV", "2", NULL));
    OK(inlay_engine_set_option(engine, "Threads", "2", NULL));

    OK(inlay_search_many(engine, &batch, &limits, NULL, results, 2, NULL));
    CHECK(statuses[1] == INLAY_ERROR_ILLEGAL_POSITION && lines[2].line_count == 0);
    SAME(lines[4].best_move, "g7g6");
    CHECK(lines[5].line_count == 0 && lines[0].nodes == lines[6].nodes && lines[7].line == 1);
    SAME(lines[1].pv, lines[7].pv);

    CHECK(inlay_search_many(engine, &batch, &limits, &host, results, 2, NULL) == INLAY_STOPPED);
    CHECK(statuses[0] == INLAY_OK && lines[0].depth == 5);
    CHECK(statuses[2] == INLAY_STOPPED && statuses[3] == INLAY_STOPPED && lines[6].line_count == 0);
    return inlay_engine_free(engine, NULL);
}
