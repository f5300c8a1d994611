// A game against a level, with a move taken back. It is saved as PGN, and then reviewed.
//
//     cmake -B build && cmake --build build && build/play-and-review game.pgn
#include <fstream>
#include <iostream>

#include <inlay.hpp>

static void reply(inlay::Engine &engine, inlay::Game &game) {
    engine.set_game(game);
    game.play(engine.search({.move_time_ms = 1000}).best_move);
}

static void print_review(inlay::Engine &engine, const inlay::Game &game) {
    static const char *const marks[] = {"", "?!", "?", "??"};
    inlay::Review review(game);
    review.run(engine, {.nodes = 5000});
    for (std::uint32_t ply = 0; ply < game.plies(); ++ply) {
        const inlay::MoveReview verdict = review.move(ply);
        if (verdict.judgement == INLAY_JUDGEMENT_NONE) continue;
        const inlay::GameMove move = *game.move(ply);
        std::cout << move.number << (move.side == INLAY_WHITE ? ". " : "... ") << move.san
                  << marks[verdict.judgement] << ' ' << verdict.reason << '\n';
    }
    std::cout << "Accuracy: White " << review.player(INLAY_WHITE).accuracy / INLAY_REVIEW_POINT << ", Black "
              << review.player(INLAY_BLACK).accuracy / INLAY_REVIEW_POINT << '\n';
}

int main(int argc, char **argv) try {
    inlay::Engine opponent, player;
    opponent.set_level(1800);
    inlay::Game game;

    game.play("f3");
    reply(opponent, game);
    std::cout << "Taking back " << game.moves(INLAY_MOVES_SAN) << '\n';
    game.undo(2);

    // A beginner's level stands in for the person at the board.
    player.set_level(700);
    game.play("e4");
    while (game.outcome() == INLAY_OUTCOME_NONE) reply(game.plies() % 2 ? opponent : player, game);

    std::ofstream file(argc > 1 ? argv[1] : "game.pgn");
    file << inlay::write_pgn(game, {{"White", "Beginner"}, {"Black", "Inlay 1800"}}) << std::flush;
    if (!file) throw std::runtime_error("the game can't be saved");
    std::cout << "Saved " << game.plies() << " plies: " << game.result() << '\n';

    print_review(opponent, game);
} catch (const std::exception &error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}
