// Enough of UCI to play matches over a serial port, and to test and measure the engine.

#include <inlay.h>

#include "board.h"
#include "console.h"
#include "sizes.h"

// A command's buffers stay out of the frames that the search stands on.
#define APART __attribute__((noinline))

// Each ply of perft takes stack, of which there is only what the search needs.
enum { MAX_PERFT_DEPTH = 8 };

static _Alignas(INLAY_ALIGNMENT) uint8_t memory[MEMORY_BYTES];
static InlayEngine *engine;
static bool position_refused, black_to_move, quitting;

static bool complain(const char *cause) {
    print("info string error: ");
    print(cause);
    print("\n");
    return false;
}

static bool succeeded(InlayStatus status, const InlayError *error) {
    return status == INLAY_OK || complain(error->message);
}

// Reads the words of a FEN, up to the end of the line or the word `moves`.
static void read_fen(char *fen, size_t capacity) {
    char *word = fen, *last = fen + capacity - 1;
    for (int field = 0; read_word(word, (size_t)(last - word) + 1); field++) {
        if (same(word, "moves")) break;
        if (field == 1) black_to_move = *word == 'b';
        while (*word) word++;
        if (word < last) *word++ = ' ';
    }
    *word = '\0';
}

APART static bool set_position(void) {
    char word[12], fen[INLAY_FEN_CAPACITY + sizeof "moves"];
    InlayError error;
    read_word(word, sizeof word);
    bool from_fen = same(word, "fen");
    if (!from_fen && !same(word, "startpos")) return complain("expected startpos or fen");
    black_to_move = false;
    if (from_fen) read_fen(fen, sizeof fen);

    InlayStatus status = inlay_engine_set_position(engine, from_fen ? fen : NULL, NULL, &error);
    while (status == INLAY_OK && read_word(word, sizeof word)) {
        if (same(word, "moves")) continue;
        status = inlay_engine_play(engine, word, &error);
        black_to_move = !black_to_move;
    }
    return succeeded(status, &error);
}

static uint64_t now_ms(void *context) {
    (void)context;
    return board_now_ms();
}

static void show_line(void *context, const InlayResult *line) {
    (void)context;
    print_number("info depth ", line->depth);
    print_number(" seldepth ", line->selective_depth);
    print(line->score_kind == INLAY_SCORE_MATE ? " score mate " : " score cp ");
    bool behind = line->score < 0;
    print_number(behind ? "-" : "", (uint32_t)(behind ? -line->score : line->score));
    if (line->bound == INLAY_BOUND_LOWER) print(" lowerbound");
    print_number(" nodes ", line->nodes);
    print_number(" time ", line->time_ms);
    if (line->pv_length) print(" pv ");
    print(line->pv);
    print("\n");
}

// Runs every few nodes. Any other command waits for the search, or ends an infinite one.
static int32_t hear_commands(void *context) {
    const InlayLimits *limits = context;
    if (!line_is_waiting()) return 0;
    if (take_line("isready")) {
        print("readyok\n");
        return 0;
    }
    quitting |= take_line("quit");
    return quitting || take_line("stop") || limits->flags & INLAY_LIMIT_INFINITE;
}

APART static void search(InlayLimits *limits) {
    InlayHost host = {sizeof host, .context = limits, .now_ms = now_ms, .progress = show_line,
                      .poll = hear_commands};
    // Room for a result but for its variation, which show_line has printed.
    uint64_t room[offsetof(InlayResult, pv) / sizeof(uint64_t)];
    *(uint32_t *)room = sizeof room;
    const char *move = (const char *)room + offsetof(InlayResult, best_move);
    bool found = !position_refused &&
                 inlay_search(engine, limits, &host, (InlayResult *)room, NULL) == INLAY_OK;
    print("bestmove ");
    print(found && *move ? move : "0000");
    print("\n");
}

APART static void perft(uint32_t depth) {
    InlayBoard board;
    uint64_t leaves;
    if (position_refused || depth > MAX_PERFT_DEPTH) {
        complain("perft needs a position, and a depth up to 8");
    } else if (inlay_engine_board(engine, &board, NULL) == INLAY_OK &&
               inlay_board_perft(&board, depth, &leaves, NULL) == INLAY_OK) {
        print_number("Nodes searched: ", leaves);
        print("\n");
    }
}

static void set_limit(InlayLimits *limits, const char *name, int32_t number) {
    // To the library 0 is no limit, and to UCI the least.
    uint32_t positive = number > 0 ? (uint32_t)number : 1;
    if (same(name, "depth")) limits->depth = positive;
    if (same(name, "nodes")) limits->nodes = positive;
    if (same(name, "movetime")) limits->move_time_ms = positive;
    if (same(name, "movestogo") && number > 0) limits->moves_to_go = positive;
    if (same(name, black_to_move ? "binc" : "winc")) limits->increment_ms = number;
    if (same(name, black_to_move ? "btime" : "wtime")) limits->clock_ms = positive;
}

static void go(void) {
    InlayLimits limits = {.size = sizeof limits};
    int32_t number;
    for (char word[12]; read_word(word, sizeof word);) {
        if (same(word, "infinite")) continue;
        if (!read_number(&number)) {
            complain("a limit needs a number");
            limits.depth = 1;
        } else if (same(word, "perft")) {
            perft((uint32_t)number);
            return;
        } else {
            set_limit(&limits, word, number);
        }
    }
    if (!(limits.depth || limits.nodes || limits.move_time_ms || limits.clock_ms)) {
        limits.flags = INLAY_LIMIT_INFINITE;
    }
    search(&limits);
}

APART static void bench(void) {
    InlayBench counts = {.size = sizeof counts};
    uint64_t started_ms = board_now_ms();
    if (inlay_engine_bench(engine, 0, &counts, NULL) != INLAY_OK) {
        complain("the table is too small");
        return;
    }
    position_refused = black_to_move = false;
    print_number("", counts.nodes);
    print_number(" nodes ", board_now_ms() - started_ms);
    print(" ms\n");
}

static void obey(const char *command) {
    if (same(command, "uci")) {
        print("id name Inlay\nuciok\n");
    } else if (same(command, "isready")) {
        print("readyok\n");
    } else if (same(command, "ucinewgame")) {
        inlay_engine_clear(engine, NULL);
    } else if (same(command, "position")) {
        position_refused = !set_position();
    } else if (same(command, "go")) {
        go();
    } else if (same(command, "bench")) {
        bench();
    } else if (same(command, "stack")) {
        print_number("stack ", board_stack_used());
        print("\n");
    } else if (same(command, "quit")) {
        quitting = true;
    } else if (!same(command, "stop")) {
        complain("unknown command");
    }
}

APART static bool start_engine(void) {
    InlayConfig config = {sizeof config, .profile = PROFILE, .table_bytes = TABLE_BYTES};
    InlayError error;
    return succeeded(inlay_engine_init(memory, sizeof memory, &config, &engine, &error), &error);
}

int main(void) {
    if (!start_engine()) return 1;
    for (char command[12];; next_line()) {
        if (read_word(command, sizeof command)) obey(command);
        if (quitting) return 0;
    }
}
