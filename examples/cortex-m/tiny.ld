/* The tiny profile's budgets. */
MEMORY {
    FLASH : ORIGIN = 0x00000000, LENGTH = 60K
    RAM   : ORIGIN = 0x20000000, LENGTH = 16K
}
STACK_BYTES = 7456;
INCLUDE sections.ld
