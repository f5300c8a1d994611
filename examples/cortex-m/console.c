#include "console.h"

#include "board.h"

enum { LARGEST_NUMBER = 999999999, LOOKAHEAD_BYTES = 16 };

static bool line_ended;

static bool ends_line(int byte) {
    return byte == '\n' || byte == '\r';
}

void next_line(void) {
    while (!line_ended) line_ended = ends_line(board_read());
    line_ended = false;
}

bool read_word(char *word, size_t capacity) {
    size_t length = 0;
    while (!line_ended) {
        char byte = board_read();
        line_ended = ends_line(byte);
        if ((unsigned char)byte > ' ') {
            if (length + 1 < capacity) word[length++] = byte;
        } else if (length) {
            break;
        }
    }
    word[length] = '\0';
    return length;
}

bool read_number(int32_t *number) {
    char word[24];
    read_word(word, sizeof word);
    const char *digit = word + (*word == '-');
    int32_t size = 0;
    do {
        if (*digit < '0' || *digit > '9') return false;
        size = size > LARGEST_NUMBER / 10 ? LARGEST_NUMBER : 10 * size + (*digit - '0');
    } while (*++digit);
    *number = *word == '-' ? -size : size;
    return true;
}

bool line_is_waiting(void) {
    int byte;
    while ((byte = board_peek(0)) == ' ' || ends_line(byte)) board_read();
    for (unsigned length = 1; byte >= 0; byte = board_peek(length++)) {
        if (ends_line(byte) || length == LOOKAHEAD_BYTES) return true;
    }
    return false;
}

bool take_line(const char *command) {
    unsigned length = 0;
    for (; command[length]; length++) {
        if (board_peek(length) != command[length]) return false;
    }
    if (board_peek(length) > ' ') return false;
    while (length--) board_read();
    return true;
}

bool same(const char *word, const char *other) {
    while (*word && *word == *other) word++, other++;
    return *word == *other;
}

void print(const char *text) {
    while (*text) board_write(*text++);
}

void print_number(const char *label, uint32_t number) {
    char digits[11] = "";
    char *first = digits + sizeof digits - 1;
    do {
        *--first = (char)('0' + number % 10);
    } while (number /= 10);
    print(label);
    print(first);
}
