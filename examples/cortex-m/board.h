// What the program needs of the board that it runs on.

#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

// Waits for the next byte from the serial port.
char board_read(void);

// The byte that would be read after `skipped` others, or -1 if it hasn't arrived.
int board_peek(unsigned skipped);

void board_write(char byte);

// Milliseconds since any fixed moment.
uint64_t board_now_ms(void);

// A count that changes too fast to be foreseen.
uint32_t board_ticks(void);

// The most bytes of stack that have been in use; 0 where that isn't known.
uint32_t board_stack_used(void);

#endif
