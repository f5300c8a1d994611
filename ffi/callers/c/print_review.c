/* Prints the review of a game, for Python's tests to compare: print_review NODES "e2e4 e7e5 ..." */
#include <stdlib.h>

#include "check.h"

int main(int argc, char **argv) {
    InlayEngine *engine;
    InlayBoard board;
    InlayLimits limits = {.size = sizeof limits};
    InlayMoveReview move = {.size = sizeof move};
    InlayPlayerReview player = {.size = sizeof player};
    InlayPuzzle puzzle = {.size = sizeof puzzle};
    InlayDifficulty difficulty = {.size = sizeof difficulty};
    static InlayReviewEntry game[200];
    size_t count;
    CHECK(argc == 3);
    limits.nodes = strtoull(argv[1], NULL, 10);
    OK(inlay_engine_new(NULL, &engine, NULL));
    OK(inlay_board_set(&board, NULL, INLAY_STANDARD, NULL, NULL));
    OK(inlay_review_lay_out(&board, argv[2], game, sizeof game / sizeof *game, &count, NULL));
    OK(inlay_review_game(engine, game, count, &limits, NULL, NULL));

    for (size_t ply = 0; ply < count; ply++) {
        OK(inlay_review_verdict(&game[ply], &move, NULL));
        if (inlay_review_difficulty(engine, &game[ply], 1200, &difficulty, NULL) != INLAY_OK)
            difficulty.sentence[0] = 0;
        printf("%s|%d|%d|%u|%s|%s|%s|%s|%s\n", move.played, move.score, move.best_score, move.judgement,
               move.best_line, move.refutation, move.reason, move.praise, difficulty.sentence);
    }
    for (uint32_t side = INLAY_WHITE; side <= INLAY_BLACK; side++) {
        OK(inlay_review_player(game, count, side, &player, NULL));
        printf("%.2f\n", (double)player.accuracy / INLAY_REVIEW_POINT);
    }
    for (size_t ply = 0; ply < count; ply++) {
        if (inlay_review_puzzle(engine, &game[ply], &limits, NULL, &puzzle, NULL) == INLAY_OK)
            printf("%s|%s|%s\n", puzzle.fen, puzzle.solution, puzzle.themes);
    }
    return inlay_engine_free(engine, NULL);
}
