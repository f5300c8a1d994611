// What all Cortex-M boards share: starting up, the queue of received bytes, and the clock.

#include <stddef.h>

#include "board.h"
#include "chip.h"

#define INTERRUPT_ENABLE REGISTER(0xe000e100)
#define INTERRUPT_DISABLE REGISTER(0xe000e180)
#define INTERRUPT_RAISE REGISTER(0xe000e200)
#define RESET_CONTROL REGISTER(0xe000ed0c)

enum { RESET_REQUEST = 0x05fa0004, PAINT = 0x5a17c0de, QUEUE_BYTES = 32 };

// From sections.ld.
extern uint32_t stack_bottom[], stack_top[], data_start[], data_end[], data_image[];
extern uint32_t bss_start[], bss_end[];

int main(void);

static volatile char queue[QUEUE_BYTES];
static volatile uint8_t received, taken;

static unsigned waiting(void) {
    return (uint8_t)(received - taken);
}

// With the queue full, bytes are left in the port until board_read has made room.
static void on_serial(void) {
    for (char byte; waiting() < QUEUE_BYTES; received++) {
        if (!chip_receive(&byte)) return;
        queue[received % QUEUE_BYTES] = byte;
    }
    INTERRUPT_DISABLE = 1u << chip_serial_interrupt;
}

char board_read(void) {
    while (!waiting()) {
        // Masked, so that a byte can't slip in between the look and the sleep.
        __asm__ volatile("cpsid i");
        if (!waiting()) __asm__ volatile("wfi");
        __asm__ volatile("cpsie i");
    }
    char byte = queue[taken % QUEUE_BYTES];
    taken++;
    INTERRUPT_ENABLE = INTERRUPT_RAISE = 1u << chip_serial_interrupt;
    return byte;
}

int board_peek(unsigned skipped) {
    return skipped < waiting() ? (uint8_t)queue[(taken + skipped) % QUEUE_BYTES] : -1;
}

void board_write(char byte) {
    chip_send(byte);
}

// A search asks far more often than the ticks wrap, and between searches no time is counted.
uint64_t board_now_ms(void) {
    static uint64_t now_ms;
    static uint32_t counted_ticks;
    uint32_t passed_ms = (chip_ticks() - counted_ticks) / chip_ticks_per_ms;
    counted_ticks += passed_ms * chip_ticks_per_ms;
    return now_ms += passed_ms;
}

uint32_t board_ticks(void) {
    return chip_ticks();
}

uint32_t board_stack_used(void) {
    const uint32_t *word = stack_bottom;
    while (*word == PAINT) word++;
    return (uint32_t)((uintptr_t)stack_top - (uintptr_t)word);
}

#ifdef TINY
// A Cortex-M0 can't divide. The compiler's routines are unrolled, and take 650 bytes more than these.
// The quotient is the result's low half, and the remainder its high half.
uint64_t __aeabi_uidivmod(uint32_t rest, uint32_t divisor) {
    uint32_t quotient = 0, bit = 1;
    for (; divisor && divisor <= rest >> 1; bit <<= 1) divisor <<= 1;
    for (; bit; bit >>= 1, divisor >>= 1) {
        if (rest >= divisor) rest -= divisor, quotient |= bit;
    }
    return (uint64_t)rest << 32 | quotient;
}

uint64_t __aeabi_uidiv(uint32_t, uint32_t) __attribute__((alias("__aeabi_uidivmod")));

int32_t __aeabi_idiv(int32_t dividend, int32_t divisor) {
    uint32_t top = (uint32_t)dividend, bottom = (uint32_t)divisor;
    uint32_t quotient = (uint32_t)__aeabi_uidivmod(dividend < 0 ? -top : top, divisor < 0 ? -bottom : bottom);
    return (int32_t)((dividend ^ divisor) < 0 ? -quotient : quotient);
}

// The C library's are tuned for long texts and copies, which this profile never has.
size_t strlen(const char *text) {
    size_t length = 0;
    while (((const volatile char *)text)[length]) length++;
    return length;
}

void *memmove(void *to, const void *from, size_t bytes) {
    for (size_t done = 0; done < bytes; done++) {
        size_t at = to < from ? done : bytes - 1 - done;
        ((volatile char *)to)[at] = ((const char *)from)[at];
    }
    return to;
}
#endif

static void restart(void) {
    RESET_CONTROL = RESET_REQUEST;
    for (;;) {}
}

void on_reset(void) {
    uint32_t *in_use;
    __asm__ volatile("mov %0, sp" : "=r"(in_use));
    for (volatile uint32_t *word = stack_bottom; word < in_use; word++) *word = PAINT;
    for (uint32_t *word = data_start, *image = data_image; word < data_end;) *word++ = *image++;
    for (uint32_t *word = bss_start; word < bss_end;) *word++ = 0;

    chip_start();
    INTERRUPT_ENABLE = 1u << chip_serial_interrupt;
    main();
    restart();
}

// They follow the stack's top. Only the serial port's interrupt is ever enabled.
__attribute__((section(".vectors"), used)) static void (*const vectors[])(void) = {
    on_reset, restart, restart, [15] = on_serial, on_serial, on_serial,
};
