// The engine plays itself, and the game is printed in SAN.
//
//     cmake -B build && cmake --build build && build/self-play
#include <iostream>

#include <inlay.hpp>

int main() try {
    inlay::Engine engine;
    inlay::Board board;
    inlay::Limits limits;
    limits.nodes = 5000;

    while (board.outcome() == INLAY_OUTCOME_NONE) {
        const inlay::Result best = engine.search(limits);
        const inlay::BoardInfo info = board.info();
        if (info.side_to_move == INLAY_WHITE) std::cout << info.fullmove_number << ". ";
        std::cout << board.to_san(best.best_move) << ' ';
        board.play(best.best_move);
        engine.play(best.best_move);
    }
    const bool white_moves = board.info().side_to_move == INLAY_WHITE;
    const bool is_mate = board.outcome() == INLAY_OUTCOME_CHECKMATE;
    std::cout << (!is_mate ? "1/2-1/2" : white_moves ? "0-1" : "1-0") << '\n';
} catch (const inlay::Error &error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}
