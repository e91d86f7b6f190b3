# make fuzz: libFuzzer on each parser, under the address and undefined-behaviour sanitizers.
# make fuzz FUZZ='svg tiled' FUZZ_SECONDS=600 runs just those, for longer. What it learns is kept in
# build/fuzz/corpus, and an input that fails is left in build/fuzz.

FUZZ_FORMATS = wkt wkt-csv tile-csv foundry movingai scen medusa ascii rings walls geojson uvtt ldtk tiled svg ros image
# "level" lets the format be told from the content.
FUZZ = $(FUZZ_FORMATS) level stream csv
FUZZ_SECONDS = 120

FUZZED_SOURCES = tests/support/round_trip.c \
    $(wildcard $(foreach part,base table geom import import/formats,lib/$(part)/*.c))

fuzz_program = $(if $(filter $(1),$(FUZZ_FORMATS)),level,$(1))
fuzz_seeds = $(if $(filter $(1),stream csv),tests/fixtures/version1 tests/fixtures/tables,\
    tests/fixtures/levels examples/levels)

.PHONY: fuzz fuzz-all

fuzz:
	@mk/packages.sh build fuzz
	@$(SUBMAKE) -s fuzz-all BUILD=$(BUILD)/fuzz CC=clang SANITIZE=fuzzer-no-link,address,undefined

fuzz-all: $(addprefix fuzz-run/,$(FUZZ))

$(BUILD)/fuzzers/%: EXTRA_LIBS = -fsanitize=fuzzer
$(BUILD)/fuzzers/%: $(BUILD)/obj/tests/fuzz/%.o $(call objects,$(FUZZED_SOURCES))
	@mkdir -p $(@D)
	$(LINK)

fuzz-run/%: $(BUILD)/fuzzers/$$(call fuzz_program,$$*)
	@mkdir -p $(BUILD)/corpus/$*
	@$(if $(filter $*,$(FUZZ_FORMATS)),SKULK_FUZZ_FORMAT=$*) $< -max_total_time=$(FUZZ_SECONDS) \
	    -max_len=4096 -timeout=60 -rss_limit_mb=4096 -artifact_prefix=$(BUILD)/$*- \
	    $(BUILD)/corpus/$* $(call fuzz_seeds,$*) 2>$(BUILD)/$*.log || \
	    { tail -n 60 $(BUILD)/$*.log; exit 1; }
	@echo "$*: $$(tail -n 1 $(BUILD)/$*.log)"
