# For study.mk: checks what the user set, and finds the tools and the level files.

ifeq ($(filter $(RUNNER),make parallel slurm),)
$(error RUNNER is "$(RUNNER)", not make, parallel or slurm)
endif

SHARD_NUMBERS := $(shell seq $(SHARDS) 2>/dev/null)
ifeq ($(SHARD_NUMBERS),)
$(error SHARDS is "$(SHARDS)", not a whole number from 1 up)
endif

# OUT is spelled as make spells its targets: with no ./ before it, and no / after.
override OUT := $(patsubst %/,%,$(OUT))
override OUT := $(patsubst ./%,%,$(OUT))
ifeq ($(OUT),.)
override OUT := $(CURDIR)
endif
ifneq ($(findstring %,$(OUT))$(words $(OUT)),1)
$(error OUT is "$(OUT)", but make cannot name files in a folder with a space or a %)
endif

# ---- The tools: those on PATH, or else those of the checkout or installation around this file ----

on_path := $(shell command -v simulate)
nearby := $(wildcard $(SKULK)build/bin/simulate $(SKULK)../../bin/simulate)
BIN := $(dir $(abspath $(firstword $(on_path) $(nearby))))
ifeq ($(BIN),)
$(error skulk's tools are not on PATH: build or install them first)
endif
TOOL_NAMES = map2poly mapgen skeletonize segmentize hidespots coverpoints simulate gaplabel \
    isovist findpath summarize tablecat visualize

SHELL := bash
.SHELLFLAGS := -e -o pipefail -c
MAKEFLAGS += --no-builtin-rules --no-print-directory
export PATH := $(PATH):$(BIN)
export PYTHONPATH := $(abspath $(PIPELINES))$(if $(PYTHONPATH),:$(PYTHONPATH))
export PYTHONDONTWRITEBYTECODE := 1
export PARALLEL_FLAGS SBATCH_FLAGS

# ---- The levels ----

# Under `make -C`, a path may also be relative to the folder that it was typed in.
export TYPED_IN := $(or $(TYPED_IN),$(PWD))
find_file = $(or $(wildcard $(1)),$(wildcard $(TYPED_IN)/$(1)),$(error there is no file "$(1)"))
LEVEL_FILES := $(foreach path,$(MAPS),$(call find_file,$(path)))

# A map is named after its file, unless the study gives MAP_NAMES.
NAMES := $(or $(MAP_NAMES),$(basename $(notdir $(LEVEL_FILES:.gz=))))
FIRST := $(firstword $(NAMES))
ifeq ($(NAMES),)
$(error MAPS is empty: name at least one level file)
endif
ifneq ($(words $(NAMES)),$(words $(sort $(NAMES))))
$(error two files in MAPS have the same name, and a map is named after its file)
endif

# The file of $(map), looked up in a list of words NAME/FILE.
named_files := $(join $(addsuffix /,$(NAMES)),$(LEVEL_FILES))
level_file = $(patsubst $(map)/%,%,$(filter $(map)/%,$(named_files)))
