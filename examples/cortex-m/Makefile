# make tiny, make small: a chess computer for a Cortex-M0 and a Cortex-M4. make run-tiny, run-small: in QEMU.
# make tiny-uci, run-tiny-uci and so on: the same engine and table behind UCI.
# make host-tiny, host-small, host-full: both programs for this computer, the second as host-tiny-uci.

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

COMMON := -std=c11 -Wall -Wextra -Werror -fno-strict-aliasing -I$(ROOT)/include console.c
IMAGES := tiny small tiny-uci small-uci

# For a cross-compiler, set CC too.
HOST_TARGET ?=
HOST_PROFILE ?= release
HOST_PROGRAM = $(CC) -O2 $($*_ENGINE) $(COMMON) host.c $(1) \
    $(CARGO_TARGET_DIR)/$(HOST_TARGET)/$(HOST_PROFILE:dev=debug)/libinlay.a -lpthread -ldl -lm \
    -o $(OUT)/$(or $(HOST_TARGET),host)-$*$(2)

.PHONY: all $(IMAGES) $(IMAGES:%=run-%) library-tiny library-small host-library host-tiny host-small host-full

all: $(IMAGES)

library-tiny library-small: library-%:
	$(ROOT)/tools/targets/library $($*_TARGET) $*,book,panic-handler $(OUT)/libinlay-$*.a

tiny tiny-uci run-tiny run-tiny-uci: PROFILE := tiny
small small-uci run-small run-small-uci: PROFILE := small
tiny tiny-uci: library-tiny
small small-uci: library-small

$(IMAGES):
	arm-none-eabi-gcc -mthumb -Os -ffunction-sections -fdata-sections $($(PROFILE)_ENGINE) $($(PROFILE)_FLAGS) \
	    $(if $(filter %-uci,$@),uci.c,main.c) $(COMMON) cortex_m.c \
	    -nostartfiles --specs=nano.specs -T $(PROFILE).ld -Wl,--gc-sections,-z,noexecstack,--print-memory-usage \
	    $(OUT)/libinlay-$(PROFILE).a -o $(OUT)/$@.elf

$(IMAGES:%=run-%): run-%: %
	qemu-system-arm -M $($(PROFILE)_MACHINE) -display none -serial stdio -no-reboot -kernel $(OUT)/$*.elf

host-library:
	cargo rustc -p inlay-ffi --crate-type staticlib --profile $(HOST_PROFILE) $(HOST_TARGET:%=--target %)

host-tiny host-small host-full: host-%: host-library
	mkdir -p $(OUT)
	$(call HOST_PROGRAM,main.c)
	$(call HOST_PROGRAM,uci.c,-uci)
