// A POSIX system as the board, so that the firmware's play can be measured at a desktop's speed.

#define _POSIX_C_SOURCE 200809L

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "board.h"

enum { AT_ONCE = 0, WHENEVER = -1, END_OF_INPUT = '\4' };

static char queue[256];
static size_t waiting;

static void receive(int timeout_ms) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    if (waiting == sizeof queue || poll(&input, 1, timeout_ms) <= 0) return;
    ssize_t count = read(STDIN_FILENO, queue + waiting, sizeof queue - waiting);
    if (count > 0) {
        waiting += (size_t)count;
    } else {
        queue[waiting++] = '\n';
        if (waiting < sizeof queue) queue[waiting++] = END_OF_INPUT;
    }
}

char board_read(void) {
    while (!waiting) receive(WHENEVER);
    char byte = queue[0];
    if (byte == END_OF_INPUT) exit(EXIT_SUCCESS);
    memmove(queue, queue + 1, --waiting);
    return byte;
}

int board_peek(unsigned skipped) {
    if (skipped >= waiting) receive(AT_ONCE);
    return skipped < waiting ? (unsigned char)queue[skipped] : -1;
}

void board_write(char byte) {
    putchar(byte);
    if (byte == '\n') fflush(stdout);
}

uint64_t board_now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

uint32_t board_ticks(void) {
    return (uint32_t)board_now_ms();
}

uint32_t board_stack_used(void) {
    return 0;
}
