/* A caller of the library as firmware has it: no std, no allocator, no clock and no threads. */
#include "check.h"

int main(void) {
    static char memory[12 << 10];
    InlayEngine *engine;
    InlayConfig threaded = {.size = sizeof threaded, .threads = 2};
    InlayLimits limits = {.size = sizeof limits, .depth = 6};
    InlayResult result = {.size = sizeof result};
    size_t bytes;

    CHECK(inlay_engine_size(&threaded, &bytes, NULL) == INLAY_ERROR_UNSUPPORTED);
    OK(inlay_engine_init(aligned(memory), sizeof memory - INLAY_ALIGNMENT, NULL, &engine, NULL));
    CHECK(inlay_engine_set_option(engine, "EvalFile", "net", NULL) == INLAY_ERROR_UNSUPPORTED);
    OK(inlay_engine_set_position(engine, MATE_IN_ONE, NULL, NULL));
    OK(inlay_search(engine, &limits, NULL, &result, NULL));
    SAME(result.best_move, "a1a8");
    limits.move_time_ms = 100;
    CHECK(inlay_search(engine, &limits, NULL, &result, NULL) == INLAY_ERROR_UNSUPPORTED);
    return 0;
}
