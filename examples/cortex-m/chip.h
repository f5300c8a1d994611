// What differs from one Cortex-M chip to the next: a serial port and a timer.

#ifndef CHIP_H
#define CHIP_H

#include <stdbool.h>
#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))

// The interrupt that a received byte raises.
extern const uint32_t chip_serial_interrupt;
extern const uint32_t chip_ticks_per_ms;

void chip_start(void);

// Takes a received byte, if there is one, and clears its interrupt.
bool chip_receive(char *byte);

void chip_send(char byte);

// A count that rises, and wraps at 32 bits.
uint32_t chip_ticks(void);

#endif
