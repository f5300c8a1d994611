//! QEMU's `virt` board: starting up, the serial port and the timer. A port replaces this file.

use core::arch::{asm, global_asm};
use core::ptr::with_exposed_provenance_mut;

const PAINT: u32 = 0x5a17_c0de;

// Paints the stack, and clears the rest of the RAM.
global_asm!(
    ".section .text.on_reset, \"ax\"
    .global on_reset
    on_reset:
        la sp, stack_top
        la t0, stack_bottom
        li t1, {paint}
    1:  sw t1, (t0)
        addi t0, t0, 4
        bltu t0, sp, 1b
        la t1, ram_end
    2:  sw zero, (t0)
        addi t0, t0, 4
        bltu t0, t1, 2b
        j {main}",
    paint = const PAINT,
    main = sym crate::main,
);

/// A device's register. Only this file can name one.
#[derive(Clone, Copy)]
struct Register<T>(*mut T);

impl<T> Register<T> {
    const fn at(address: usize) -> Self {
        Self(with_exposed_provenance_mut(address))
    }

    fn read(self) -> T {
        // SAFETY: the board has a register of this width there.
        unsafe { self.0.read_volatile() }
    }

    fn write(self, value: T) {
        // SAFETY: as for `read`, and no device here reaches into memory.
        unsafe { self.0.write_volatile(value) }
    }
}

const UART_DATA: Register<u8> = Register::at(0x1000_0000);
const UART_INTERRUPTS: Register<u8> = Register::at(0x1000_0001);
const UART_STATUS: Register<u8> = Register::at(0x1000_0005);
const RECEIVED: u8 = 1;
const READY_TO_SEND: u8 = 1 << 5;

const UART_SOURCE: usize = 10;
const PLIC_PRIORITY: Register<u32> = Register::at(0x0c00_0000 + 4 * UART_SOURCE);
const PLIC_ENABLE: Register<u32> = Register::at(0x0c00_2000);
const PLIC_CLAIM: Register<u32> = Register::at(0x0c20_0004);
const EXTERNAL_INTERRUPTS: u32 = 1 << 11;

const TIME_LOW: Register<u32> = Register::at(0x0200_bff8);
const TIME_HIGH: Register<u32> = Register::at(0x0200_bffc);
const TICKS_PER_MS: u64 = 10_000;

const POWER: Register<u32> = Register::at(0x0010_0000);

/// Lets a received byte end a sleep. Interrupts stay off, so it calls no handler.
pub fn start() {
    UART_INTERRUPTS.write(RECEIVED);
    PLIC_PRIORITY.write(1);
    PLIC_ENABLE.write(1 << UART_SOURCE);
    // SAFETY: it touches no memory.
    unsafe { asm!("csrs mie, {}", in(reg) EXTERNAL_INTERRUPTS) };
}

pub fn receive() -> Option<u8> {
    (UART_STATUS.read() & RECEIVED != 0).then(|| UART_DATA.read())
}

/// Sleeps until a byte may have arrived.
pub fn sleep() {
    // SAFETY: it touches no memory.
    unsafe { asm!("wfi") };
    PLIC_CLAIM.write(PLIC_CLAIM.read());
}

pub fn send(byte: u8) {
    while UART_STATUS.read() & READY_TO_SEND == 0 {}
    UART_DATA.write(byte);
}

pub fn now_ms() -> u64 {
    loop {
        let (high, low) = (TIME_HIGH.read(), TIME_LOW.read());
        if high == TIME_HIGH.read() {
            return (u64::from(high) << 32 | u64::from(low)) / TICKS_PER_MS;
        }
    }
}

/// The most bytes of stack that have been in use.
pub fn stack_used() -> usize {
    unsafe extern "C" {
        static stack_bottom: u32;
        static stack_top: u32;
    }
    let (bottom, top) = ((&raw const stack_bottom).addr(), (&raw const stack_top).addr());
    let spoiled = (bottom..top).step_by(4).find(|&word| Register::<u32>::at(word).read() != PAINT);
    top - spoiled.unwrap_or(top)
}

pub fn power_off(success: bool) -> ! {
    loop {
        POWER.write(if success { 0x5555 } else { 0x1_3333 });
    }
}
