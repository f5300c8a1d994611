// The nRF51822 of the first BBC micro:bit: a Cortex-M0 with 16 KiB of RAM.

#include "chip.h"

#define UART_START_RX REGISTER(0x40002000)
#define UART_START_TX REGISTER(0x40002008)
#define UART_RX_READY REGISTER(0x40002108)
#define UART_TX_READY REGISTER(0x4000211c)
#define UART_INTERRUPTS REGISTER(0x40002304)
#define UART_ENABLE REGISTER(0x40002500)
#define UART_TX_PIN REGISTER(0x4000250c)
#define UART_RX_PIN REGISTER(0x40002514)
#define UART_RX_DATA REGISTER(0x40002518)
#define UART_TX_DATA REGISTER(0x4000251c)
#define UART_BAUD_RATE REGISTER(0x40002524)

#define TIMER_START REGISTER(0x40008000)
#define TIMER_CAPTURE REGISTER(0x40008040)
#define TIMER_BIT_MODE REGISTER(0x40008508)
#define TIMER_PRESCALER REGISTER(0x40008510)
#define TIMER_CAPTURED REGISTER(0x40008540)

enum { ENABLED = 4, ON_RX_READY = 1 << 2, BAUD_9600 = 0x275000, BITS_32 = 3, ONE_MHZ = 4 };

const uint32_t chip_serial_interrupt = 2;
const uint32_t chip_ticks_per_ms = 1000;

void chip_start(void) {
    UART_TX_PIN = 24;
    UART_RX_PIN = 25;
    UART_BAUD_RATE = BAUD_9600;
    UART_ENABLE = ENABLED;
    UART_INTERRUPTS = ON_RX_READY;
    UART_START_RX = 1;
    UART_START_TX = 1;

    TIMER_BIT_MODE = BITS_32;
    TIMER_PRESCALER = ONE_MHZ;
    TIMER_START = 1;
}

bool chip_receive(char *byte) {
    if (!UART_RX_READY) return false;
    UART_RX_READY = 0;
    *byte = (char)UART_RX_DATA;
    return true;
}

void chip_send(char byte) {
    UART_TX_READY = 0;
    UART_TX_DATA = (uint8_t)byte;
    while (!UART_TX_READY) {}
}

uint32_t chip_ticks(void) {
    TIMER_CAPTURE = 1;
    return TIMER_CAPTURED;
}
