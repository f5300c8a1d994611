#include "check.h"

/* It calls no allocator of C's, and its runner counts Rust's. */
int a_search_in_static_memory(void) {
    static char memory[8 << 20];
    InlayEngine *engine;
    InlayLimits limits = {.size = sizeof limits, .depth = 6, .move_time_ms = 600000};
    InlayResult result = {.size = sizeof result};

    for (uint32_t profile = INLAY_PROFILE_FULL; profile <= INLAY_PROFILE_TINY; profile++) {
        InlayConfig config = {.size = sizeof config, .profile = profile};
        OK(inlay_engine_init(aligned(memory), sizeof memory - INLAY_ALIGNMENT, &config, &engine, NULL));
        OK(inlay_engine_set_option(engine, "MultiPV", "2", NULL));
        OK(inlay_engine_set_position(engine, KIWIPETE, "e1g1", NULL));
        OK(inlay_search(engine, &limits, NULL, &result, NULL));
        CHECK(result.finished && result.depth == 6 && result.nodes > 100);
    }
    return 0;
}

int lines_are_ranked_and_restricted(void) {
    InlayEngine *engine;
    InlayLimits limits = {.size = sizeof limits, .depth = 5};
    InlayResult best = {.size = sizeof best}, line = {.size = sizeof line};
    InlayError error;
    OK(inlay_engine_new(NULL, &engine, NULL));
    CHECK(inlay_engine_line(engine, 0, &line, NULL) == INLAY_END);

    OK(inlay_engine_set_option(engine, "MultiPV", "3", NULL));
    OK(inlay_engine_set_position(engine, MATE_IN_ONE, NULL, NULL));
    OK(inlay_search(engine, &limits, NULL, &best, NULL));
    SAME(best.pv, "a1a8");
    CHECK(best.score_kind == INLAY_SCORE_MATE && best.score == 1 && best.wdl[0] == 1000);
    OK(inlay_engine_line(engine, 2, &line, NULL));
    CHECK(line.line == 2 && line.wdl[0] + line.wdl[1] + line.wdl[2] == 1000);
    CHECK(inlay_engine_line(engine, 3, &line, NULL) == INLAY_END);

    InlayLimits mate = {.size = sizeof mate, .mate = 1};
    int32_t wdl;
    CHECK(best.mate_outcome == INLAY_MATE_NOT_ASKED);
    OK(inlay_search(engine, &mate, NULL, &line, NULL));
    CHECK(line.mate_outcome == INLAY_MATE_FOUND);
    OK(inlay_search_among(engine, "e1e2", &mate, NULL, &line, NULL));
    CHECK(line.mate_outcome == INLAY_MATE_REFUTED);
    CHECK(inlay_engine_probe_wdl(engine, NULL, &wdl, NULL) == INLAY_END);
    CHECK(inlay_engine_probe_dtz(engine, NULL, NULL, NULL) == INLAY_ERROR_ARGUMENT);

    OK(inlay_search_among(engine, "e1e2 e1e2", &limits, NULL, &best, NULL));
    SAME(best.best_move, "e1e2");
    CHECK(best.line_count == 1 && strncmp(best.pv + 5, best.ponder_move, 4) == 0);
    CHECK(inlay_search_among(engine, "e1e2 e1e3", &limits, NULL, &best, &error) == INLAY_ERROR_ILLEGAL_MOVE);
    CHECK(error.offset == 5);

    OK(inlay_engine_play(engine, "a1a8", NULL));
    OK(inlay_search(engine, &limits, NULL, &best, NULL));
    CHECK(!best.best_move[0] && best.score_kind == INLAY_SCORE_MATE && best.score == 0);
    return inlay_engine_free(engine, NULL);
}

typedef struct {
    InlayEngine *engine;
    InlayStatus clearing, freeing;
    uint32_t depth;
    uint64_t now;
} Watcher;

static void watch(void *context, const InlayResult *line) {
    Watcher *watcher = context;
    watcher->depth = line->depth;
    watcher->clearing = inlay_engine_clear(watcher->engine, NULL);
    watcher->freeing = inlay_engine_free(watcher->engine, NULL);
}

static int32_t is_deep_enough(void *watcher) { return ((Watcher *)watcher)->depth >= 5; }

static uint64_t tick(void *watcher) { return ((Watcher *)watcher)->now += 10; }

int the_host_is_heard_and_told(void) {
    Watcher watcher = {0};
    InlayControl control = {{0}};
    InlayHost host = {.size = sizeof host, .context = &watcher, .progress = watch};
    InlayLimits limits = {.size = sizeof limits, .flags = INLAY_LIMIT_INFINITE};
    InlayResult result = {.size = sizeof result};
    OK(inlay_engine_new(NULL, &watcher.engine, NULL));
    InlayEngine *engine = watcher.engine;

    CHECK(inlay_search(engine, &limits, &host, &result, NULL) == INLAY_ERROR_INVALID_VALUE);
    host.poll = is_deep_enough;
    OK(inlay_search(engine, &limits, &host, &result, NULL));
    CHECK(result.depth == 5 && watcher.clearing == INLAY_ERROR_BUSY && watcher.freeing == INLAY_ERROR_BUSY);

    host.poll = NULL;
    host.control = &control;
    OK(inlay_control_stop(&control));
    OK(inlay_search(engine, &limits, &host, &result, NULL));
    CHECK(result.depth == 1 && result.best_move[0] && !result.finished);
    InlayError error;
    CHECK(inlay_search(engine, &limits, &host, &result, &error) == INLAY_ERROR_INVALID_VALUE);
    CHECK(strstr(error.message, "reset"));

    OK(inlay_control_reset(&control));
    OK(inlay_control_ponderhit(&control));
    host.now_ms = tick;
    limits.flags = INLAY_LIMIT_PONDER;
    limits.move_time_ms = 300;
    OK(inlay_search(engine, &limits, &host, &result, NULL));
    CHECK(result.time_ms >= 300 && result.time_ms <= 400);

    limits = (InlayLimits){.size = sizeof limits, .flags = INLAY_LIMIT_CLOCK};
    OK(inlay_search(engine, &limits, &host, &result, NULL));
    CHECK(result.best_move[0] && result.time_ms <= 100);
    return inlay_engine_free(engine, NULL);
}

int slices_go_on_where_they_paused(void) {
    InlayEngine *engine;
    InlayLimits limits = {.size = sizeof limits, .depth = 8, .slice_nodes = 500};
    InlayResult result = {.size = sizeof result};
    int slices = 0;
    OK(inlay_engine_new(NULL, &engine, NULL));
    OK(inlay_engine_set_position(engine, KIWIPETE, NULL, NULL));

    do {
        uint64_t before = result.nodes;
        OK(inlay_search(engine, &limits, NULL, &result, NULL));
        CHECK(result.nodes > before && result.best_move[0] && ++slices < 10000);
        limits.flags = INLAY_LIMIT_RESUME;
    } while (!result.finished);
    CHECK(slices > 2 && result.depth == 8);
    return inlay_engine_free(engine, NULL);
}
