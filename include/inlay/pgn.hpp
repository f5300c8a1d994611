// Reading and writing a game as PGN.

#ifndef INLAY_PGN_HPP
#define INLAY_PGN_HPP

#include <algorithm>
#include <string_view>

#include "game.hpp"

INLAY_BEGIN_NAMESPACE

// Names and their values.
using Tags = std::vector<std::pair<std::string, std::string>>;

// The main line and the result of a game in PGN, without its comments and variations.
struct PgnGame {
    Game game;
    Tags tags;
    // What had to be mended, or is in doubt, in words.
    std::vector<std::string> notices;
};

namespace detail {

struct alignas(INLAY_ALIGNMENT) AlignedBlock {
    unsigned char bytes[INLAY_ALIGNMENT];
};

// A reader or a writer, and the memory in which it lies.
template <class Handle> struct Placed {
    std::vector<AlignedBlock> memory;
    Handle *handle = nullptr;

    template <class Init> Placed(std::size_t bytes, Init init) : memory(bytes / INLAY_ALIGNMENT + 1) {
        call(init, memory.data(), bytes, &handle);
    }
};

// A name stands once, or write_pgn would refuse the tags that were read.
inline void keep_tag(PgnGame &found, const std::string &name, const std::string &value) {
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    const auto alike = [&](char one, char other) { return lower(one) == lower(other); };
    for (auto &[known, kept] : found.tags) {
        if (!std::equal(known.begin(), known.end(), name.begin(), name.end(), alike)) continue;
        if (kept != value) found.notices.push_back("the tag " + name + " comes again, and was first " + kept);
        kept = value;
        return;
    }
    found.tags.emplace_back(name, value);
}

inline void keep_event(void *context, const InlayPgnEvent *event) noexcept {
    PgnGame &found = *static_cast<PgnGame *>(context);
    if (event->kind == INLAY_PGN_TAG) keep_tag(found, event->name, event->text);
    if (event->kind == INLAY_PGN_NOTICE) found.notices.emplace_back(event->text);
}

} // namespace detail

// The game at `index`, counted from 0, if the text has so many. `variant` is that of a game that
// names none. It reads from the start of the text, so go through a large file with inlay_pgn_read.
inline std::optional<PgnGame> read_pgn(std::string_view pgn, std::uint32_t index = 0,
                                       std::uint32_t variant = INLAY_VARIANT_UNSTATED) {
    const detail::Placed<InlayPgnReader> reader(inlay_pgn_reader_size(), inlay_pgn_reader_init);
    if (!detail::call(inlay_pgn_reader_set_variant, reader.handle, variant)) return std::nullopt;
    for (std::size_t plies = 1024;; plies *= 4) {
        PgnGame found{Game(), {}, {}};
        if (!found.game.reserve(plies)) return std::nullopt;
        InlayError error;
        const InlayStatus status = inlay_game_read_pgn(found.game.get(), reader.handle, pgn.empty() ? "" : pgn.data(),
                                                       pgn.size(), index, detail::keep_event, &found, &error);
        if (status == INLAY_OK) return found;
        if (status == INLAY_ERROR_MEMORY) continue;
        if (status != INLAY_END) detail::refuse(error);
        return std::nullopt;
    }
}

// The game in PGN's export format. Result, Variant, SetUp and FEN are always the game's own.
inline std::string write_pgn(const Game &game, const Tags &tags = {}) {
    const detail::Placed<InlayPgnWriter> writer(inlay_pgn_writer_size(), inlay_pgn_writer_init);
    std::size_t capacity = 512 + std::size_t{24} * game.plies();
    std::vector<const char *> texts;
    for (const auto &[name, value] : tags) {
        if (!detail::is_whole(name) || !detail::is_whole(value)) return {};
        texts.insert(texts.end(), {name.c_str(), value.c_str()});
        capacity += 8 + 2 * (name.size() + value.size());
    }
    return detail::text(capacity, inlay_game_write_pgn, game.get(), writer.handle, texts.data(), tags.size());
}

INLAY_END_NAMESPACE

#endif // INLAY_PGN_HPP
