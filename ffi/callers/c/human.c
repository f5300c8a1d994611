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

static int plays_from_book(InlayEngine *engine, InlayResult *result) {
    InlayLimits limits = {.size = sizeof limits, .depth = 2};
    return inlay_search(engine, &limits, NULL, result, NULL) == INLAY_OK && result->from_book;
}

int levels_and_books_are_set_without_options(void) {
    static const char epd[] = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - bm h4;";
    static const uint8_t polyglot[16] = {0x46, 0x3b, 0x96, 0x18, 0x16, 0x91, 0xfc, 0x9c, 0x02, 0x10, 0, 1};
    InlayEngine *engine;
    InlayResult result = {.size = sizeof result};
    char value[16];
    OK(inlay_engine_new(NULL, &engine, NULL));

    OK(inlay_engine_set_level(engine, 1200, NULL));
    CHECK(inlay_engine_set_level(engine, 2851, NULL) == INLAY_ERROR_INVALID_VALUE);
    OK(inlay_engine_get_option(engine, "UCI_Elo", value, sizeof value, NULL));
    SAME(value, "1200");
    OK(inlay_engine_set_level(engine, 0, NULL));
    OK(inlay_engine_get_option(engine, "UCI_LimitStrength", value, sizeof value, NULL));
    SAME(value, "false");

    OK(inlay_engine_use_small_book(engine, NULL));
    CHECK(plays_from_book(engine, &result));
    OK(inlay_engine_use_epd_book(engine, epd, sizeof epd - 1, NULL));
    CHECK(inlay_engine_use_polyglot_book(engine, epd, sizeof epd - 1, NULL) == INLAY_ERROR_BAD_DATA);
    CHECK(plays_from_book(engine, &result));
    SAME(result.best_move, "h2h4");
    OK(inlay_engine_use_polyglot_book(engine, polyglot, sizeof polyglot, NULL));
    CHECK(plays_from_book(engine, &result));
    SAME(result.best_move, "a2a3");
    OK(inlay_engine_use_no_book(engine, NULL));
    CHECK(!plays_from_book(engine, &result));
    return inlay_engine_free(engine, NULL);
}
