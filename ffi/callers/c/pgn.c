#include <stdlib.h>

#include "check.h"

static const char GAMES[] = "[White \"R\xe9ti\"]\r\n\r\n1.e4! {best} (1.d4 --) e5 1-0\n\n"
                            "[White \"Bad\"]\n\n1. e5 *\n\n"
                            "[FEN \"" MATE_IN_ONE "\"]\n\n1. Ra8";

static const char CLEAN[] = "[White \"R\xc3\xa9ti\"]\n\n1. e4 $1 {best} (1. d4 --) 1... e5 1-0\n\n"
                            "[White \"Bad\"]\n"
                            "[FEN \"" MATE_IN_ONE "\"]\n\n1. Ra8# *\n\n";

static int copy(InlayPgnWriter *writer, const InlayPgnEvent *event, char *pgn, int *errors) {
    if (event->kind != INLAY_PGN_ERROR) return inlay_pgn_write(writer, event, pgn + strlen(pgn), 256, NULL);
    CHECK(event->line == 7 && event->value == INLAY_ERROR_ILLEGAL_MOVE);
    SAME(event->name, "e5");
    ++*errors;
    return 0;
}

static int options_are_taken_and_notices_given(InlayPgnReader *reader) {
    static const char GAME[] = "[FEN \"4k3/8/8/8/8/8/8/5KR1 w K - 0 1\"]\n1. O-O (1. Tg9) Kd7 *";
    InlayPgnEvent event = {.size = sizeof event};
    size_t offset = 0;
    int moves = 0, notices = 0;
    CHECK(inlay_pgn_reader_set_variant(reader, 9, NULL) == INLAY_ERROR_INVALID_VALUE);
    CHECK(inlay_pgn_reader_set_letters(reader, "KD", NULL) == INLAY_ERROR_INVALID_VALUE);
    OK(inlay_pgn_reader_set_variant(reader, INLAY_CHESS960, NULL));
    OK(inlay_pgn_reader_set_letters(reader, "KDTLS", NULL));
    while (inlay_pgn_read(reader, GAME, strlen(GAME), &offset, &event, NULL) == INLAY_OK) {
        moves += event.kind == INLAY_PGN_MOVE;
        if (event.kind != INLAY_PGN_NOTICE) continue;
        CHECK(event.line == 2 && event.value == INLAY_PGN_NOTICE_FAULTY_VARIATION);
        SAME(event.name, "1. Tg9");
        notices++;
    }
    CHECK(moves == 2 && notices == 1);
    return 0;
}

int games_pass_from_a_reader_to_a_writer(void) {
    size_t reader_bytes = inlay_pgn_reader_size(), writer_bytes = inlay_pgn_writer_size();
    char *memory = malloc(reader_bytes + writer_bytes + INLAY_ALIGNMENT), *block = aligned(memory);
    InlayPgnReader *reader;
    InlayPgnWriter *writer;
    InlayPgnEvent event = {.size = sizeof event};
    InlayBoard board;
    uint32_t outcome;
    char pgn[1024] = "";
    int errors = 0;
    CHECK(inlay_pgn_reader_init(block, 100, &reader, NULL) == INLAY_ERROR_MEMORY);
    OK(inlay_pgn_reader_init(block, reader_bytes, &reader, NULL));
    OK(inlay_pgn_writer_init(block + reader_bytes, writer_bytes, &writer, NULL));

    for (const char *byte = GAMES; *byte; byte++) {
        size_t offset = 0;
        while (inlay_pgn_read(reader, byte, 1, &offset, &event, NULL) == INLAY_OK) {
            OK(copy(writer, &event, pgn, &errors));
        }
        CHECK(offset == 1);
    }
    while (inlay_pgn_finish(reader, &event, NULL) == INLAY_OK) OK(copy(writer, &event, pgn, &errors));
    SAME(pgn, CLEAN);
    OK(inlay_pgn_reader_board(reader, &board, NULL));
    OK(inlay_board_outcome(&board, NULL, 0, &outcome, NULL));
    CHECK(errors == 1 && outcome == INLAY_OUTCOME_CHECKMATE);

    event = (InlayPgnEvent){.size = sizeof event, .kind = INLAY_PGN_MOVE, .san = "Nf3"};
    CHECK(inlay_pgn_write(writer, &event, pgn, 4, NULL) == INLAY_ERROR_SHORT_BUFFER);
    OK(inlay_pgn_write(writer, &event, pgn, sizeof pgn, NULL));
    SAME(pgn, "1. Nf3");

    OK(inlay_pgn_reader_init(block, reader_bytes, &reader, NULL));
    OK(options_are_taken_and_notices_given(reader));
    free(memory);
    return 0;
}
