# make tiny, make small: firmware for a Cortex-M0 and a Cortex-M4. make run-tiny, run-small: in QEMU.
# make host-tiny, host-small, host-full: the same program and table for this computer.

ROOT := ../..
CARGO_TARGET_DIR ?= $(abspath $(ROOT)/target)
OUT := $(CARGO_TARGET_DIR)/firmware-images
export CARGO_TARGET_DIR

tiny_ENGINE := -DTINY
tiny_FLAGS := -mcpu=cortex-m0 microbit.c
tiny_TARGET := thumbv6m-none-eabi
tiny_MACHINE := microbit

small_ENGINE := -DSMALL
small_FLAGS := -mcpu=cortex-m4 mps2.c
small_TARGET := thumbv7em-none-eabi
small_MACHINE := mps2-an386

full_ENGINE := -DFULL

COMMON := -std=c11 -Wall -Wextra -Werror -fno-strict-aliasing -I$(ROOT)/include main.c console.c
LIBRARY := cargo rustc -p inlay-ffi --crate-type staticlib

# For a cross-compiler, set CC too.
HOST_TARGET ?=
HOST_PROFILE ?= release

.PHONY: all tiny small run-tiny run-small host-library host-tiny host-small host-full

all: tiny small

tiny small:
	$(LIBRARY) --profile firmware --target $($@_TARGET) --no-default-features --features $@,panic-handler
	mkdir -p $(OUT)
	arm-none-eabi-gcc -mthumb -Os -ffunction-sections -fdata-sections $($@_ENGINE) $($@_FLAGS) $(COMMON) cortex_m.c \
	    -nostartfiles --specs=nano.specs -T $@.ld -Wl,--gc-sections,-z,noexecstack,--print-memory-usage \
	    $(CARGO_TARGET_DIR)/$($@_TARGET)/firmware/libinlay.a -o $(OUT)/$@.elf

run-tiny run-small: run-%: %
	qemu-system-arm -M $($*_MACHINE) -display none -serial stdio -no-reboot -kernel $(OUT)/$*.elf

host-library:
	$(LIBRARY) --profile $(HOST_PROFILE) $(HOST_TARGET:%=--target %)

host-tiny host-small host-full: host-%: host-library
	mkdir -p $(OUT)
	$(CC) -O2 $($*_ENGINE) $(COMMON) host.c \
	    $(CARGO_TARGET_DIR)/$(HOST_TARGET)/$(HOST_PROFILE:dev=debug)/libinlay.a -lpthread -ldl -lm \
	    -o $(OUT)/$(or $(HOST_TARGET),host)-$*
