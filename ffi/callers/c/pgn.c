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
    free(memory);
    return 0;
}
