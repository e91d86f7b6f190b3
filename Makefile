# make            build the tools into build/bin and the library into build/libskulk.a
# make demo       run a study on the levels in data/
# make test       run the tests        (make test-slow: the long ones)
# make sanitize   run the tests under the address, undefined-behaviour and thread sanitizers
# make lint       check the layout of the code and run the linters (make format: fix the layout)
# make bench      measure speed and memory beside the peers
#
# Every target but plain `make` and `make install` first installs the Debian packages that it lacks.

-include local.mk

BUILD ?= build
CFLAGS ?= -O2 -g1
WERROR ?= -Werror
JOBS ?= $(shell nproc 2>/dev/null || echo 2)

# Equal bytes everywhere rest on -ffp-contract=off: a fused multiply-add rounds differently.
# Outside loops, gcc's vectoriser packs a point's x and y by way of the stack, which stalls.
SK_CFLAGS = -std=c11 -pthread -fPIC -fno-semantic-interposition -ffp-contract=off -fno-math-errno \
    -fno-tree-slp-vectorize \
    -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla $(WERROR)
SK_CPPFLAGS = -D_GNU_SOURCE -Ilib -I$(BUILD)/gen
ifdef SANITIZE
SK_CFLAGS += -O1 -fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer
endif

# A program ends up linked only to those that it uses.
LIBS = -lcsv -lutf8proc -lsqlite3 -lgeos_c -ljansson -lexpat -lyaml -lpng -lzstd -lz -lcairo -lmicrohttpd -lm
COMPILE = $(CC) $(SK_CPPFLAGS) $(CPPFLAGS) $(CFLAGS) $(SK_CFLAGS)
LINK = $(CC) $(CFLAGS) $(SK_CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(filter %.a,$^) \
    -Wl,--as-needed $(EXTRA_LIBS) $(LIBS)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
programs = $(patsubst $(1)/%.c,$(BUILD)/$(2)/%,$(sort $(wildcard $(1)/*.c)))

LIBRARY = $(BUILD)/libskulk.a
SUPPORT = $(BUILD)/libsupport.a
LIB_OBJECTS = $(call objects,$(sort $(wildcard lib/*.c lib/*/*.c lib/*/*/*.c)))
TOOLS = $(call programs,tools,bin)
UNIT_TESTS = $(call programs,tests/unit,tests)
BENCHMARKS = $(call programs,tests/bench,bench)
# Headers that the build writes; they are made before anything is compiled.
GENERATED =

.DEFAULT_GOAL := all
.SECONDEXPANSION:
.SECONDARY:
.DELETE_ON_ERROR:
.PHONY: all clean libraries-present

# Each file there adds to the lists above, or brings targets of its own.
include $(sort $(wildcard mk/*.mk))

all: $(LIBRARY) $(TOOLS)

libraries-present:
	@mk/packages.sh --check build

$(BUILD)/obj/%.o: %.c | libraries-present $(GENERATED)
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

$(BUILD)/obj/tests/%.o: SK_CPPFLAGS += -Itests

$(LIBRARY): $(LIB_OBJECTS)
$(SUPPORT): $(call objects,$(sort $(wildcard tests/support/*.c)))
$(LIBRARY) $(SUPPORT):
	@rm -f $@
	@$(AR) qcsD $@ $^

$(BUILD)/bin/%: $(BUILD)/obj/tools/%.o $$(call objects,$$(sort $$(wildcard tools/$$*/*.c))) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK)

$(BUILD)/tests/%: $(BUILD)/obj/tests/unit/%.o $(SUPPORT) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK)

$(BUILD)/bench/%: $(BUILD)/obj/tests/bench/%.o $(SUPPORT) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK)

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
