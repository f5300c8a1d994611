// The engine, and what a search is given and gives.

#ifndef INLAY_ENGINE_HPP
#define INLAY_ENGINE_HPP

#include <exception>
#include <functional>
#include <memory>

#include "game.hpp"

INLAY_BEGIN_NAMESPACE

using Config = Sized<InlayConfig>;
using Limits = Sized<InlayLimits>;
using Result = Sized<InlayResult>;
using Evaluation = Sized<InlayEvaluation>;
using Decision = Sized<InlayDecision>;
using Notice = Sized<InlayNotice>;

// What one player remembers from turn to turn.
struct Bot : InlayBot {
    Bot() : InlayBot{} {}
};

// The signals to a search, which any thread may give. Reset them before each search: one that
// is left from an earlier search has the next refused.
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
    mutable InlayControl control_{};
};

// What a search may be given besides its limits.
struct SearchOptions {
    const Control *control = nullptr;
    // Gets each line after each iteration. If it throws, the search ends and passes that on.
    // So with exceptions a search that has this needs no limit.
    std::function<void(const InlayResult &)> progress{};
    // The only moves to choose among; all if this is empty.
    std::string root_moves{};
};

// An engine in memory of its own. It needs a hosted library. Its moves may be in UCI or SAN.
class Engine {
public:
    explicit Engine(const InlayConfig &config = {}) {
        const Config sized(config);
        engine_.reset(detail::value<InlayEngine *>(inlay_engine_new, &sized));
    }

    // False if, without exceptions, it couldn't be made. It then refuses every call.
    explicit operator bool() const noexcept { return engine_ != nullptr; }

    bool set_option(const std::string &name, const std::string &value = {}) {
        return detail::call(inlay_engine_set_option, get(), name, value);
    }

    std::string option(const std::string &name) const {
        return detail::text(1 << 16, inlay_engine_get_option, get(), name);
    }

    // Plays like a person of this rating, or with none or 0 at full strength.
    bool set_level(std::optional<int> rating) {
        return detail::call(inlay_engine_set_level, get(), static_cast<std::uint32_t>(rating.value_or(0)));
    }

    // An empty FEN is the start position.
    bool set_position(const std::string &fen, const std::string &moves = {}) {
        if (!detail::is_whole(fen) || !detail::is_whole(moves)) return false;
        const char *const start = detail::text_or_null(fen);
        InlayError error;
        if (inlay_engine_set_position(get(), start, moves.c_str(), &error) == INLAY_OK) return true;
        // Only when the engine has accepted the FEN does its option tell the variant.
        if (error.input != 1) return detail::refuse(error);
        const Board first(fen, option("UCI_Chess960") == "true" ? INLAY_CHESS960 : INLAY_STANDARD);
        const auto uci = detail::in_uci(*first.get(), moves, detail::List::line, error.input);
        return uci && detail::call(inlay_engine_set_position, get(), start, *uci);
    }

    // The INLAY_REPAIR_ bits of what had to be mended in that FEN. Left untaken, they are a notice.
    std::uint32_t take_repairs() { return detail::value<std::uint32_t>(inlay_engine_take_repairs, get()); }

    // The position that the game has reached, with the moves that led to it.
    bool set_game(const Game &game) { return detail::call(inlay_engine_set_game, get(), game.get()); }

    // Appends one or more moves: all of them, or none.
    bool play(const std::string &moves) {
        const auto uci = in_uci(moves, detail::List::line);
        return uci && detail::call(inlay_engine_play, get(), *uci);
    }

    bool clear() { return detail::call(inlay_engine_clear, get()); }

    // The position alone: a Board of your own that plays the same moves counts repetitions too.
    Board board() const { return Board(detail::value<InlayBoard>(inlay_engine_board, get())); }

    Evaluation evaluate() { return detail::value<Evaluation>(inlay_evaluate, get(), nullptr); }

    // Gives the best line.
    Result search(const InlayLimits &limits, const SearchOptions &options = {}) {
        const auto root_moves = in_uci(options.root_moves, detail::List::alternatives);
        if (!root_moves) return {};
        Relay relay{options, nullptr};
        const Sized<InlayHost> host = relay.host();
        const Limits sized(limits);
        const Result best = detail::value<Result>(inlay_search_among, get(), *root_moves, &sized, &host);
        if (relay.thrown) std::rethrow_exception(relay.thrown);
        return best;
    }

    // The last search's lines, best first.
    std::vector<Result> lines() const {
        std::vector<Result> lines;
        for (std::uint32_t index = 0; auto line = detail::maybe<Result>(inlay_engine_line, get(), index); ++index) {
            lines.push_back(*line);
        }
        return lines;
    }

    // Whether to resign or draw, by the search that has just ended.
    Decision decide(Bot &bot) { return detail::value<Decision>(inlay_engine_decide, get(), &bot); }

    // The moves that a person of this rating would play, the likeliest first. It clears the engine.
    std::vector<InlayHumanMove> human_moves(std::uint32_t rating) {
        std::vector<InlayHumanMove> moves(INLAY_MAX_MOVES);
        moves.resize(detail::value<std::size_t>(inlay_engine_human_moves, get(), rating, moves.data(), moves.size()));
        return moves;
    }

    // Takes a message for a person, such as that a tablebase is damaged.
    std::optional<Notice> next_notice() { return detail::maybe<Notice>(inlay_engine_next_notice, get()); }

    InlayEngine *get() const noexcept { return engine_.get(); }

private:
    // Carries an exception round the library, which none may pass through.
    struct Relay {
        const SearchOptions &options;
        std::exception_ptr thrown;

        Sized<InlayHost> host() {
            Sized<InlayHost> offer;
            offer.context = this;
            offer.control = options.control ? options.control->get() : nullptr;
            if (options.progress) offer.progress = progress;
#ifndef INLAY_NO_EXCEPTIONS
            if (options.progress) offer.poll = poll;
#endif
            return offer;
        }

        static void progress(void *context, const InlayResult *line) noexcept {
            Relay &relay = *static_cast<Relay *>(context);
#ifdef INLAY_NO_EXCEPTIONS
            relay.options.progress(*line);
#else
            try {
                if (!relay.thrown) relay.options.progress(*line);
            } catch (...) {
                relay.thrown = std::current_exception();
            }
#endif
        }

        static std::int32_t poll(void *context) noexcept {
            return static_cast<Relay *>(context)->thrown != nullptr;
        }
    };

    struct Free {
        void operator()(InlayEngine *engine) const noexcept { inlay_engine_free(engine, nullptr); }
    };

    std::optional<std::string> in_uci(const std::string &moves, detail::List list) const {
        const auto position = detail::maybe<InlayBoard>(inlay_engine_board, get());
        return position ? detail::in_uci(*position, moves, list) : std::nullopt;
    }

    std::unique_ptr<InlayEngine, Free> engine_;
};

INLAY_END_NAMESPACE

#endif // INLAY_ENGINE_HPP
