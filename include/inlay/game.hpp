// A whole game: its start, its moves and its end.

#ifndef INLAY_GAME_HPP
#define INLAY_GAME_HPP

#include "board.hpp"

INLAY_BEGIN_NAMESPACE

using GameInfo = Sized<InlayGameInfo>;
using GameMove = Sized<InlayGameMove>;

// A game of any length. A copy is a game of its own.
class Game {
public:
    // The FEN and the variant are as for a Board.
    explicit Game(const std::string &fen = {}, std::uint32_t variant = INLAY_VARIANT_UNSTATED)
        : Game(Board(fen, variant)) {}

    // Begins where the board stands, without the moves that led there.
    explicit Game(const Board &start) : repairs_(start.repairs()) {
        if (!start) return;
        memory_.resize(words_for(256));
        if (!detail::call(inlay_game_init, get(), bytes(), start.get())) memory_.clear();
    }

    // False if, without exceptions, its FEN was refused. It then refuses every call.
    explicit operator bool() const noexcept { return !memory_.empty(); }

    // The INLAY_REPAIR_ bits of what had to be mended in the FEN.
    std::uint32_t repairs() const noexcept { return repairs_; }

    // Plays one or more moves in UCI or SAN: all of them, or none.
    bool play(const std::string &moves) {
        const auto uci = detail::in_uci(*board().get(), moves, detail::List::line);
        // Or an empty line would pass for the player's move.
        if (uci && uci->empty()) return detail::refuse({INLAY_ERROR_SYNTAX, 0, 0, "the text has no move"});
        return uci && reserve(plies() + uci->size() / 5) && detail::call(inlay_game_play, get(), *uci);
    }

    // Takes back so many moves, and any end that was declared or claimed; with 0, only that. It
    // gives false, and changes nothing, if there are fewer.
    bool undo(std::uint32_t count = 1) { return count <= plies() && detail::call(inlay_game_undo, get(), count); }

    GameInfo info() const { return detail::value<GameInfo>(inlay_game_info, get()); }
    std::uint32_t plies() const { return info().plies; }
    // An INLAY_OUTCOME_.
    std::uint32_t outcome() const { return info().outcome; }
    // 1-0, 0-1, 1/2-1/2 or *.
    std::string result() const { return info().result; }

    // The position that stands, with its FEN and legal moves.
    Board board() const { return Board(detail::value<InlayBoard>(inlay_game_board, get(), now)); }

    // The position after so many plies, if the game has them: 0 is the start.
    std::optional<Board> board_after(std::uint32_t count) const {
        const auto board = detail::maybe<InlayBoard>(inlay_game_board, get(), count);
        return board ? std::optional<Board>(*board) : std::nullopt;
    }

    // The move at `index`, counted from 0, with its number, its SAN and its pieces.
    std::optional<GameMove> move(std::uint32_t index) const {
        return detail::maybe<GameMove>(inlay_game_move, get(), index);
    }

    // All of the moves, parted by spaces: in UCI, or with INLAY_MOVES_SAN in SAN.
    std::string moves(std::uint32_t flags = 0) const {
        return detail::text(std::size_t{plies()} * INLAY_MOVE_CAPACITY + 1, inlay_game_moves, get(), flags);
    }

    // A side is INLAY_WHITE or INLAY_BLACK.
    bool resign(std::uint32_t side) { return end(INLAY_OUTCOME_RESIGNATION, side); }
    bool flag(std::uint32_t side) { return end(INLAY_OUTCOME_TIMEOUT, side); }
    bool agree_draw() { return end(INLAY_OUTCOME_AGREEMENT, INLAY_NOBODY); }
    // With INLAY_NOBODY it is a draw.
    bool adjudicate(std::uint32_t loser) { return end(INLAY_OUTCOME_ADJUDICATION, loser); }

    // The INLAY_OUTCOME_ of the draw that can be claimed, now or by announcing a move.
    std::uint32_t claimable_draw(const std::string &announced = {}) const {
        const auto uci = announcement(announced);
        return uci ? detail::value<std::uint32_t>(inlay_game_claimable_draw, get(), detail::text_or_null(*uci)) : 0;
    }

    bool claim_draw(const std::string &announced = {}) {
        const auto uci = announcement(announced);
        return uci && reserve(std::size_t{plies()} + 1) &&
               detail::call(inlay_game_claim_draw, get(), detail::text_or_null(*uci));
    }

    // Makes room for so many plies in all. Only a C function that adds moves needs this.
    bool reserve(std::size_t count) {
        const std::size_t words = count < UINT32_MAX ? words_for(static_cast<std::uint32_t>(count)) : 0;
        if (words == 0) return detail::refuse({INLAY_ERROR_MEMORY, 0, 0, "no game can be so long"});
        if (*this && words > memory_.size()) memory_.resize(words);
        return detail::call(inlay_game_resize, get(), bytes());
    }

    // It lasts until the game grows.
    InlayGame *get() noexcept { return *this ? reinterpret_cast<InlayGame *>(memory_.data()) : nullptr; }
    const InlayGame *get() const noexcept { return const_cast<Game *>(this)->get(); }

private:
    static constexpr std::uint32_t now = INLAY_GAME_NOW;

    struct alignas(8) Word {
        unsigned char bytes[8];
    };

    static std::size_t words_for(std::uint32_t count) {
        return (inlay_game_size(count) + sizeof(Word) - 1) / sizeof(Word);
    }

    std::size_t bytes() const noexcept { return memory_.size() * sizeof(Word); }

    bool end(std::uint32_t how, std::uint32_t side) { return detail::call(inlay_game_end, get(), how, side); }

    std::optional<std::string> announcement(const std::string &move) const {
        if (move.empty()) return move;
        const std::string uci = board().from_san(move);
        return uci.empty() ? std::nullopt : std::optional<std::string>(uci);
    }

    std::vector<Word> memory_;
    std::uint32_t repairs_;
};

INLAY_END_NAMESPACE

#endif // INLAY_GAME_HPP
