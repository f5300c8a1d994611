/* The small profile's budgets, laid over the one memory of QEMU's `virt`. */
MEMORY {
    FLASH : ORIGIN = 0x80000000, LENGTH = 256K
    RAM   : ORIGIN = 0x80040000, LENGTH = 128K
}
STACK_BYTES = 14080;
ENTRY(on_reset)

SECTIONS {
    .text : { KEEP(*(.text.on_reset)) *(.text .text.*) } > FLASH
    .rodata : { *(.rodata .rodata.* .srodata .srodata.*) } > FLASH

    .bss (NOLOAD) : {
        stack_bottom = .;
        . += STACK_BYTES;
        stack_top = .;
        *(.bss .bss.* .sbss .sbss.*)
    } > RAM
    .data : { *(.data .data.* .sdata .sdata.*) } > RAM
    ram_end = ORIGIN(RAM) + LENGTH(RAM);

    /* Nothing unwinds. */
    /DISCARD/ : { *(.eh_frame) }
}
ASSERT(SIZEOF(.data) == 0, "on_reset copies no initial values to RAM")
