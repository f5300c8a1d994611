#include "check.h"

int people_recapture_and_their_moves_add_up(void) {
    InlayEngine *engine;
    InlayHumanMove moves[INLAY_MAX_MOVES], likeliest[2] = {{"", 0}, {"", 7}};
    size_t count;
    uint32_t sum = 0;
    OK(inlay_engine_new(NULL, &engine, NULL));
    OK(inlay_engine_set_position(engine, NULL, "e2e4 d7d5 e4d5", NULL));

    OK(inlay_engine_human_moves(engine, 1400, moves, INLAY_MAX_MOVES, &count, NULL));
    CHECK(count == 28);
    SAME(moves[0].uci, "d8d5");
    for (size_t index = 0; index < count; index++) sum += moves[index].millionths;
    CHECK(sum > 999900 && sum < 1000100);

    OK(inlay_engine_human_moves(engine, 1400, likeliest, 1, &count, NULL));
    CHECK(count == 1 && likeliest[0].millionths == moves[0].millionths && likeliest[1].millionths == 7);
    CHECK(inlay_engine_human_moves(engine, 599, moves, 1, &count, NULL) == INLAY_ERROR_INVALID_VALUE);

    OK(inlay_engine_set_position(engine, NULL, "f2f3 e7e5 g2g4 d8h4", NULL));
    OK(inlay_engine_human_moves(engine, 1400, moves, INLAY_MAX_MOVES, &count, NULL));
    CHECK(count == 0);
    return inlay_engine_free(engine, NULL);
}
