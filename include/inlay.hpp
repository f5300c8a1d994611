// Inlay for C++17: inlay.h with owners and strings. MIT OR Apache-2.0. docs/cpp.md is its guide.
// Whatever has no method here is in reach of the C functions, through get().

#ifndef INLAY_HPP
#define INLAY_HPP

#include "inlay/board.hpp"
#include "inlay/engine.hpp"
#include "inlay/error.hpp"
#include "inlay/game.hpp"
#include "inlay/pgn.hpp"
#include "inlay/review.hpp"

#endif // INLAY_HPP
