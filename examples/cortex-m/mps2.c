// Arm's MPS2 board with the image AN386: a Cortex-M4 at 25 MHz.

#include "chip.h"

#define UART_DATA REGISTER(0x40004000)
#define UART_STATE REGISTER(0x40004004)
#define UART_CONTROL REGISTER(0x40004008)
#define UART_CLEAR_INTERRUPT REGISTER(0x4000400c)
#define UART_BAUD_DIVIDER REGISTER(0x40004010)

#define TIMER_CONTROL REGISTER(0x40000000)
#define TIMER_VALUE REGISTER(0x40000004)
#define TIMER_RELOAD REGISTER(0x40000008)

enum { TX = 1, RX = 2, INTERRUPT_ON_RX = 8, CLOCK_HZ = 25000000 };

const uint32_t chip_serial_interrupt = 0;
const uint32_t chip_ticks_per_ms = CLOCK_HZ / 1000;

void chip_start(void) {
    UART_BAUD_DIVIDER = CLOCK_HZ / 9600;
    UART_CONTROL = TX | RX | INTERRUPT_ON_RX;

    TIMER_RELOAD = UINT32_MAX;
    TIMER_CONTROL = 1;
}

bool chip_receive(char *byte) {
    UART_CLEAR_INTERRUPT = RX;
    if (!(UART_STATE & RX)) return false;
    *byte = (char)UART_DATA;
    return true;
}

void chip_send(char byte) {
    while (UART_STATE & TX) {}
    UART_DATA = (uint8_t)byte;
}

uint32_t chip_ticks(void) {
    return ~TIMER_VALUE;
}
