// The review of a game: verdicts, reasons, accuracy and puzzles.

#ifndef INLAY_REVIEW_HPP
#define INLAY_REVIEW_HPP

#include "engine.hpp"

INLAY_BEGIN_NAMESPACE

using MoveReview = Sized<InlayMoveReview>;
using PlayerReview = Sized<InlayPlayerReview>;
using Puzzle = Sized<InlayPuzzle>;
using Difficulty = Sized<InlayDifficulty>;

// What a review may be given besides its limits.
struct ReviewOptions {
    const Control *control = nullptr;
    // Hears after each move how many have had their first verdict.
    std::function<void(std::size_t done, std::size_t plies)> progress{};
};

// A game's moves as they stood when this was made, and what `run` has found of each.
class Review {
public:
    explicit Review(const Game &game) {
        const std::optional<Board> start = game.board_after(0);
        if (!start) return;
        entries_.resize(game.plies());
        detail::value<std::size_t>(inlay_review_lay_out, start->get(), game.moves(), entries_.data(), plies());
    }

    std::size_t plies() const noexcept { return entries_.size(); }

    // Judges every move, at full strength whatever the level. `limits` are those of the first look
    // at each position; with none, INLAY_REVIEW_NODES. If it is stopped it gives false, and the
    // same call goes on from there. The engine keeps its game and options, but is cleared.
    bool run(Engine &engine, const InlayLimits &limits = {}, const ReviewOptions &options = {}) {
        const Limits sized(limits);
        const Sized<InlayHost> host = obeying(options.control);
        while (options.progress && done_ < plies()) {
            if (!detail::call(inlay_review_move, engine.get(), &entries_[done_], &sized, &host)) return false;
            options.progress(++done_, plies());
        }
        return detail::call(inlay_review_game, engine.get(), entries_.data(), plies(), &sized, &host);
    }

    // The verdict on the move at `ply`, counted from 0.
    MoveReview move(std::size_t ply) const {
        return has(ply) ? detail::value<MoveReview>(inlay_review_verdict, &entries_[ply]) : MoveReview();
    }

    // How INLAY_WHITE or INLAY_BLACK played.
    PlayerReview player(std::uint32_t side) const {
        return detail::value<PlayerReview>(inlay_review_player, entries_.data(), plies(), side);
    }

    // A puzzle, if the move is a mistake with exactly one good move before or after it.
    std::optional<Puzzle> puzzle(Engine &engine, std::size_t ply, const Control *control = nullptr) const {
        if (!has(ply)) return std::nullopt;
        const Sized<InlayHost> host = obeying(control);
        return detail::maybe<Puzzle>(inlay_review_puzzle, engine.get(), &entries_[ply], nullptr, &host);
    }

    // How many players of a rating would have found the best move, if this one is marked or praised.
    std::optional<Difficulty> difficulty(Engine &engine, std::size_t ply, std::uint32_t rating) const {
        if (!has(ply)) return std::nullopt;
        return detail::maybe<Difficulty>(inlay_review_difficulty, engine.get(), &entries_[ply], rating);
    }

    const InlayReviewEntry *get() const noexcept { return entries_.data(); }

private:
    static Sized<InlayHost> obeying(const Control *control) {
        Sized<InlayHost> host;
        host.control = control ? control->get() : nullptr;
        return host;
    }

    bool has(std::size_t ply) const {
        return ply < plies() || detail::refuse({INLAY_ERROR_INVALID_VALUE, 0, 0, "the game has no such move"});
    }

    std::vector<InlayReviewEntry> entries_;
    std::size_t done_ = 0;
};

INLAY_END_NAMESPACE

#endif // INLAY_REVIEW_HPP
