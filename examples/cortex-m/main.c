// A chess computer with no heap: levels, hints, legal moves, taking back, a score sheet and a book.
// A serial port stands in for its keys and its display.

#include <inlay.h>

#include "board.h"
#include "console.h"
#include "sizes.h"

// A command's buffers stay out of the frames that the search stands on.
#define APART __attribute__((noinline))

// A level that needs longer plays the best that it has by then.
enum { THINKING_MS = 5000 };

static _Alignas(INLAY_ALIGNMENT) uint8_t memory[MEMORY_BYTES];
static uint64_t game_memory[GAME_BYTES / sizeof(uint64_t)];
static InlayEngine *engine;
static InlayGame *const game = (InlayGame *)game_memory;

static bool complain(const char *cause) {
    print("error: ");
    print(cause);
    print("\n");
    return false;
}

static bool succeeded(InlayStatus status, const InlayError *error) {
    return status == INLAY_OK || complain(error->message);
}

// Or `back 2` would take back one ply, and say nothing.
static bool has_no_more_words(void) {
    char rest[2];
    return !read_word(rest, sizeof rest) || complain("the command has too many words");
}

static void begin_game(void) {
    // The moment of a key press is all the chance that a board needs.
    int32_t seed;
    inlay_engine_set_entropy(engine, read_number(&seed) ? (uint32_t)seed : board_ticks(), NULL);
    inlay_engine_clear(engine, NULL);
    inlay_game_init(game, sizeof game_memory, NULL, NULL);
}

// Prints the game in SAN, or only its last move.
APART static void print_sheet(const char *label, bool whole) {
    char moves[MAX_PLIES * INLAY_MOVE_CAPACITY], *first = moves;
    inlay_game_moves(game, INLAY_MOVES_SAN, moves, sizeof moves, NULL);
    for (char *letter = moves; *letter && !whole; letter++) {
        if (*letter == ' ') first = letter + 1;
    }
    print(label);
    print(first);
}

APART static bool is_over(InlayGameInfo *info) {
    info->size = sizeof *info;
    return inlay_game_info(game, info, NULL) != INLAY_OK || info->outcome;
}

// Plays a move, and prints it with the game's result.
APART static bool play(const char *label, const char *move) {
    InlayGameInfo info;
    InlayError error;
    if (is_over(&info)) return complain("the game is over");
    // To the library, no text is no move and 0000 is a pass.
    if (*move < 'A') return complain("a move is written like e2e4 or e7e8q");
    if (!succeeded(inlay_game_play(game, move, &error), &error)) return false;
    is_over(&info);
    print_sheet(label, false);
    print(" ");
    print(info.result);
    print(info.claimable ? " claimable\n" : "\n");
    return true;
}

APART static void take_back(void) {
    InlayError error;
    succeeded(inlay_game_undo(game, 1, &error), &error);
}

APART static void set_level(void) {
    InlayError error;
    int32_t rating;
    if (!read_number(&rating)) rating = -1;
    succeeded(inlay_engine_set_level(engine, (uint32_t)rating, &error), &error);
}

APART static void list_legal_moves(void) {
    InlayBoard board;
    char moves[INLAY_MOVE_LIST_CAPACITY];
    inlay_game_board(game, INLAY_GAME_NOW, &board, NULL);
    inlay_board_legal_moves(&board, moves, sizeof moves, NULL);
    print("legal ");
    print(moves);
    print("\n");
}

static uint64_t now_ms(void *context) {
    (void)context;
    return board_now_ms();
}

// Plays the level's move, or shows the best one as a hint. A number of nodes replaces the clock.
APART static void think(bool is_hint) {
    InlayLimits limits = {.size = sizeof limits, .flags = is_hint ? INLAY_LIMIT_FULL_STRENGTH : 0};
    InlayHost host = {sizeof host, .now_ms = now_ms};
    int32_t nodes;
    if (read_number(&nodes) && nodes > 0) {
        limits.nodes = (uint32_t)nodes;
    } else {
        limits.move_time_ms = THINKING_MS;
    }
    // Room for a result but for its variation. Unless it is volatile, GCC warns of the rest.
    uint64_t room[offsetof(InlayResult, pv) / sizeof(uint64_t)];
    InlayResult *volatile result = (InlayResult *)room;
    result->size = sizeof room;
    inlay_engine_set_game(engine, game, NULL);
    if (inlay_search(engine, &limits, &host, result, NULL) != INLAY_OK) return;
    print_number(result->from_book ? "book nodes " : "search nodes ", result->nodes);
    print_number(" time ", result->time_ms);
    print("\n");
    if (play(is_hint ? "hint " : "played ", result->best_move) && is_hint) take_back();
}

static void obey(char *word, size_t capacity) {
    if (same(word, "new")) {
        begin_game();
    } else if (same(word, "level")) {
        set_level();
    } else if (same(word, "move")) {
        read_word(word, capacity);
        if (has_no_more_words()) play("played ", word);
    } else if (same(word, "reply") || same(word, "hint")) {
        think(*word == 'h');
    } else if (same(word, "back")) {
        if (has_no_more_words()) take_back();
    } else if (same(word, "legal")) {
        list_legal_moves();
    } else if (same(word, "sheet")) {
        print_sheet("sheet ", true);
        print("\n");
    } else if (same(word, "stack")) {
        print_number("stack ", board_stack_used());
        print("\n");
    } else {
        complain("unknown command");
    }
}

APART static bool start(void) {
    static const InlayConfig config = {sizeof config, .profile = PROFILE, .table_bytes = TABLE_BYTES};
    InlayError error;
    return succeeded(inlay_engine_init(memory, sizeof memory, &config, &engine, &error), &error) &&
           succeeded(inlay_engine_use_small_book(engine, &error), &error) &&
           succeeded(inlay_game_init(game, sizeof game_memory, NULL, &error), &error);
}

int main(void) {
    if (!start()) return 1;
    for (char word[12];; next_line()) {
        if (!read_word(word, sizeof word)) continue;
        if (same(word, "quit")) return 0;
        obey(word, sizeof word);
    }
}
