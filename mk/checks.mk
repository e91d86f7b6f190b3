# Tests, linters and benchmarks.

SUBMAKE = $(MAKE) --no-print-directory $(if $(findstring -j,$(MAKEFLAGS)),,-j$(JOBS))
RUN_TESTS = SKULK_BUILD=$(abspath $(BUILD)) tests/run

sources = $(sort $(shell find . \( -name .git -o -name build -o -name node_modules \) -prune -o \
    -type f \( $(1) \) -printf '%P\n'))
C_FILES = $(call sources,-name '*.c' -o -name '*.h' -o -name '*.cpp')
SHELL_FILES = $(call sources,-name '*.sh' -o -name '*.bash' -o -name '*.bats' -o -name run)
FILES = $(filter %.c,$(C_FILES))

.PHONY: test test-programs test-slow sanitize lint format tidy bench bench-programs

test-programs: all $(UNIT_TESTS)

test:
	@mk/packages.sh build test
	@$(SUBMAKE) -s test-programs
	@$(RUN_TESTS) $(UNIT_TESTS) $(sort $(wildcard tests/cli/*.bats))

# The benchmarks are built too, so that they keep compiling.
test-slow:
	@mk/packages.sh build test slow
	@$(SUBMAKE) -s test-programs bench-programs $(SLOW_TESTS)
	@$(RUN_TESTS) $(SLOW_TESTS) $(sort $(wildcard tests/slow/*.bats))

# The thread sanitizer runs the tests that have "thread" in their names.
sanitize:
	@$(MAKE) --no-print-directory test BUILD=$(BUILD)/asan SANITIZE=address,undefined
	@SKULK_TEST_FILTER=thread $(MAKE) --no-print-directory test BUILD=$(BUILD)/tsan SANITIZE=thread

lint::
	@mk/packages.sh build test lint bench
	@clang-format --dry-run -Werror $(C_FILES)
	@shellcheck -x $(SHELL_FILES)
	@mk/layers.sh
	@$(SUBMAKE) -k tidy

format::
	@clang-format -i $(C_FILES)

# `make tidy FILES='a.c b.c'` checks only those.
tidy: $$(addprefix tidy/,$$(FILES))

tidy/%.c: | $$(GENERATED)
	@clang-tidy --quiet $*.c -- $(SK_CPPFLAGS) -Itests -std=c11 -fno-caret-diagnostics \
	    -Xclang -analyzer-config -Xclang max-nodes=20000

bench-programs: all $(BENCHMARKS)

bench:
	@mk/packages.sh build bench
	@$(SUBMAKE) -s bench-programs
	@set -e; for benchmark in $(BENCHMARKS) $(sort $(wildcard tests/bench/*.sh)); do \
	    printf '\n== %s\n' "$${benchmark##*/}"; \
	    PATH="$(abspath $(BUILD))/bin:$$PATH" "$$benchmark"; \
	done
