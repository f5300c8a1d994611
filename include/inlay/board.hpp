// A position and its rules.

#ifndef INLAY_BOARD_HPP
#define INLAY_BOARD_HPP

#include "calls.hpp"

INLAY_BEGIN_NAMESPACE

using BoardInfo = Sized<InlayBoardInfo>;

// A position, and what it takes to undo its moves and to count repetitions.
class Board {
public:
    // An empty FEN is the start position. One whose castling rights only fit Chess960 needs a variant.
    explicit Board(const std::string &fen = {}, std::uint32_t variant = INLAY_VARIANT_UNSTATED) {
        is_set_ = detail::is_whole(fen) &&
                  detail::call(inlay_board_set, &board_, detail::text_or_null(fen), variant, &repairs_);
    }
    explicit Board(const InlayBoard &board) : board_(board) {}

    // False if, without exceptions, its FEN was refused. It then refuses every call.
    explicit operator bool() const noexcept { return is_set_; }

    // The INLAY_REPAIR_ bits of what had to be mended in the FEN.
    std::uint32_t repairs() const noexcept { return repairs_; }

    std::string fen(std::uint32_t flags = 0) const {
        return detail::text(INLAY_FEN_CAPACITY, inlay_board_fen, &board_, flags);
    }

    BoardInfo info() const { return detail::value<BoardInfo>(inlay_board_info, &board_); }

    std::vector<std::string> legal_moves() const {
        return detail::words(detail::text(INLAY_MOVE_LIST_CAPACITY, inlay_board_legal_moves, &board_));
    }

    // Plays a move in UCI or SAN.
    bool play(const std::string &move) {
        InlayBoard next = board_;
        InlayUndo undo;
        const std::string uci = from_san(move);
        if (uci.empty() || !detail::call(inlay_board_play, &next, uci, &undo)) return false;
        history_.push_back(undo);
        board_ = next;
        return true;
    }

    // Takes back the last move; false if there is none.
    bool undo() {
        if (history_.empty() || !detail::call(inlay_board_undo, &board_, &history_.back())) return false;
        history_.pop_back();
        return true;
    }

    // A line of UCI moves from here, in SAN.
    std::string to_san(const std::string &moves) const {
        const std::size_t capacity = (moves.size() / 4 + 1) * INLAY_MOVE_CAPACITY;
        return detail::text(capacity, inlay_board_to_san, &board_, moves);
    }

    std::string from_san(const std::string &move) const {
        return detail::text(INLAY_MOVE_CAPACITY, inlay_board_from_san, &board_, move);
    }

    // An INLAY_OUTCOME_.
    std::uint32_t outcome() const {
        return detail::value<std::uint32_t>(inlay_board_outcome, &board_, history_.data(), history_.size());
    }

    std::uint64_t perft(std::uint32_t depth) const {
        return detail::value<std::uint64_t>(inlay_board_perft, &board_, depth);
    }

    const InlayBoard *get() const noexcept { return &board_; }

private:
    InlayBoard board_{};
    bool is_set_ = true;
    std::uint32_t repairs_ = 0;
    std::vector<InlayUndo> history_;
};

namespace detail {

enum class List { line, alternatives };

// Rewrites in UCI a list of moves in UCI or SAN, which is the text `input` of its call.
inline std::optional<std::string> in_uci(InlayBoard board, const std::string &moves, List list,
                                         std::uint32_t input = 0) {
    if (!is_whole(moves)) return std::nullopt;
    const char *const spaces = " \t\n\f\r";
    std::string rewritten;
    for (std::size_t start = moves.find_first_not_of(spaces), next; start < moves.size(); start = next) {
        std::size_t end = moves.find_first_of(spaces, start);
        next = moves.find_first_not_of(spaces, end);
        if (next < moves.size() && moves.compare(next, 4, "e.p.") == 0) {
            end = moves.find_first_of(spaces, next);
            next = moves.find_first_not_of(spaces, end);
        }
        std::string move = moves.substr(start, end - start);
        InlayBoard after = board;
        // UCI first, since only that has the null move.
        if (inlay_board_play(&after, move.c_str(), nullptr, nullptr) != INLAY_OK) {
            char uci[INLAY_MOVE_CAPACITY];
            InlayError error;
            if (inlay_board_from_san(&board, move.c_str(), uci, sizeof uci, &error) != INLAY_OK) {
                error.input = input;
                error.offset += static_cast<std::uint32_t>(start);
                refuse(error);
                return std::nullopt;
            }
            move = uci;
            inlay_board_play(&after, uci, nullptr, nullptr);
        }
        if (list == List::line) board = after;
        rewritten += move + ' ';
    }
    return rewritten;
}

} // namespace detail

INLAY_END_NAMESPACE

#endif // INLAY_BOARD_HPP
