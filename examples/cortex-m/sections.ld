/* The stack lies first in RAM, so that overflowing it can spoil nothing else. */
ENTRY(on_reset)

SECTIONS {
    .text : {
        LONG(stack_top)
        KEEP(*(.vectors))
        *(.text .text.*)
    } > FLASH
    .rodata : { *(SORT_BY_ALIGNMENT(.rodata*)) . = ALIGN(4); } > FLASH

    .stack (NOLOAD) : {
        stack_bottom = .;
        . += STACK_BYTES;
        stack_top = .;
    } > RAM
    .bss (NOLOAD) : {
        bss_start = .;
        *(SORT_BY_ALIGNMENT(.bss*))
        . = ALIGN(4);
        bss_end = .;
    } > RAM
    .data : {
        data_start = .;
        *(.data .data.*)
        . = ALIGN(4);
        data_end = .;
    } > RAM AT > FLASH
    data_image = LOADADDR(.data);

    /* Nothing unwinds. */
    /DISCARD/ : { *(.ARM.exidx* .ARM.extab*) }
}
