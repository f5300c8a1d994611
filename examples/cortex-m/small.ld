/* The small profile's budgets. */
MEMORY {
    FLASH : ORIGIN = 0x00000000, LENGTH = 256K
    RAM   : ORIGIN = 0x20000000, LENGTH = 128K
}
STACK_BYTES = 13632;
INCLUDE sections.ld
