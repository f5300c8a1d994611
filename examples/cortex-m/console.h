// Words and numbers over the serial port. A line is read as it arrives, and is never stored.

#ifndef CONSOLE_H
#define CONSOLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Passes over the rest of the line in hand.
void next_line(void);

// Reads a word, cut short if it doesn't fit. At the end of the line it is empty, and false.
bool read_word(char *word, size_t capacity);

// Reads a whole number, held to nine digits. It is false if the word is anything else.
bool read_number(int32_t *number);

// Between lines: whether a further one has arrived, or enough of it to tell what it is.
bool line_is_waiting(void);

// Between lines: takes the word `command` if the waiting line begins with it.
bool take_line(const char *command);

bool same(const char *word, const char *other);

void print(const char *text);

// Counts are printed modulo 2^32, since dividing 64 bits would cost half a kilobyte.
void print_number(const char *label, uint32_t number);

#endif
