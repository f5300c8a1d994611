// Inlay for C++17: inlay.h with owners, strings and exceptions. MIT OR Apache-2.0.
// Whatever has no method here is in reach of the C functions, through get().

#ifndef INLAY_HPP
#define INLAY_HPP

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "inlay.h"

namespace inlay {

// A refused call, which has changed nothing.
class Error : public std::runtime_error {
public:
    explicit Error(const InlayError &error) : std::runtime_error(error.message), error_(error) {}

    InlayStatus status() const noexcept { return error_.status; }
    // Which of the call's texts is at fault, counted from 0, and the byte in it.
    std::size_t input() const noexcept { return error_.input; }
    std::size_t offset() const noexcept { return error_.offset; }

private:
    InlayError error_;
};

// One of the structs that grow: zeroed, and with its size.
template <class Struct> struct Sized : Struct {
    Sized() : Struct{} { this->size = sizeof(Struct); }
};

using Config = Sized<InlayConfig>;
using Limits = Sized<InlayLimits>;
using Result = Sized<InlayResult>;
using Evaluation = Sized<InlayEvaluation>;
using BoardInfo = Sized<InlayBoardInfo>;

namespace detail {

// Calls a C function with an error at the end of its arguments. False means INLAY_END.
template <class Function, class... Arguments> bool call(Function function, Arguments... arguments) {
    InlayError error;
    const InlayStatus status = function(arguments..., &error);
    if (status != INLAY_OK && status != INLAY_END) throw Error(error);
    return status == INLAY_OK;
}

// Likewise, for a function that writes text.
template <class Function, class... Arguments>
std::string text(std::size_t capacity, Function function, Arguments... arguments) {
    std::string buffer(capacity, '\0');
    call(function, arguments..., buffer.data(), capacity);
    return buffer.c_str();
}

// C would pass over all that follows a NUL.
inline const char *c_text(const std::string &text) {
    if (text.find('\0') == std::string::npos) return text.c_str();
    const auto offset = static_cast<std::uint32_t>(text.find('\0'));
    throw Error(InlayError{INLAY_ERROR_SYNTAX, 0, offset, "the text has a NUL byte"});
}

inline const char *fen_or_start(const std::string &fen) { return fen.empty() ? nullptr : c_text(fen); }

} // namespace detail

// A game: a position, and the moves that led to it.
class Board {
public:
    // An empty FEN is the start position. One whose castling rights only fit Chess960 needs a variant.
    explicit Board(const std::string &fen = {}, std::uint32_t variant = INLAY_VARIANT_UNSTATED) {
        detail::call(inlay_board_set, &board_, detail::fen_or_start(fen), variant, &repairs_);
    }
    explicit Board(const InlayBoard &board) : board_(board) {}

    // The INLAY_REPAIR_ bits of what had to be mended in the FEN.
    std::uint32_t repairs() const noexcept { return repairs_; }

    std::string fen(std::uint32_t flags = 0) const {
        return detail::text(INLAY_FEN_CAPACITY, inlay_board_fen, &board_, flags);
    }

    BoardInfo info() const {
        BoardInfo info;
        detail::call(inlay_board_info, &board_, &info);
        return info;
    }

    std::vector<std::string> legal_moves() const {
        std::istringstream list(detail::text(INLAY_MOVE_LIST_CAPACITY, inlay_board_legal_moves, &board_));
        std::vector<std::string> moves;
        for (std::string move; list >> move;) moves.push_back(move);
        return moves;
    }

    // Plays a move in UCI or SAN.
    void play(const std::string &move) {
        InlayBoard next = board_;
        InlayUndo undo;
        detail::call(inlay_board_play, &next, from_san(move).c_str(), &undo);
        history_.push_back(undo);
        board_ = next;
    }

    // Takes back the last move; false if there is none.
    bool undo() {
        if (history_.empty()) return false;
        detail::call(inlay_board_undo, &board_, &history_.back());
        history_.pop_back();
        return true;
    }

    // A line of UCI moves from here, in SAN.
    std::string to_san(const std::string &moves) const {
        const std::size_t capacity = (moves.size() / 4 + 1) * INLAY_MOVE_CAPACITY;
        return detail::text(capacity, inlay_board_to_san, &board_, detail::c_text(moves));
    }

    std::string from_san(const std::string &move) const {
        return detail::text(INLAY_MOVE_CAPACITY, inlay_board_from_san, &board_, detail::c_text(move));
    }

    // An INLAY_OUTCOME_.
    std::uint32_t outcome() const {
        std::uint32_t outcome = INLAY_OUTCOME_NONE;
        detail::call(inlay_board_outcome, &board_, history_.data(), history_.size(), &outcome);
        return outcome;
    }

    std::uint64_t perft(std::uint32_t depth) const {
        std::uint64_t leaves = 0;
        detail::call(inlay_board_perft, &board_, depth, &leaves);
        return leaves;
    }

    const InlayBoard *get() const noexcept { return &board_; }

private:
    InlayBoard board_;
    std::uint32_t repairs_ = 0;
    std::vector<InlayUndo> history_;
};

// The signals to a search, which any thread may give. Reset them before each search.
class Control {
public:
    Control() = default;
    Control(const Control &) = delete;
    Control &operator=(const Control &) = delete;

    void stop() noexcept { inlay_control_stop(&control_); }
    void ponderhit() noexcept { inlay_control_ponderhit(&control_); }
    void reset() noexcept { inlay_control_reset(&control_); }

    const InlayControl *get() const noexcept { return &control_; }

private:
    InlayControl control_{};
};

// What a search may be given besides its limits.
struct SearchOptions {
    const Control *control = nullptr;
    // Gets each line after each iteration. If it throws, the search ends and passes that on.
    // With it a search needs no limit, and then only throwing or `control` ends it.
    std::function<void(const InlayResult &)> progress;
    // The only moves to choose among; all if this is empty.
    std::string root_moves;
};

// An engine in memory of its own. It needs a hosted library.
class Engine {
public:
    explicit Engine(const InlayConfig &config = Config()) {
        InlayEngine *engine = nullptr;
        detail::call(inlay_engine_new, &config, &engine);
        engine_.reset(engine);
    }

    void set_option(const std::string &name, const std::string &value = {}) {
        detail::call(inlay_engine_set_option, get(), detail::c_text(name), detail::c_text(value));
    }

    std::string option(const std::string &name) const {
        return detail::text(1 << 16, inlay_engine_get_option, get(), detail::c_text(name));
    }

    // An empty FEN is the start position. It gives the INLAY_REPAIR_ bits of what had to be mended.
    std::uint32_t set_position(const std::string &fen, const std::string &moves = {}) {
        detail::call(inlay_engine_set_position, get(), detail::fen_or_start(fen), detail::c_text(moves));
        std::uint32_t repairs = 0;
        detail::call(inlay_engine_take_repairs, get(), &repairs);
        return repairs;
    }

    void play(const std::string &moves) { detail::call(inlay_engine_play, get(), detail::c_text(moves)); }

    void clear() { detail::call(inlay_engine_clear, get()); }

    // The position alone: a Board of your own that plays the same moves counts repetitions too.
    Board board() const {
        InlayBoard board;
        detail::call(inlay_engine_board, get(), &board);
        return Board(board);
    }

    Evaluation evaluate() {
        Evaluation evaluation;
        detail::call(inlay_evaluate, get(), nullptr, &evaluation);
        return evaluation;
    }

    // Gives the best line.
    Result search(const InlayLimits &limits, const SearchOptions &options = {}) {
        Relay relay{options, nullptr};
        Sized<InlayHost> host;
        host.context = &relay;
        host.control = options.control ? options.control->get() : nullptr;
        if (options.progress) {
            host.progress = Relay::progress;
            host.poll = Relay::poll;
        }
        Result best;
        detail::call(inlay_search_among, get(), detail::c_text(options.root_moves), &limits, &host, &best);
        if (relay.thrown) std::rethrow_exception(relay.thrown);
        return best;
    }

    // The last search's lines, best first.
    std::vector<Result> lines() const {
        std::vector<Result> lines;
        Result line;
        for (std::uint32_t index = 0; detail::call(inlay_engine_line, get(), index, &line); ++index) {
            lines.push_back(line);
        }
        return lines;
    }

    InlayEngine *get() const noexcept { return engine_.get(); }

private:
    // Carries an exception round the library, which none may pass through.
    struct Relay {
        const SearchOptions &options;
        std::exception_ptr thrown;

        static void progress(void *context, const InlayResult *line) noexcept {
            Relay &relay = *static_cast<Relay *>(context);
            try {
                if (!relay.thrown) relay.options.progress(*line);
            } catch (...) {
                relay.thrown = std::current_exception();
            }
        }

        static std::int32_t poll(void *context) noexcept {
            return static_cast<Relay *>(context)->thrown != nullptr;
        }
    };

    struct Free {
        void operator()(InlayEngine *engine) const noexcept { inlay_engine_free(engine, nullptr); }
    };

    std::unique_ptr<InlayEngine, Free> engine_;
};

} // namespace inlay

#endif // INLAY_HPP
