/* A best move, a perft count and an evaluation, from an engine in static memory.
 *
 *     cc main.c $(pkg-config --cflags --libs inlay) -o example && ./example [FEN]
 */
#include <inttypes.h>
#include <stdio.h>

#include <inlay.h>

static _Alignas(INLAY_ALIGNMENT) uint8_t memory[4 << 20];

int main(int argc, char **argv) {
    const char *fen = argc > 1 ? argv[1] : NULL; /* NULL is the start position */
    InlayEngine *engine;
    InlayBoard board;
    InlayError error;
    InlayLimits limits = {.size = sizeof limits, .depth = 12};
    InlayResult result = {.size = sizeof result};
    InlayEvaluation evaluation = {.size = sizeof evaluation};
    uint64_t leaves;

    if (inlay_engine_init(memory, sizeof memory, NULL, &engine, &error) != INLAY_OK ||
        inlay_engine_set_position(engine, fen, NULL, &error) != INLAY_OK ||
        inlay_search(engine, &limits, NULL, &result, &error) != INLAY_OK ||
        inlay_engine_board(engine, &board, &error) != INLAY_OK ||
        inlay_board_perft(&board, 4, &leaves, &error) != INLAY_OK ||
        inlay_evaluate(engine, &board, &evaluation, &error) != INLAY_OK) {
        fprintf(stderr, "error: %s\n", error.message);
        return 1;
    }
    printf("best move: %s\n", result.best_move[0] ? result.best_move : "none");
    printf("perft 4: %" PRIu64 "\n", leaves);
    printf("evaluation: %" PRId32 " centipawns\n", evaluation.centipawns);
    return 0;
}
