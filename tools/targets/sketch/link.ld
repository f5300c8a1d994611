/* The memory of an Arduino Zero, on QEMU's mps2-an386, which runs a Cortex-M0's code too. */
MEMORY {
    FLASH : ORIGIN = 0x00000000, LENGTH = 256K
    RAM   : ORIGIN = 0x20000000, LENGTH = 32K
}
STACK_BYTES = 8192;
INCLUDE sections.ld
