// What every call of a C function needs: sized structs, checked statuses and text.

#ifndef INLAY_CALLS_HPP
#define INLAY_CALLS_HPP

#include <cstdint>
#include <sstream>
#include <string>
#include <vector>

#include "error.hpp"

INLAY_BEGIN_NAMESPACE

// One of the structs that grow: zeroed or copied, and with its size.
template <class Struct> struct Sized : Struct {
    Sized(const Struct &fields = {}) : Struct(fields) { this->size = sizeof(Struct); }
};

namespace detail {

template <class Argument> Argument for_c(Argument argument) { return argument; }
inline const char *for_c(const std::string &text) { return text.c_str(); }

// C would pass over all that follows a NUL.
template <class Argument> bool is_whole(const Argument &) { return true; }
inline bool is_whole(const std::string &text) {
    const std::size_t nul = text.find('\0');
    if (nul == std::string::npos) return true;
    return refuse({INLAY_ERROR_SYNTAX, 0, static_cast<std::uint32_t>(nul), "the text has a NUL byte"});
}

// Calls a C function with an error at the end of its arguments. False is a refusal, INLAY_END or
// INLAY_STOPPED.
template <class Function, class... Arguments> bool call(Function function, const Arguments &...arguments) {
    if (!(is_whole(arguments) && ...)) return false;
    InlayError error;
    const InlayStatus status = function(for_c(arguments)..., &error);
    return status < INLAY_OK ? refuse(error) : status == INLAY_OK;
}

// Likewise, for a function that writes text.
template <class Function, class... Arguments>
std::string text(std::size_t capacity, Function function, const Arguments &...arguments) {
    std::string buffer(capacity, '\0');
    call(function, arguments..., buffer.data(), capacity);
    return buffer.c_str();
}

// Likewise, for a function that fills a value.
template <class Value, class Function, class... Arguments>
Value value(Function function, const Arguments &...arguments) {
    Value value{};
    call(function, arguments..., &value);
    return value;
}

// Likewise, where there may be no such value.
template <class Value, class Function, class... Arguments>
std::optional<Value> maybe(Function function, const Arguments &...arguments) {
    Value value{};
    if (!call(function, arguments..., &value)) return std::nullopt;
    return value;
}

inline const char *text_or_null(const std::string &text) { return text.empty() ? nullptr : text.c_str(); }

inline std::vector<std::string> words(const std::string &text) {
    std::istringstream list(text);
    std::vector<std::string> words;
    for (std::string word; list >> word;) words.push_back(word);
    return words;
}

} // namespace detail

INLAY_END_NAMESPACE

#endif // INLAY_CALLS_HPP
