/* Measures the stack of the library's deepest calls by painting it, and holds them to the figure
 * that docs/platforms.md gives for a thread. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <inlay.h>

/* The rest of the stated 256 KiB is for the caller's frames and the thread's own data. */
enum { ALLOWED = 192 << 10, PAINTED = 768 << 10, PAINT = 0xa5, MAX_PLIES = 128 };

#define OK(call) require((call) == INLAY_OK, #call)

static InlayEngine *engine;
static InlayResult result = {.size = sizeof result};
static uintptr_t painted;
static size_t plies;

static void require(int holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "failed: %s\n", what);
    exit(1);
}

static void search(const char *fen, InlayLimits limits) {
    limits.size = sizeof limits;
    OK(inlay_engine_set_position(engine, fen, NULL, NULL));
    OK(inlay_search(engine, &limits, NULL, &result, NULL));
}

/* Fine's pawn ending is searched deeply by any network. Scaling a shallow search would multiply the root's frames too. */
static void deep_search(void) {
    search("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w", (InlayLimits){.nodes = 400000});
    plies = result.selective_depth;
}

/* Nothing but the kings can move, so the solver goes to its last ply. */
static void mate_solver(void) {
    search("k1b5/1p1p4/1P1P4/8/8/4p1p1/4P1P1/5B1K w", (InlayLimits){.mate = 63});
    require(result.mate_outcome == INLAY_MATE_REFUTED, "the mate is refuted");
}

static void styles(void) {
    static const char *const options[][3] = {{"UCI_LimitStrength", "true", "false"}, {"Search", "MCTS", "AlphaBeta"}};
    for (int index = 0; index < 2; index++) {
        OK(inlay_engine_set_option(engine, options[index][0], options[index][1], NULL));
        search("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq", (InlayLimits){.nodes = 20000});
        OK(inlay_engine_set_option(engine, options[index][0], options[index][2], NULL));
    }
}

static void review(void) {
    static InlayReviewEntry game[7];
    static InlayBoard board;
    static InlayPuzzle puzzle = {.size = sizeof puzzle};
    static InlayDifficulty difficulty = {.size = sizeof difficulty};
    InlayLimits limits = {.size = sizeof limits, .nodes = 5000};
    size_t count;
    OK(inlay_board_set(&board, NULL, INLAY_STANDARD, NULL, NULL));
    OK(inlay_review_lay_out(&board, "e2e4 e7e5 d1h5 b8c6 f1c4 g8f6 h5f7", game, 7, &count, NULL));
    OK(inlay_review_game(engine, game, count, &limits, NULL, NULL));
    OK(inlay_review_puzzle(engine, &game[5], &limits, NULL, &puzzle, NULL));
    OK(inlay_review_difficulty(engine, &game[5], 1200, &difficulty, NULL));
}

static void pgn(void) {
    static _Alignas(INLAY_ALIGNMENT) char memory[64 << 10], block[1 << 10], text[4 << 10] = "1. e4 ";
    InlayGame *game = (InlayGame *)block;
    InlayPgnReader *reader;
    InlayPgnWriter *writer;
    for (int level = 0; level < 128; level++) strcat(text, "(1. d4 ");
    for (int level = 0; level < 128; level++) strcat(text, ")");
    strcat(text, " e5 *");
    OK(inlay_game_init(game, sizeof block, NULL, NULL));
    OK(inlay_pgn_reader_init(memory, sizeof memory, &reader, NULL));
    OK(inlay_game_read_pgn(game, reader, text, strlen(text), 0, NULL, NULL, NULL));
    OK(inlay_pgn_writer_init(memory, sizeof memory, &writer, NULL));
    OK(inlay_game_write_pgn(game, writer, NULL, 0, text, sizeof text, NULL));
}

static void new_engine(void) { OK(inlay_engine_new(NULL, &engine, NULL)); }

__attribute__((noinline)) static void paint(void) {
    volatile unsigned char area[PAINTED];
    for (size_t index = 0; index < PAINTED; index++) area[index] = PAINT;
    painted = (uintptr_t)area;
}

static size_t measure(const char *name, void (*volatile task)(void)) {
    paint();
    task();
    size_t used = PAINTED;
    for (const volatile unsigned char *byte = (unsigned char *)painted; used && *byte == PAINT; byte++) used--;
    printf("%s: %u KiB\n", name, (unsigned)(used + 1023) / 1024);
    return used;
}

int main(void) {
    require(measure("new engine", new_engine) <= ALLOWED, "an engine is made within the figure");
    require(measure("mate solver", mate_solver) <= ALLOWED, "the solver is within the figure");
    require(measure("PGN", pgn) <= ALLOWED, "PGN is within the figure");

    /* No quick search reaches the last ply, so one is scaled to it. The others may stand on that. */
    size_t deepest = measure("search", deep_search) * MAX_PLIES;
    deepest /= plies;
    printf("search, scaled from %u plies to %d: %u KiB\n", (unsigned)plies, MAX_PLIES, (unsigned)deepest / 1024);
    require(measure("level and MCTS", styles) + deepest <= ALLOWED, "the styles are within the figure");
    require(measure("review", review) + deepest <= ALLOWED, "a review is within the figure");
    return inlay_engine_free(engine, NULL);
}
