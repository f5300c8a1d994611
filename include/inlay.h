/*
 * Inlay, a chess engine to set into your own program. MIT OR Apache-2.0.
 * `make header` writes this file from ffi/src; docs/c-api.md is the guide to it.
 *
 * - A call that can fail returns INLAY_OK or another status, and then fills `error` unless that is
 *   NULL. A failed call changes nothing, but that it may empty its output text.
 * - Every pointer is NULL or valid for its type and length, and no two outputs overlap each other
 *   or an input. NULL is an error unless a comment gives it a meaning. Text is UTF-8 that ends
 *   with a NUL, and a `capacity` counts the NUL.
 * - A struct that begins with `size` may grow at its end. Zero it, and set `size` to its sizeof.
 * - Any family of constants may gain values or bits, so allow for those that you don't know.
 * - Moves are UCI text such as e2e4 and e7e8q, and a list of them is parted by spaces.
 * - Scores and chances are those of the side to move.
 * - Callbacks must return: no exception or longjmp may pass through the library.
 * - "Hosted" calls are missing from libraries built without the cargo feature `std`.
 */

#ifndef INLAY_H
#define INLAY_H

#include <stddef.h>
#include <stdint.h>

// The release that this header belongs to: 10000 * major + 100 * minor + patch.
#define INLAY_VERSION_NUMBER 100

// The call did its work.
#define INLAY_OK 0

// There is nothing more: an index is past the last, or a reader has used up its input.
#define INLAY_END 1

// A batch, a perft or a walk of the tree was stopped. (A stopped search has a result, and is OK.)
#define INLAY_STOPPED 2

// A null or misaligned pointer, a wrong `size`, or a board or handle that was never set up.
#define INLAY_ERROR_ARGUMENT -1

// Text that isn't in the notation that was expected.
#define INLAY_ERROR_SYNTAX -2

// A position that can't be played.
#define INLAY_ERROR_ILLEGAL_POSITION -3

// A move that can't be played in its position, or that could mean several.
#define INLAY_ERROR_ILLEGAL_MOVE -4

// An option that doesn't exist.
#define INLAY_ERROR_UNKNOWN_OPTION -5

// A value outside what its option, limit or setting allows.
#define INLAY_ERROR_INVALID_VALUE -6

// Something that this build, profile or engine doesn't have.
#define INLAY_ERROR_UNSUPPORTED -7

// A block of memory is too small or misaligned, or can't be had.
#define INLAY_ERROR_MEMORY -8

// A network or other binary data is damaged, or of another kind.
#define INLAY_ERROR_BAD_DATA -9

// The output doesn't fit its buffer.
#define INLAY_ERROR_SHORT_BUFFER -10

// The engine is in another call, on this thread or another.
#define INLAY_ERROR_BUSY -11

// A file can't be read or written.
#define INLAY_ERROR_FILE -12

// A bug in the library. An engine that met one refuses all work, and can only be freed.
#define INLAY_ERROR_INTERNAL -13

// A FEN's castling rights fit Chess960 and not standard chess, and nothing says which is meant.
#define INLAY_ERROR_AMBIGUOUS_VARIANT -14

// Standard chess.
#define INLAY_STANDARD 0

// Chess960: `KQkq` in a FEN are the outermost rooks, and castling is the king taking its rook.
#define INLAY_CHESS960 1

// For a FEN that came with no word of its variant: standard chess, but castling rights that only
// fit Chess960 are refused with `INLAY_ERROR_AMBIGUOUS_VARIANT`, and not dropped.
#define INLAY_VARIANT_UNSTATED 2

// White, as the side to move or the winner.
#define INLAY_WHITE 0

// Black, likewise.
#define INLAY_BLACK 1

// Neither side.
#define INLAY_NOBODY 2

// Fields after the side to move were missing, and got their defaults.
#define INLAY_REPAIR_MISSING_FIELDS 1

// The move number was 0, and became 1.
#define INLAY_REPAIR_MOVE_NUMBER 2

// A castling right without its king or rook was dropped.
#define INLAY_REPAIR_CASTLING 4

// An en passant square that no pawn can have just passed was dropped.
#define INLAY_REPAIR_EN_PASSANT 8

// A semicolon or EPD operations followed, and were ignored.
#define INLAY_REPAIR_TRAILING_TEXT 16

// Writes each castling right as its rook's file, and not as X-FEN's `KQkq`.
#define INLAY_FEN_SHREDDER 1

// The bytes that hold any FEN.
#define INLAY_FEN_CAPACITY 100

// The bytes that hold any one move, in UCI or SAN.
#define INLAY_MOVE_CAPACITY 8

// The bytes that hold the legal moves of any board.
#define INLAY_MOVE_LIST_CAPACITY 2048

// The game goes on.
#define INLAY_OUTCOME_NONE 0

// The side to move is mated.
#define INLAY_OUTCOME_CHECKMATE 1

// The side to move has no move and isn't in check.
#define INLAY_OUTCOME_STALEMATE 2

// Neither side has the material to mate.
#define INLAY_OUTCOME_INSUFFICIENT_MATERIAL 3

// Seventy-five moves each without a capture or a pawn move.
#define INLAY_OUTCOME_SEVENTY_FIVE_MOVES 4

// The position stands for the fifth time.
#define INLAY_OUTCOME_FIVEFOLD_REPETITION 5

// Fifty moves each without a capture or a pawn move: a draw if a player claims it.
#define INLAY_OUTCOME_FIFTY_MOVES 6

// The position stands for the third time: a draw if a player claims it.
#define INLAY_OUTCOME_THREEFOLD_REPETITION 7

// A player has resigned. This and those below are the ends of an `InlayGame` only.
#define INLAY_OUTCOME_RESIGNATION 8

// The players have agreed to a draw.
#define INLAY_OUTCOME_AGREEMENT 9

// A player's time has run out: a loss, or a draw if the other lacks mating material.
#define INLAY_OUTCOME_TIMEOUT 10

// The result was given for another cause, or for one that isn't known.
#define INLAY_OUTCOME_ADJUDICATION 11

// For `inlay_game_board`: after all of the game's moves.
#define INLAY_GAME_NOW 4294967295

// For `inlay_game_moves`: in SAN, and not in UCI.
#define INLAY_MOVES_SAN 1

// The deepest perft, which bounds its stack.
#define INLAY_MAX_PERFT_DEPTH 32

// The alignment of every block of memory, and of a network's bytes.
#define INLAY_ALIGNMENT 64

// For desktops, servers, phones and browsers: every table, and the full network.
#define INLAY_PROFILE_FULL 1

// For 128 KiB of RAM: a narrow network.
#define INLAY_PROFILE_SMALL 2

// For 16 KiB of RAM: a lean handcrafted evaluation.
#define INLAY_PROFILE_TINY 3

// The bytes that hold any notice.
#define INLAY_NOTICE_CAPACITY 1024

// Which tablebases were found. Every other kind of notice is a warning.
#define INLAY_NOTICE_TABLEBASES_FOUND 1

// A tablebase or its folder is missing or damaged, or the profile can't use it.
#define INLAY_NOTICE_TABLEBASE_FAULT 2

// A FEN was read with a repair.
#define INLAY_NOTICE_FEN_REPAIRED 3

// Nothing was learned from a game, since it can't be read or is cut off.
#define INLAY_NOTICE_GAME_LEFT_OUT 4

// Something in a game was mended, or is in doubt.
#define INLAY_NOTICE_GAME_REPAIRED 5

// An option that is true or false.
#define INLAY_OPTION_CHECK 1

// An option that is a whole number.
#define INLAY_OPTION_SPIN 2

// An option that is one of a few words.
#define INLAY_OPTION_COMBO 3

// An option that is any text.
#define INLAY_OPTION_TEXT 4

// An action, with no value.
#define INLAY_OPTION_BUTTON 5

// Every engine takes the option.
#define INLAY_SCOPE_ENGINE 0

// The option takes a new block of memory, so only an engine of `inlay_engine_new` takes it.
#define INLAY_SCOPE_MEMORY 1

// The option names a file, so only a hosted build takes it.
#define INLAY_SCOPE_FILE 2

// `clock_ms` is set, even if it is 0.
#define INLAY_LIMIT_CLOCK 1

// The search doesn't return before it is stopped, even with nothing left to search.
#define INLAY_LIMIT_INFINITE 2

// The search is infinite until `inlay_control_ponderhit`, and only then does the clock run.
#define INLAY_LIMIT_PONDER 4

// The search goes on from where the last slice paused, if nothing has changed the engine since.
// The other limits count from the beginning of the first slice.
#define INLAY_LIMIT_RESUME 8

// The search analyses, and so ignores the options that are ways of playing: the level, `Variety`
// and the book. An infinite search and a search for a mate always do.
#define INLAY_LIMIT_FULL_STRENGTH 16

// The score is in centipawns: at +100 the side wins half of its games against an equal.
// It is at most 20,000 either way.
#define INLAY_SCORE_CENTIPAWNS 0

// The side mates in `score` moves, or is mated if that is negative; 0 if it is mated now.
#define INLAY_SCORE_MATE 1

// Tablebases have decided the game. The score is `INLAY_TABLEBASE_WIN`, 0 for a draw, or the
// negative for a loss, so it can be read as centipawns too.
#define INLAY_SCORE_TABLEBASE 2

// The score of a tablebase win: above every evaluation.
#define INLAY_TABLEBASE_WIN 25000

// The search had no limit of `mate`, or the profile is the tiny one, which has no mate solver.
#define INLAY_MATE_NOT_ASKED 0

// The best line mates in the moves asked for, or fewer.
#define INLAY_MATE_FOUND 1

// It is proved that there is no such mate.
#define INLAY_MATE_REFUTED 2

// Neither is known: the search is still running, or another limit or a stop has ended it.
#define INLAY_MATE_UNDECIDED 3

// The score is the true one.
#define INLAY_BOUND_EXACT 0

// The true score is at least this: the search ended while it was rising.
#define INLAY_BOUND_LOWER 1

// The true score is at most this.
#define INLAY_BOUND_UPPER 2

// An expected score under 25%: defend.
#define INLAY_ZONE_PETROSIAN 1

// From 25% to under 45%: the mixed, chaotic zone between defence and manoeuvre.
#define INLAY_ZONE_CAPABLANCA_PETROSIAN 2

// From 45% to 55%: manoeuvre.
#define INLAY_ZONE_CAPABLANCA 3

// Over 55% and up to 75%: the mixed, chaotic zone between manoeuvre and attack.
#define INLAY_ZONE_CAPABLANCA_TAL 4

// Over 75%: attack.
#define INLAY_ZONE_TAL 5

// No position has more legal moves.
#define INLAY_MAX_MOVES 323

// The nodes of a review's first look at each position, where it is given no limit.
#define INLAY_REVIEW_NODES 200000

// The move isn't marked.
#define INLAY_JUDGEMENT_NONE 0

// It loses 5 points of winning chances.
#define INLAY_JUDGEMENT_INACCURACY 1

// It loses 10, or in a decided game misses mate in one, allows it, or hangs a rook or more.
#define INLAY_JUDGEMENT_MISTAKE 2

// It loses 15, and the side wasn't lost anyway.
#define INLAY_JUDGEMENT_BLUNDER 3

// The first twelve moves, while more than ten pieces are left besides kings and pawns.
#define INLAY_PHASE_OPENING 0

// What lies between.
#define INLAY_PHASE_MIDDLEGAME 1

// Six such pieces are left, or fewer.
#define INLAY_PHASE_ENDGAME 2

// One point of a hundred, in the units of winning chances and accuracy.
#define INLAY_REVIEW_POINT 100

// The line begins with the move before the tactic, so the themes are those of the other side.
#define INLAY_THEMES_OF_REPLY 1

// The bytes that hold any list of themes.
#define INLAY_THEMES_CAPACITY 512

// A game begins. Its tags, `SETUP`, its moves with their annotations, and `GAME_END` follow.
#define INLAY_PGN_GAME_START 1

// A tag: `name`, and its value in `text`.
#define INLAY_PGN_TAG 2

// The tags are over. The game starts from the FEN in `text`, in the variant in `value`.
#define INLAY_PGN_SETUP 3

// A legal move, in `uci` and `san`; the null move is 0000 and --. A writer takes `uci`, or `san`
// if that is empty.
#define INLAY_PGN_MOVE 4

// A comment, in `text`. From 2 KiB on it may come in pieces, and then `value` is 1 in all but the
// last. A writer makes a comment of each piece.
#define INLAY_PGN_COMMENT 5

// The numeric annotation glyph in `value`: 1 for !, 2 for ?, and so on.
#define INLAY_PGN_NAG 6

// An alternative to the last move begins.
#define INLAY_PGN_VARIATION_START 7

// The alternative ends, and the line that it left goes on.
#define INLAY_PGN_VARIATION_END 8

// The game is whole. `text` is its result: 1-0, 0-1, 1/2-1/2 or *. A writer refuses one that mate
// or stalemate rules out.
#define INLAY_PGN_GAME_END 9

// The game can't be read, and this takes the place of its rest. `value` is a status, `text` the
// cause and `name` the word at fault, if one is. Reading goes on with the next game.
#define INLAY_PGN_ERROR 10

// Something in the game was mended, or is in doubt, and the game goes on. `value` is an
// `INLAY_PGN_NOTICE_`, `text` says it in words, and `name` is the word at fault, if one is. A writer
// passes over it.
#define INLAY_PGN_NOTICE 11

// A variation has a fault. Its text from there on follows as a comment.
#define INLAY_PGN_NOTICE_FAULTY_VARIATION 1

// The game ends with an illegal king move to the centre, which was given as a comment.
#define INLAY_PGN_NOTICE_KINGS_TO_CENTRE 2

// No result follows the moves.
#define INLAY_PGN_NOTICE_NO_RESULT 3

// The result after the moves isn't the tag's.
#define INLAY_PGN_NOTICE_RESULT_AGAINST_TAG 4

// The game ends in mate or stalemate, and had another result.
#define INLAY_PGN_NOTICE_RESULT_AGAINST_BOARD 5

// The result is none of PGN's four, and no tag has it. It was given as a comment.
#define INLAY_PGN_NOTICE_UNUSUAL_RESULT 6

// The FEN tag needed a repair.
#define INLAY_PGN_NOTICE_FEN 7

// The file is no UTF-8, and doesn't look like Windows-1252 either: convert it to UTF-8.
#define INLAY_PGN_NOTICE_ENCODING 8

// An engine. It never moves, and shares nothing that it writes with other engines. Any thread may
// call it, one at a time: a call that finds it busy is refused.
typedef struct InlayEngine InlayEngine;

// A game. It is a block of the caller's, aligned to 8, that holds no pointer and needs no freeing:
// copy or move it freely within a process, but store or send it as PGN, or a FEN and moves.
typedef struct InlayGame InlayGame;

// A reader of PGN in UTF-8, Latin-1 or UTF-16, for one thread at a time. It needs no freeing.
typedef struct InlayPgnReader InlayPgnReader;

// A writer of PGN, for one thread at a time. It needs no freeing.
typedef struct InlayPgnWriter InlayPgnWriter;

// `INLAY_OK`, or why a call didn't do its work. Later releases may add statuses.
typedef int32_t InlayStatus;

// A position. Copy it freely within a process, but store or send it as a FEN.
typedef struct InlayBoard {
    // Only the library reads or writes this.
    uint64_t opaque[32];
} InlayBoard;

// Why a call didn't return `INLAY_OK`. It needs no setting up, and never grows.
typedef struct InlayError {
    // What the call returned.
    InlayStatus status;
    // Which of the call's texts is at fault, counted from 0.
    uint32_t input;
    // The byte of that text at which the fault was found; 0 if it has no one place.
    uint32_t offset;
    // The cause in words, for a person. The wording may change.
    char message[148];
} InlayError;

// What can be read off a board.
typedef struct InlayBoardInfo {
    // `sizeof(InlayBoardInfo)`.
    uint32_t size;
    // `INLAY_STANDARD` or `INLAY_CHESS960`.
    uint32_t variant;
    // `INLAY_WHITE` or `INLAY_BLACK`.
    uint32_t side_to_move;
    // The square on which a pawn can legally be taken en passant, or 0. a1 is 0, b1 1, h8 63.
    uint32_t en_passant;
    // The plies since the last capture or pawn move.
    uint32_t halfmove_clock;
    // The number of the move, from 1.
    uint32_t fullmove_number;
    // A hash of all that makes a repetition. It may differ from release to release.
    uint64_t key;
    // A bit for the square of each piece that gives check; 0 if there is no check.
    uint64_t checkers;
    // A bit for the square of each rook that still has the right to castle.
    uint64_t castling_rooks;
    // For each square, its piece's letter in FEN or '.'. There is no NUL.
    char squares[64];
} InlayBoardInfo;

// The record of one move, which takes it back. An array of them is a game's history.
typedef struct InlayUndo {
    // Only the library reads or writes this.
    uint64_t opaque[7];
} InlayUndo;

// How a game stands.
typedef struct InlayGameInfo {
    // `sizeof(InlayGameInfo)`.
    uint32_t size;
    // The moves that both sides have played.
    uint32_t plies;
    // The most that its memory holds.
    uint32_t capacity;
    // An `INLAY_OUTCOME_`. A draw that needs a claim is none until it has been claimed.
    uint32_t outcome;
    // `INLAY_WHITE`, `INLAY_BLACK`, or `INLAY_NOBODY` in a draw and while the game goes on.
    uint32_t winner;
    // The `INLAY_OUTCOME_` of a draw that can be claimed without announcing a move, if one can.
    uint32_t claimable;
    // 1-0, 0-1, 1/2-1/2, or * while the game goes on.
    char result[8];
} InlayGameInfo;

// One move of a game.
typedef struct InlayGameMove {
    // `sizeof(InlayGameMove)`.
    uint32_t size;
    // `INLAY_WHITE` or `INLAY_BLACK`.
    uint32_t side;
    // The number that it has in PGN.
    uint32_t number;
    // The letter in FEN of the piece that moved; 0 for the null move.
    uint32_t piece;
    // That of the piece that it took, or 0.
    uint32_t captured;
    // The move in UCI.
    char uci[8];
    // The move in SAN.
    char san[8];
} InlayGameMove;

// The signals to a running search. Zeros are a fresh one. A search never clears them, so one that
// comes early isn't lost: reset them before each search. A search notes here that it has begun,
// and is refused if it finds a signal that may be left from an earlier one.
typedef struct InlayControl {
    // Only the library reads or writes this.
    uint32_t opaque[4];
} InlayControl;

// What decides an engine's memory. NULL or zeros are the defaults.
typedef struct InlayConfig {
    // `sizeof(InlayConfig)`.
    uint32_t size;
    // None is defined yet.
    uint32_t flags;
    // An `INLAY_PROFILE_`; 0 is the largest in this build.
    uint32_t profile;
    // The threads that search, up to 1024; 0 is one. More need a hosted build.
    uint32_t threads;
    // The size of the transposition table. With 0, `inlay_engine_init` gives it the rest of the
    // block, and other calls take 16 MiB, 16 KiB or 1 KiB, by the profile.
    uint64_t table_bytes;
} InlayConfig;

// A message for a person, and what it is about.
typedef struct InlayNotice {
    // `sizeof(InlayNotice)`.
    uint32_t size;
    // An `INLAY_NOTICE_` kind.
    uint32_t kind;
    // What happened, in words. The wording may change.
    char message[1024];
} InlayNotice;

// One of the options.
typedef struct InlayOption {
    // `sizeof(InlayOption)`.
    uint32_t size;
    // An `INLAY_OPTION_`.
    uint32_t kind;
    // An `INLAY_SCOPE_`.
    uint32_t scope;
    // The least value of a spin.
    int32_t min;
    // The most.
    int32_t max;
    // Its name, as UCI spells it.
    char name[64];
    // Its value until it is set.
    char default_value[44];
    // The words of a combo, parted by spaces.
    char choices[128];
    // What it does, for a person.
    char description[512];
} InlayOption;

// A search ends at the first of these limits that it meets. Zero means no limit. However small
// they are, it spends a few nodes on finding a sensible move.
typedef struct InlayLimits {
    // `sizeof(InlayLimits)`.
    uint32_t size;
    // `INLAY_LIMIT_` bits.
    uint32_t flags;
    // The plies of the last iteration.
    uint32_t depth;
    // It ends on finding a mate in so many moves or fewer, or on proving that there is none. The
    // result's `mate_outcome` says which.
    uint32_t mate;
    // The nodes after which it ends at once. A node is a move made.
    uint64_t nodes;
    // The nodes after which it begins no new iteration.
    uint64_t soft_nodes;
    // The nodes after which it pauses, with a result that isn't `finished`. A slice retraces up
    // to a few thousand nodes of the last; those too short to get further grow until they do.
    uint64_t slice_nodes;
    // The milliseconds to think.
    uint64_t move_time_ms;
    // The milliseconds left to the side to move, from which the engine decides how long to think.
    int64_t clock_ms;
    // The milliseconds that each move adds to that clock.
    int64_t increment_ms;
    // The moves until that clock gets more time.
    uint32_t moves_to_go;
    // Zero.
    uint32_t reserved;
} InlayLimits;

// One line of a search, and what the whole search has cost. Where memory is scarce, `size` may be
// `offsetof(InlayResult, pv)`, and nothing from there on is touched.
typedef struct InlayResult {
    // `sizeof(InlayResult)`.
    uint32_t size;
    // 1, or 0 while the search runs, when it has only paused after a slice, and if a search
    // without slices was stopped before it began.
    uint32_t finished;
    // The moves that all threads have made.
    uint64_t nodes;
    // The milliseconds since the search began; 0 without a clock.
    uint64_t time_ms;
    // The thousandths of the table that this search has filled.
    uint32_t table_permille;
    // The lines that there are: as many as `MultiPV` asks for and there are moves, and at least 1.
    uint32_t line_count;
    // Which of them this is; 0 is the best.
    uint32_t line;
    // The plies of the iteration that found it; 0 if none has ended.
    uint32_t depth;
    // The longest line, in plies, that was looked at on the way.
    uint32_t selective_depth;
    // An `INLAY_SCORE_`.
    uint32_t score_kind;
    // What the line is worth.
    int32_t score;
    // An `INLAY_BOUND_`.
    uint32_t bound;
    // The chances of a win, a draw and a loss, in thousandths that add up to 1000.
    uint32_t wdl[3];
    // The moves in `pv`.
    uint32_t pv_length;
    // The positions that all threads have found in the tablebases.
    uint64_t tablebase_hits;
    // 1 if the move is the book's. Nothing was searched then, and the score is a static one.
    uint32_t from_book;
    // An `INLAY_MATE_`.
    uint32_t mate_outcome;
    // The line's first move; empty only where there is no legal one.
    char best_move[8];
    // The expected reply, or empty.
    char ponder_move[8];
    // The line's moves, each legal after the one before.
    char pv[512];
} InlayResult;

// What the program offers a search. Each pointer may be NULL. The callbacks run on the thread that
// called the search, and may call anything but that engine.
typedef struct InlayHost {
    // `sizeof(InlayHost)`.
    uint32_t size;
    // None is defined yet.
    uint32_t flags;
    // The signals to obey.
    const struct InlayControl *control;
    // What each callback is given.
    void *context;
    // Milliseconds since any fixed moment. A hosted build has a clock of its own; any other needs
    // this for a limit of time.
    uint64_t (*now_ms)(void *context);
    // Gets each line, best first, after each iteration, and at the end if they have changed.
    void (*progress)(void *context, const struct InlayResult *line);
    // Called every few nodes, to keep a main loop alive. Anything but 0 stops the search.
    int32_t (*poll)(void *context);
} InlayHost;

// What `inlay_engine_bench` counted.
typedef struct InlayBench {
    // `sizeof(InlayBench)`.
    uint32_t size;
    // Zero.
    uint32_t reserved;
    // The moves made: the same on every processor, and the signature of a release's search.
    uint64_t nodes;
    // The nodes outside quiescence at which a move reached beta.
    uint64_t cutoffs;
    // Those at which the first move searched did.
    uint64_t first_move_cutoffs;
} InlayBench;

// What one player remembers from turn to turn. Zero it before its first use. It forgets by itself
// when a position doesn't follow from its last move, as in a new game.
typedef struct InlayBot {
    // Only the library reads or writes this.
    uint64_t opaque[32];
} InlayBot;

// What to do at a turn. Claim or resign if it says so, accept a draw that is on offer if it says
// so, and otherwise move.
typedef struct InlayDecision {
    // `sizeof(InlayDecision)`.
    uint32_t size;
    // 1 if the game is lost beyond doubt.
    uint32_t resigns;
    // 1 to offer a draw with the move.
    uint32_t offers_draw;
    // 1 to accept a draw, if the opponent offers one at this turn.
    uint32_t accepts_draw;
    // 1 to claim a draw, announcing the move, as `inlay_game_claim_draw` does.
    uint32_t claims_draw;
    // An `INLAY_SCORE_`.
    uint32_t score_kind;
    // What the move is worth to its side.
    int32_t score;
    // The chances of a win, a draw and a loss, in thousandths that add up to 1000.
    uint32_t wdl[3];
    // The move to play, also for a caller who won't resign.
    char best_move[8];
    // The reply to ponder on, or empty.
    char ponder_move[8];
    // 1 if the move is the book's. It then has no score: `score` and `wdl` mean nothing.
    uint32_t from_book;
} InlayDecision;

// A static evaluation. It looks at no move, so it knows nothing of tactics, or of mate.
typedef struct InlayEvaluation {
    // `sizeof(InlayEvaluation)`.
    uint32_t size;
    // At +100 the side to move wins half of its games against an equal.
    int32_t centipawns;
    // The chances of a win, a draw and a loss, in thousandths that add up to 1000.
    uint32_t wdl[3];
} InlayEvaluation;

// One row of the classic evaluation, in its own units of about a hundredth of a pawn. The sum of
// `white - black` over all rows is that evaluation, from White's side.
typedef struct InlayTerm {
    // `sizeof(InlayTerm)`.
    uint32_t size;
    // What it is worth to White.
    int32_t white;
    // What it is worth to Black.
    int32_t black;
    // What it is about, such as "Passed pawns".
    char name[52];
} InlayTerm;

// A legal move, and how likely a person is to play it. It comes in arrays, and so never grows.
typedef struct InlayHumanMove {
    // The move.
    char uci[8];
    // Its probability. Those of all legal moves add up to about a million.
    uint32_t millionths;
} InlayHumanMove;

// A position in the tree of a Monte Carlo search, seen by the side that has just moved.
typedef struct InlayTreeNode {
    // `sizeof(InlayTreeNode)`.
    uint32_t size;
    // The plies from the root.
    uint32_t depth;
    // n: the playouts that have come here.
    uint64_t visits;
    // t: the sum of their winning chances, in thousandths.
    uint64_t total_permille;
    // The moves of a proven mate, counting this one; negative for being mated, and 0 for no proof.
    int32_t mate;
    // Zero.
    uint32_t reserved;
    // The move that leads here; empty for the root.
    char uci[8];
    // The position after it.
    char fen[128];
} InlayTreeNode;

// Positions, each as `inlay_engine_set_position` takes it. A bad one gets its own status and
// costs no other its result; that call tells the cause in words.
typedef struct InlayBatch {
    // `sizeof(InlayBatch)`.
    uint32_t size;
    // The length of each array.
    uint32_t count;
    // The FENs.
    const char *const *fens;
    // The moves that follow each FEN; NULL if none has any.
    const char *const *moves;
    // Gets each position's status.
    InlayStatus *statuses;
    // Gets each position's side to move, whose score it is, unless this is NULL; a bad position's
    // is 0.
    uint32_t *sides;
} InlayBatch;

// A move that the engine's book offers, and what has been learned about it.
typedef struct InlayBookMove {
    // `sizeof(InlayBookMove)`.
    uint32_t size;
    // Its share of the games, beside the position's other moves.
    uint32_t weight;
    // The games with it that the engine won, drew and lost.
    uint32_t games[3];
    // Its Q-value in millionths, from a sure loss at -1,000,000 to a sure win at 1,000,000.
    int32_t q;
    // The move.
    char uci[8];
} InlayBookMove;

// A move of a game with all that its review needs, and then with what that has found. Copy it
// freely among the threads and processes of one release, but don't store it.
typedef struct InlayReviewEntry {
    // Only the library reads or writes this.
    uint64_t opaque[256];
} InlayReviewEntry;

// One move beside the best. Both scores are those of the side that moved, and a mate counts the
// move itself. Text that doesn't apply is empty. Sentences are English, without a full stop.
typedef struct InlayMoveReview {
    // `sizeof(InlayMoveReview)`.
    uint32_t size;
    // Who moved: `INLAY_WHITE` or `INLAY_BLACK`.
    uint32_t side;
    // An `INLAY_PHASE_`.
    uint32_t phase;
    // An `INLAY_JUDGEMENT_`.
    uint32_t judgement;
    // An `INLAY_SCORE_`.
    uint32_t score_kind;
    // What the move is worth: never more than the best.
    int32_t score;
    // An `INLAY_SCORE_`.
    uint32_t best_score_kind;
    // What the best move is worth.
    int32_t best_score;
    // The centipawns that it gave away, with both scores held within 1000.
    uint32_t centipawn_loss;
    // The winning chances that it gave away, in hundredths of a point.
    uint32_t chance_loss;
    // What it costs in accuracy: `chance_loss`, but at least the loss that its mark stands for.
    uint32_t penalty;
    // The index of the reason's key move: in `best_line` for what is missed, else in `refutation`.
    uint32_t reason_ply;
    // The moves of the reason's mate, or 0.
    uint32_t reason_mate;
    // For a reason of material, the pawns by which `best_line` ends ahead of `refutation`.
    uint32_t reason_material;
    // Why it is marked: allowsMate, missesMate, hangs, allowsTactic, missesTactic, losesMaterial,
    // missesMaterial, allowsDraw or positional. More may come.
    char reason_kind[24];
    // The motif of a tactic.
    char reason_theme[24];
    // What hangs: P, N, B, R or Q.
    char reason_piece[4];
    // The term of the classic evaluation that falls most, as `inlay_board_explain` names it.
    char reason_term[52];
    // The reason as a sentence, such as "Hangs the knight to Qxd5".
    char reason[128];
    // What is good about the move: onlyMove or sacrifice. More may come.
    char merit[24];
    // The merit as a sentence.
    char praise[128];
    // The move, or 0000.
    char played[8];
    // The best move and the play that should follow, as far as shows its point.
    char best_line[192];
    // How a marked move is punished, from the reply on.
    char refutation[192];
    // The themes by which `best_line` mates or wins material, if the move is marked.
    char missed_themes[192];
    // Likewise those of `refutation`.
    char allowed_themes[192];
} InlayMoveReview;

// How one side played.
typedef struct InlayPlayerReview {
    // `sizeof(InlayPlayerReview)`.
    uint32_t size;
    // Its moves. Null moves don't count.
    uint32_t moves;
    // As from `inlay_review_accuracy`.
    uint32_t accuracy;
    // Its moves that are marked as inaccuracies.
    uint32_t inaccuracies;
    // Those marked as mistakes.
    uint32_t mistakes;
    // Those marked as blunders.
    uint32_t blunders;
    // The sum of their `centipawn_loss`.
    uint64_t centipawn_loss;
} InlayPlayerReview;

// A position in which exactly one move is good, at each of the solver's turns.
typedef struct InlayPuzzle {
    // `sizeof(InlayPuzzle)`.
    uint32_t size;
    // 0 if the better move is to be found; 1 if the mistake has been made, and is to be punished.
    uint32_t is_punishment;
    // An `INLAY_PHASE_`.
    uint32_t phase;
    // The position, with the solver to move.
    char fen[100];
    // The solver's moves, with the replies between them.
    char solution[192];
    // As from `inlay_board_themes`.
    char themes[192];
} InlayPuzzle;

// How hard a best move was to find.
typedef struct InlayDifficulty {
    // `sizeof(InlayDifficulty)`.
    uint32_t size;
    // The rating that the model of people's moves was asked about.
    uint32_t rating;
    // The thousandths of such players who would have played it.
    uint32_t found_by_permille;
    // Such as "31% of players rated 1200 would have found g6".
    char sentence[128];
} InlayDifficulty;

// One thing in a PGN file. Pass over kinds that you don't know: later releases may add some.
typedef struct InlayPgnEvent {
    // `sizeof(InlayPgnEvent)`.
    uint32_t size;
    // An `INLAY_PGN_`, which says what the other fields hold.
    uint32_t kind;
    // The line of the file, counted from 1.
    uint64_t line;
    // How many variations are open after it; 0 in the main line.
    uint32_t depth;
    // A number.
    int32_t value;
    // A move in UCI.
    char uci[8];
    // That move in SAN.
    char san[8];
    // From a reader, this and `text` are never NULL, and last until the next call to it.
    const char *name;
    // UTF-8, whatever the file's encoding.
    const char *text;
} InlayPgnEvent;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's release, such as "0.1.0".
const char *inlay_version(void);

// Sets a board from a FEN, X-FEN, Shredder-FEN or EPD line; NULL is the start position.
// `variant` is `INLAY_STANDARD`, `INLAY_CHESS960` or `INLAY_VARIANT_UNSTATED`. In any of them, a
// FEN that names its rooks' files, or a start position, can make the board one of Chess960.
// `repairs`, unless it is NULL, gets the `INLAY_REPAIR_` bits of what had to be mended.
InlayStatus inlay_board_set(struct InlayBoard *board,
                            const char *fen,
                            uint32_t variant,
                            uint32_t *repairs,
                            struct InlayError *error);

// Writes in words, for a person, the `INLAY_REPAIR_` bits of `repairs`; 256 bytes hold them all.
InlayStatus inlay_repairs_describe(uint32_t repairs,
                                   char *words,
                                   size_t capacity,
                                   struct InlayError *error);

// Sets a board to a start position of Chess960, by Scharnagl's number from 0 to 959.
InlayStatus inlay_board_set_chess960(struct InlayBoard *board,
                                     uint32_t number,
                                     struct InlayError *error);

// Writes the board's FEN. `flags` is 0 or `INLAY_FEN_SHREDDER`.
InlayStatus inlay_board_fen(const struct InlayBoard *board,
                            uint32_t flags,
                            char *fen,
                            size_t capacity,
                            struct InlayError *error);

// Reads the pieces, the side to move, the rights and the clocks off a board.
InlayStatus inlay_board_info(const struct InlayBoard *board,
                             struct InlayBoardInfo *info,
                             struct InlayError *error);

// Lists the legal moves, in no promised order.
InlayStatus inlay_board_legal_moves(const struct InlayBoard *board,
                                    char *moves,
                                    size_t capacity,
                                    struct InlayError *error);

// Plays one move; 0000 passes the turn. Castling may be the king's move or the king taking its
// rook. `undo`, unless it is NULL, gets the move's record.
InlayStatus inlay_board_play(struct InlayBoard *board,
                             const char *uci,
                             struct InlayUndo *undo,
                             struct InlayError *error);

// Takes back the last move. The record of any other move is refused.
InlayStatus inlay_board_undo(struct InlayBoard *board,
                             const struct InlayUndo *undo,
                             struct InlayError *error);

// Writes a line of moves from this board in Standard Algebraic Notation, without numbers.
// Each takes at most `INLAY_MOVE_CAPACITY` bytes, and the null move is --.
InlayStatus inlay_board_to_san(const struct InlayBoard *board,
                               const char *moves,
                               char *san,
                               size_t capacity,
                               struct InlayError *error);

// Reads one legal move as people write it (Nf3, 0-0, e8Q, exd6 e.p., Ng1-f3!, g1f3), and writes
// it in UCI.
InlayStatus inlay_board_from_san(const struct InlayBoard *board,
                                 const char *san,
                                 char *uci,
                                 size_t capacity,
                                 struct InlayError *error);

// Says how the game stands, as an `INLAY_OUTCOME_`. `history` is the records of the `count` moves
// that led to the board, oldest first; only the last 150 can matter, and with none no repetition
// is seen. Mate comes before any draw, and a draw that ends the game before one to be claimed.
InlayStatus inlay_board_outcome(const struct InlayBoard *board,
                                const struct InlayUndo *history,
                                size_t count,
                                uint32_t *outcome,
                                struct InlayError *error);

// Sets `answer` to 1 if `side` could mate with its men, were the other to help, and otherwise to 0.
// It goes by the material and the bishops' colours: a lone knight can mate a king that has a pawn.
InlayStatus inlay_board_has_mating_material(const struct InlayBoard *board,
                                            uint32_t side,
                                            uint32_t *answer,
                                            struct InlayError *error);

// The bytes for a game of at most `plies` moves by both sides: some 370, and 2 for each. It is 0
// if no game can be so long.
size_t inlay_game_size(uint32_t plies);

// Begins a game in a block of `bytes`, from a board or with NULL the start position.
InlayStatus inlay_game_init(struct InlayGame *game,
                            size_t bytes,
                            const struct InlayBoard *start,
                            struct InlayError *error);

// Tells a game that its block now has `bytes`, as after a `realloc`. A block that can't hold the
// moves is refused, so call this before making one shorter.
InlayStatus inlay_game_resize(struct InlayGame *game, size_t bytes, struct InlayError *error);

// Plays a list of moves in UCI: all of them, or none. If the block is full it returns
// `INLAY_ERROR_MEMORY`. It refuses a move after `inlay_game_end` or a claim, but not after a draw
// by rule, as many recorded games have such moves.
InlayStatus inlay_game_play(struct InlayGame *game, const char *moves, struct InlayError *error);

// As `inlay_game_play`, for one move in SAN or any other form that `inlay_board_from_san` reads.
InlayStatus inlay_game_play_san(struct InlayGame *game, const char *san, struct InlayError *error);

// Takes back the last `plies` moves, and any end by `inlay_game_end` or a claim; with 0, only that.
InlayStatus inlay_game_undo(struct InlayGame *game, uint32_t plies, struct InlayError *error);

// Says how long the game is, and how it stands.
InlayStatus inlay_game_info(const struct InlayGame *game,
                            struct InlayGameInfo *info,
                            struct InlayError *error);

// Sets a board to the position after the first `plies` moves: 0 is the start, and `INLAY_GAME_NOW`
// the position that stands. Past the last move it returns `INLAY_END`.
InlayStatus inlay_game_board(const struct InlayGame *game,
                             uint32_t plies,
                             struct InlayBoard *board,
                             struct InlayError *error);

// Gives the move at `index`, counted from 0; past the last it returns `INLAY_END`.
InlayStatus inlay_game_move(const struct InlayGame *game,
                            uint32_t index,
                            struct InlayGameMove *found,
                            struct InlayError *error);

// Lists all of the game's moves, without numbers. `flags` is 0 or `INLAY_MOVES_SAN`. Each takes at
// most `INLAY_MOVE_CAPACITY` bytes, and an empty list 1.
InlayStatus inlay_game_moves(const struct InlayGame *game,
                             uint32_t flags,
                             char *moves,
                             size_t capacity,
                             struct InlayError *error);

// Ends a game that is going on. `how` is `INLAY_OUTCOME_RESIGNATION`, `_TIMEOUT`, `_AGREEMENT` or
// `_ADJUDICATION`. `side` is who resigns, whose flag has fallen or who is given the loss, and
// `INLAY_NOBODY` for a draw by agreement or adjudication. A flag only draws if the other side
// lacks mating material; `inlay_game_info` has the result.
InlayStatus inlay_game_end(struct InlayGame *game,
                           uint32_t how,
                           uint32_t side,
                           struct InlayError *error);

// Gives the `INLAY_OUTCOME_` of the draw that the side to move could claim, or
// `INLAY_OUTCOME_NONE`: in the position that stands, or else by announcing the move `uci`, which
// may be NULL.
InlayStatus inlay_game_claimable_draw(const struct InlayGame *game,
                                      const char *uci,
                                      uint32_t *outcome,
                                      struct InlayError *error);

// Ends the game with that draw, and plays the announced move if the claim needs it. A wrong claim
// is refused with `INLAY_ERROR_INVALID_VALUE`.
InlayStatus inlay_game_claim_draw(struct InlayGame *game,
                                  const char *uci,
                                  struct InlayError *error);

// Counts the move sequences of `depth` plies from the board.
InlayStatus inlay_board_perft(const struct InlayBoard *board,
                              uint32_t depth,
                              uint64_t *leaves,
                              struct InlayError *error);

// As `inlay_board_perft`, but it tells `visit` each first move's share as soon as that is known,
// and `control` can stop it. Either may be NULL.
InlayStatus inlay_board_divide(const struct InlayBoard *board,
                               uint32_t depth,
                               const struct InlayControl *control,
                               void (*visit)(void *context, const char *uci, uint64_t leaves),
                               void *context,
                               uint64_t *leaves,
                               struct InlayError *error);

// Says how many bytes `inlay_engine_init` needs for a configuration.
InlayStatus inlay_engine_size(const struct InlayConfig *config,
                              size_t *bytes,
                              struct InlayError *error);

// Builds an engine, in the start position, in the caller's `memory` of `bytes`, which is aligned
// to `INLAY_ALIGNMENT` and is the engine's until the caller is done with it. With one thread and
// no option of text or a file, the engine never allocates and needs no freeing.
InlayStatus inlay_engine_init(void *memory,
                              size_t bytes,
                              const struct InlayConfig *config,
                              struct InlayEngine **engine,
                              struct InlayError *error);

// Hosted. Makes an engine, in the start position, in memory that the library allocates. Only such
// an engine takes the options Hash, Threads and Profile.
InlayStatus inlay_engine_new(const struct InlayConfig *config,
                             struct InlayEngine **engine,
                             struct InlayError *error);

// Hosted. Ends an engine, and frees all that the library allocated for it; the block of
// `inlay_engine_init` stays the caller's. NULL is ignored, and a busy engine is refused.
InlayStatus inlay_engine_free(struct InlayEngine *engine, struct InlayError *error);

// Hosted. Learns from the finished games of the PGN file at `path`, into the file of the option
// `BookLearningFile`: for each side whose name holds `player`, in either letter case, or with
// NULL for both. It counts the games in `games`, which may be NULL. A game that can't be read is
// left out, with a notice, and a repair gets one too. `UCI_Chess960` gives the variant of games
// that name none.
// A game that is cut off before its result is left out too. A file that is packed with gzip,
// bzip2 or Zstandard is unpacked as it is read.
InlayStatus inlay_engine_learn_pgn(struct InlayEngine *engine,
                                   const char *path,
                                   const char *player,
                                   uint64_t *games,
                                   struct InlayError *error);

// Hosted. Takes a message for a person, or returns `INLAY_END` if there is none: which tablebases
// were found, that one is missing or damaged, that a FEN was repaired, or that a game was left
// out. Ask after setting an option or a position, searching or learning.
InlayStatus inlay_engine_take_notice(struct InlayEngine *engine,
                                     char *notice,
                                     size_t capacity,
                                     struct InlayError *error);

// Hosted. As `inlay_engine_take_notice`, with the notice's kind.
InlayStatus inlay_engine_next_notice(struct InlayEngine *engine,
                                     struct InlayNotice *notice,
                                     struct InlayError *error);

// Hosted. Looks a board, or with NULL the engine's position, up in the tables of `SyzygyPath`.
// For the side to move, and as if the halfmove clock were 0, `wdl` is 2 for a win, 1 for a win that
// the fifty-move rule takes away, 0 for a draw, and -1 and -2 for such losses. It returns
// `INLAY_END` if a table that it needs is lacking, or a side may castle.
InlayStatus inlay_engine_probe_wdl(struct InlayEngine *engine,
                                   const struct InlayBoard *board,
                                   int32_t *wdl,
                                   struct InlayError *error);

// Hosted. As `inlay_engine_probe_wdl`, for the plies to the next capture, pawn move or mate:
// negative for the loser, 0 in a draw, and beyond 100 where the fifty-move rule decides. Tables
// that store whole moves may give one ply too few.
InlayStatus inlay_engine_probe_dtz(struct InlayEngine *engine,
                                   const struct InlayBoard *board,
                                   int32_t *dtz,
                                   struct InlayError *error);

// Sets the game: a FEN, or NULL for the start position, and then any number of moves, or NULL.
// The FEN is read as by `inlay_board_set`, in the variant of the option `UCI_Chess960`; until that
// is set, the variant is unstated. `inlay_engine_take_repairs` tells what was mended.
InlayStatus inlay_engine_set_position(struct InlayEngine *engine,
                                      const char *fen,
                                      const char *moves,
                                      struct InlayError *error);

// Sets the position that a game has reached, with the moves that led to it. The engine keeps
// nothing of the game's block.
InlayStatus inlay_engine_set_game(struct InlayEngine *engine,
                                  const struct InlayGame *game,
                                  struct InlayError *error);

// Sets a board's position, as the first of a game.
InlayStatus inlay_engine_set_board(struct InlayEngine *engine,
                                   const struct InlayBoard *board,
                                   struct InlayError *error);

// Appends one or more moves to the game, which may be of any length.
InlayStatus inlay_engine_play(struct InlayEngine *engine,
                              const char *moves,
                              struct InlayError *error);

// Copies the position that the game has reached to a board, without the moves that led to it.
InlayStatus inlay_engine_board(struct InlayEngine *engine,
                               struct InlayBoard *board,
                               struct InlayError *error);

// Gives the engine something unpredictable, such as a timer's count at the first key press, from
// which `Variety`, the book and the human levels draw while the option `Seed` is 0. A hosted build
// gets its own from the system; any other plays the same games after each start without this.
InlayStatus inlay_engine_set_entropy(struct InlayEngine *engine,
                                     uint32_t entropy,
                                     struct InlayError *error);

// Forgets all that searches have learned, as for a new game, and keeps the position and the
// options. In the full profile it takes microseconds, whatever the size of the table.
InlayStatus inlay_engine_clear(struct InlayEngine *engine, struct InlayError *error);

// Takes the `INLAY_REPAIR_` bits of the last call that gave the engine FENs: for a batch, those
// of all its positions together. Unless they are taken, a hosted build has a notice of them. A
// build of the tiny profile alone keeps none.
InlayStatus inlay_engine_take_repairs(struct InlayEngine *engine,
                                      uint32_t *repairs,
                                      struct InlayError *error);

// Describes the option at `index`, counted from 0; past the last it returns `INLAY_END`.
// The order may change from release to release.
InlayStatus inlay_option_info(uint32_t index, struct InlayOption *option, struct InlayError *error);

// Sets an option. Letter case, spaces and underscores in its name don't matter, and a NULL value
// is empty. Hash, Threads and Profile move the engine's contents to a new block, with its game,
// its network and its other options; if that can't be had, the old one is kept. An empty
// `UCI_Chess960` leaves the variant unstated again.
InlayStatus inlay_engine_set_option(struct InlayEngine *engine,
                                    const char *name,
                                    const char *value,
                                    struct InlayError *error);

// Writes an option's value as `inlay_engine_set_option` takes it. Hash is rounded down, and only
// a hosted build keeps the values of text.
InlayStatus inlay_engine_get_option(struct InlayEngine *engine,
                                    const char *name,
                                    char *value,
                                    size_t capacity,
                                    struct InlayError *error);

// Ends the search as soon as it has a move. Safe from any thread, signal handler or interrupt.
InlayStatus inlay_control_stop(struct InlayControl *control);

// Says that the opponent has played the move pondered on, and that our clock is running. Safe
// from any thread, signal handler or interrupt.
InlayStatus inlay_control_ponderhit(struct InlayControl *control);

// Takes both signals back.
InlayStatus inlay_control_reset(struct InlayControl *control);

// Searches the engine's position, and gives the best line. `host` may be NULL. A search that
// nothing could end is refused. With one thread, a cleared engine and a limit of depth or nodes,
// the result is the same on every processor.
InlayStatus inlay_search(struct InlayEngine *engine,
                         const struct InlayLimits *limits,
                         const struct InlayHost *host,
                         struct InlayResult *result,
                         struct InlayError *error);

// As `inlay_search`, but it chooses only among `moves`; among all if that is NULL or empty.
// Each slice of such a search takes the same moves.
InlayStatus inlay_search_among(struct InlayEngine *engine,
                               const char *moves,
                               const struct InlayLimits *limits,
                               const struct InlayHost *host,
                               struct InlayResult *result,
                               struct InlayError *error);

// Gives the last search's line at `index`, counted from 0; past the last it returns `INLAY_END`.
InlayStatus inlay_engine_line(struct InlayEngine *engine,
                              uint32_t index,
                              struct InlayResult *result,
                              struct InlayError *error);

// Searches a fixed list of positions with one thread, to `depth`, or the profile's own for 0. The
// table must have at least the profile's default size. It leaves the engine cleared, in the start
// position.
InlayStatus inlay_engine_bench(struct InlayEngine *engine,
                               uint32_t depth,
                               struct InlayBench *bench,
                               struct InlayError *error);

// Says what `bot` does at this turn, by the search that has just ended. Call it once the engine
// has searched for a move, and before it gets another position. It searches nothing itself.
InlayStatus inlay_engine_decide(struct InlayEngine *engine,
                                struct InlayBot *bot,
                                struct InlayDecision *decision,
                                struct InlayError *error);

// Evaluates a board, or with NULL the engine's position, as the option Evaluation says.
InlayStatus inlay_evaluate(struct InlayEngine *engine,
                           const struct InlayBoard *board,
                           struct InlayEvaluation *evaluation,
                           struct InlayError *error);

// Gives the row at `index`, counted from 0, of the board's classic evaluation; past the last it
// returns `INLAY_END`. Every board has the same rows, but they may change in any release.
InlayStatus inlay_board_explain(const struct InlayBoard *board,
                                uint32_t index,
                                struct InlayTerm *term,
                                struct InlayError *error);

// Evaluates with the network file in `bytes` from now on, or with NULL the built-in one, and
// clears the engine. The bytes are aligned to `INLAY_ALIGNMENT`, and are borrowed: they stay
// unchanged until the engine has another network or is done with. Engines may share them.
InlayStatus inlay_engine_set_network(struct InlayEngine *engine,
                                     const void *bytes,
                                     size_t length,
                                     struct InlayError *error);

// The `INLAY_ZONE_` of a side that wins and draws so many games of a thousand, as `wdl[0]` and
// `wdl[1]` of a result or an evaluation say.
uint32_t inlay_zone(uint32_t win, uint32_t draw);

// The name of an `INLAY_ZONE_`, such as "Capablanca-Tal"; empty for any other number.
const char *inlay_zone_name(uint32_t zone);

// Plays at the human level of `rating`, from 600 to 2850, or with 0 at full strength. It sets the
// options `UCI_Elo` and `UCI_LimitStrength`, and spares firmware the table of options.
InlayStatus inlay_engine_set_level(struct InlayEngine *engine,
                                   uint32_t rating,
                                   struct InlayError *error);

// Gives the moves that a person of this lichess blitz `rating`, from 600 to 2850, would play in
// the engine's position, the likeliest first. `moves` gets as many as fit its `capacity`, and
// `count` how many that was. The game's last two moves count, if the engine was given them. It
// takes some thousands of nodes, and clears the engine.
InlayStatus inlay_engine_human_moves(struct InlayEngine *engine,
                                     uint32_t rating,
                                     struct InlayHumanMove *moves,
                                     size_t capacity,
                                     size_t *count,
                                     struct InlayError *error);

// Tells `visit` of each node, down to `depth` plies, in the tree of the last search with the option
// Search at MCTS: the root first, and after each node its children, best first. `visit` returns 0
// to go on; anything else ends the call with `INLAY_STOPPED`. Without a tree it returns
// `INLAY_END`. Libraries built without the cargo feature `mcts` lack this call.
InlayStatus inlay_engine_tree(struct InlayEngine *engine,
                              uint32_t depth,
                              int32_t (*visit)(void *context, const struct InlayTreeNode *node),
                              void *context,
                              struct InlayError *error);

// Evaluates each position of a batch, and leaves the engine's own as it is. `centipawns` gets one
// number for each, and `wdl`, unless it is NULL, three; a bad position's are 0.
InlayStatus inlay_evaluate_many(struct InlayEngine *engine,
                                const struct InlayBatch *batch,
                                int32_t *centipawns,
                                uint32_t *wdl,
                                struct InlayError *error);

// Searches each position of a batch with one thread and a cleared engine, so that its result
// depends on no other. The engine is left in the last position that it searched.
//
// `results` has `lines` pointers for each position, which get its best lines; set `MultiPV` to
// match. Those that get no line are zeroed, but for `size`. If `host` stops the batch, the call
// and each position that wasn't searched to its limit have the status `INLAY_STOPPED`.
// A batch is analysis: it always has `INLAY_LIMIT_FULL_STRENGTH`.
InlayStatus inlay_search_many(struct InlayEngine *engine,
                              const struct InlayBatch *batch,
                              const struct InlayLimits *limits,
                              const struct InlayHost *host,
                              struct InlayResult *const *results,
                              uint32_t lines,
                              struct InlayError *error);

// Gives the engine the Polyglot or EPD book in `bytes`, or with NULL the built-in one, to play
// from while the option `OwnBook` is on. The bytes have any alignment, and are borrowed: they stay
// unchanged until the engine has another book or is done with. Engines may share them.
InlayStatus inlay_engine_set_book(struct InlayEngine *engine,
                                  const void *bytes,
                                  size_t length,
                                  struct InlayError *error);

// Plays from the small book, of the built-in one's likeliest lines, and turns `OwnBook` on. With
// this and the next calls, firmware links only the book or the reader that it uses.
InlayStatus inlay_engine_use_small_book(struct InlayEngine *engine, struct InlayError *error);

// Plays from a Polyglot book, borrowed as by `inlay_engine_set_book`, and turns `OwnBook` on.
InlayStatus inlay_engine_use_polyglot_book(struct InlayEngine *engine,
                                           const void *bytes,
                                           size_t length,
                                           struct InlayError *error);

// Plays from an EPD book, borrowed as by `inlay_engine_set_book`, and turns `OwnBook` on.
InlayStatus inlay_engine_use_epd_book(struct InlayEngine *engine,
                                      const void *bytes,
                                      size_t length,
                                      struct InlayError *error);

// Gives back the engine's book, and turns `OwnBook` off.
InlayStatus inlay_engine_use_no_book(struct InlayEngine *engine, struct InlayError *error);

// Gives the book's move at `index`, counted from 0, for the engine's position; past the last it
// returns `INLAY_END`.
InlayStatus inlay_engine_book_move(struct InlayEngine *engine,
                                   uint32_t index,
                                   struct InlayBookMove *book_move,
                                   struct InlayError *error);

// Has the engine learn in the caller's `memory` of `bytes`, or with NULL not at all. It takes 20
// bytes and 28 for each move, at any alignment, and is the engine's until it has other memory or
// is done with. Its first `saved` bytes are what was learned before, or none. A hosted program can
// set the option `BookLearningFile` instead.
InlayStatus inlay_engine_set_learning(struct InlayEngine *engine,
                                      void *memory,
                                      size_t bytes,
                                      size_t saved,
                                      struct InlayError *error);

// Says how many bytes at the start of the memory for learning are to be saved; 0 if there is none.
InlayStatus inlay_engine_learned_bytes(struct InlayEngine *engine,
                                       size_t *bytes,
                                       struct InlayError *error);

// Learns from a game, given as to `inlay_engine_set_position`, in which the engine played `side`
// (`INLAY_WHITE` or `INLAY_BLACK`). `result` is 1-0, 0-1 or 1/2-1/2. With the option
// `BookLearningFile`, that file has it when the call returns. The engine's own game stays as it is.
InlayStatus inlay_engine_learn(struct InlayEngine *engine,
                               const char *fen,
                               const char *moves,
                               const char *result,
                               uint32_t side,
                               struct InlayError *error);

// Lays out the `moves` that were played from `board`, one to each element of `game`, and gives
// their `count`. With NULL for `game` it only counts. A null move, 0000, is never marked.
InlayStatus inlay_review_lay_out(const struct InlayBoard *board,
                                 const char *moves,
                                 struct InlayReviewEntry *game,
                                 size_t capacity,
                                 size_t *count,
                                 struct InlayError *error);

// Reviews a game that has been laid out. If `host` stops it, the status is `INLAY_STOPPED`, and
// the same call goes on from where it was. `host` may be NULL, and its `progress` isn't called.
//
// `limits` are those of the first look at each position: a depth, nodes or a time, or with none
// or NULL `INLAY_REVIEW_NODES`. A verdict in doubt gets up to four times as much. The searches
// take one thread and full strength. The engine keeps its game and options, but is cleared.
InlayStatus inlay_review_game(struct InlayEngine *engine,
                              struct InlayReviewEntry *game,
                              size_t count,
                              const struct InlayLimits *limits,
                              const struct InlayHost *host,
                              struct InlayError *error);

// Does one move's share of `inlay_review_game` ahead of it, to show progress or to share a game
// among engines. If those are alike in options and table, the review is the same either way. The
// move has a verdict at once, which the game's review may still correct by the moves around it.
InlayStatus inlay_review_move(struct InlayEngine *engine,
                              struct InlayReviewEntry *entry,
                              const struct InlayLimits *limits,
                              const struct InlayHost *host,
                              struct InlayError *error);

// Gives the verdict on a move that has been reviewed.
InlayStatus inlay_review_verdict(const struct InlayReviewEntry *entry,
                                 struct InlayMoveReview *verdict,
                                 struct InlayError *error);

// Sums up the moves of `side`, `INLAY_WHITE` or `INLAY_BLACK`, in a game that has been reviewed.
InlayStatus inlay_review_player(const struct InlayReviewEntry *game,
                                size_t count,
                                uint32_t side,
                                struct InlayPlayerReview *player,
                                struct InlayError *error);

// The accuracy of so many `moves`, of any games, whose penalties add up to `penalty`: 100 points,
// halved by every 10 of the mean. It is in hundredths of a point, and 0 if there is no move.
uint32_t inlay_review_accuracy(uint64_t penalty, uint32_t moves);

// The winning chances of a score of an `INLAY_SCORE_` kind, in hundredths of a point: where
// people's results from there lie between those from a lost game, 0, and a won one, 100 points.
uint32_t inlay_review_chances(uint32_t score_kind, int32_t score);

// Names the tactics of a `line` of up to 512 moves with lichess's words, parted by spaces: fork,
// pin, skewer, discoveredAttack, doubleCheck, hangingPiece, trappedPiece, promotion,
// underPromotion, sacrifice, mate, backRankMate, smotheredMate, and mateIn1 to mateIn5.
//
// They are those of the side that begins the line. If it ends with a move of the other side,
// which has mated or gained material, it is read as with the flag `INLAY_THEMES_OF_REPLY`.
InlayStatus inlay_board_themes(const struct InlayBoard *board,
                               const char *line,
                               uint32_t flags,
                               char *themes,
                               size_t capacity,
                               struct InlayError *error);

// Makes a puzzle of a reviewed move. It returns `INLAY_END` unless that is a mistake or a blunder
// with exactly one good move before or after it. The rest is as for `inlay_review_game`, but of
// `limits` only the nodes count, and never fewer than `INLAY_REVIEW_NODES`.
InlayStatus inlay_review_puzzle(struct InlayEngine *engine,
                                const struct InlayReviewEntry *entry,
                                const struct InlayLimits *limits,
                                const struct InlayHost *host,
                                struct InlayPuzzle *puzzle,
                                struct InlayError *error);

// Says how many players of a lichess blitz `rating` would have found the best move, where the
// reviewed one is marked, or that one where it is praised. For any other it returns `INLAY_END`.
// A rating beyond the range of `UCI_Elo` counts as its nearer end. The engine is cleared.
InlayStatus inlay_review_difficulty(struct InlayEngine *engine,
                                    const struct InlayReviewEntry *entry,
                                    uint32_t rating,
                                    struct InlayDifficulty *difficulty,
                                    struct InlayError *error);

// Lists the back ends that this processor can run, the one that engines choose first.
InlayStatus inlay_backends(char *names, size_t capacity, struct InlayError *error);

// Makes an engine use one of `inlay_backends`, for a test. It changes speed, and never a result.
InlayStatus inlay_engine_set_backend(struct InlayEngine *engine,
                                     const char *name,
                                     struct InlayError *error);

// The bytes that a reader needs.
size_t inlay_pgn_reader_size(void);

// Builds a reader, at the start of a file, in the caller's `memory` of `bytes`, which is aligned
// to `INLAY_ALIGNMENT`.
InlayStatus inlay_pgn_reader_init(void *memory,
                                  size_t bytes,
                                  struct InlayPgnReader **reader,
                                  struct InlayError *error);

// Chooses the variant of games that have no Variant tag: `INLAY_STANDARD`, `INLAY_CHESS960` or, as
// at first, `INLAY_VARIANT_UNSTATED`.
InlayStatus inlay_pgn_reader_set_variant(struct InlayPgnReader *reader,
                                         uint32_t variant,
                                         struct InlayError *error);

// Names the letters of king, queen, rook, bishop and knight in UTF-8, such as "KDTLS", with spaces
// between if one is longer than a character. NULL or "" is English.
InlayStatus inlay_pgn_reader_set_letters(struct InlayPgnReader *reader,
                                         const char *letters,
                                         struct InlayError *error);

// Gives the next event of a chunk of the file, which may be cut anywhere. It reads from `*offset`
// and moves that on. `INLAY_END` means that the chunk is used up: go on with the next, from 0, or
// with `inlay_pgn_finish`.
InlayStatus inlay_pgn_read(struct InlayPgnReader *reader,
                           const void *chunk,
                           size_t length,
                           size_t *offset,
                           struct InlayPgnEvent *event,
                           struct InlayError *error);

// Gives the next of the events that had to wait for the end of the file; call it until
// `INLAY_END`.
InlayStatus inlay_pgn_finish(struct InlayPgnReader *reader,
                             struct InlayPgnEvent *event,
                             struct InlayError *error);

// Copies the position that the last event left to a board: at a game's end, that after its main
// line.
InlayStatus inlay_pgn_reader_board(struct InlayPgnReader *reader,
                                   struct InlayBoard *board,
                                   struct InlayError *error);

// The bytes that a writer needs.
size_t inlay_pgn_writer_size(void);

// Builds a writer, at the start of a game, in the caller's `memory` of `bytes`, which is aligned
// to `INLAY_ALIGNMENT`.
InlayStatus inlay_pgn_writer_init(void *memory,
                                  size_t bytes,
                                  struct InlayPgnWriter **writer,
                                  struct InlayError *error);

// Writes the text that an event adds to the file, which may be none. It fits 256 bytes and twice
// the event's own texts. `GAME_START` drops an unfinished game, and `SETUP` writes the tags that
// its position still needs; a game needs neither.
InlayStatus inlay_pgn_write(struct InlayPgnWriter *writer,
                            const struct InlayPgnEvent *event,
                            char *pgn,
                            size_t capacity,
                            struct InlayError *error);

// Makes `game` the main line and the result of the game at `index`, counted from 0, in the whole
// text `pgn` of `length` bytes; past the last it returns `INLAY_END`. `reader` lends its memory,
// variant and letters, and loses its place in any file. `listen`, unless it is NULL, hears each
// event of that game, and so its tags, comments and notices; their `line` is set only in a notice
// or an error. It must not use the game or the reader.
InlayStatus inlay_game_read_pgn(struct InlayGame *game,
                                struct InlayPgnReader *reader,
                                const void *pgn,
                                size_t length,
                                uint32_t index,
                                void (*listen)(void *context, const struct InlayPgnEvent *event),
                                void *context,
                                struct InlayError *error);

// Writes a game in PGN's export format. `tags` is `count` pairs of a name and a value, so twice as
// many texts. Result, Variant, `SetUp` and FEN are always the game's own, and Termination unless it
// is given. `writer` lends its memory, and drops an unfinished game. The text fits 512 bytes, 24
// for each ply, and for each tag 8 and twice its texts.
InlayStatus inlay_game_write_pgn(const struct InlayGame *game,
                                 struct InlayPgnWriter *writer,
                                 const char *const *tags,
                                 size_t count,
                                 char *pgn,
                                 size_t capacity,
                                 struct InlayError *error);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* INLAY_H */
