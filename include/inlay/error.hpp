// How a refused call is reported, with exceptions or without.

#ifndef INLAY_ERROR_HPP
#define INLAY_ERROR_HPP

#include <optional>
#include <stdexcept>
#include <utility>

#include "../inlay.h"

#if !defined(INLAY_NO_EXCEPTIONS) && !defined(__cpp_exceptions) && !defined(_CPPUNWIND)
#define INLAY_NO_EXCEPTIONS
#endif

// The two kinds have different names to the linker, so that one program may have files of both.
#ifdef INLAY_NO_EXCEPTIONS
#define INLAY_BEGIN_NAMESPACE namespace inlay { inline namespace no_exceptions {
#define INLAY_END_NAMESPACE } }
#else
#define INLAY_BEGIN_NAMESPACE namespace inlay {
#define INLAY_END_NAMESPACE }
#endif

INLAY_BEGIN_NAMESPACE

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


namespace detail {

inline std::optional<Error> &refusal() {
    static thread_local std::optional<Error> latest;
    return latest;
}

// Throws, or keeps the error and gives false.
inline bool refuse(const InlayError &error) {
#ifdef INLAY_NO_EXCEPTIONS
    refusal().emplace(error);
    return false;
#else
    throw Error(error);
#endif
}

} // namespace detail

// Without exceptions, a refused call gives false, zero or an empty value, and this says why: it
// takes the latest refusal on this thread. With exceptions it is always empty.
inline std::optional<Error> take_error() { return std::exchange(detail::refusal(), std::nullopt); }

INLAY_END_NAMESPACE

#endif // INLAY_ERROR_HPP
