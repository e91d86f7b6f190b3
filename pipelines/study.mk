# The rules that every study shares. A study's Makefile sets HERE to its own folder and includes
# this file last, after it has set:
#
#   SWEEPS   names of sweeps. NAME.flags holds each one's flags for simulate, and its episodes, on
#            all maps, end up in $(OUT)/NAME.sk.
#   STEPS    other files to make in $(OUT). A variable of the same name holds each one's command,
#            which writes $@. A name that starts with MAP/ is made for each map, with $(map) set.
#   REMOTE_STEPS   steps that go to the RUNNER, as the sweeps' shards do.
#   report.html   the command that writes the report, once all of those are there.
#   CHECK    optionally, a command to run last every time, whose failure is the study's.
#
# A file is made again when its command changes, or any file or skulk tool that the command names.

PIPELINES := $(dir $(lastword $(MAKEFILE_LIST)))
SKULK := $(abspath $(PIPELINES)..)/

MAPS ?= $(sort $(wildcard $(SKULK)data/*.wkt))
OUT ?= out
# Make drops a leading ./ from the names of its targets.
override OUT := $(patsubst .,$(CURDIR),$(patsubst ./%,%,$(OUT:/=)))
EPISODES ?= 40
# Flags for the stages: MAP2POLY, SKELETONIZE, SEGMENTIZE, HIDESPOTS and SIMULATE.
# Who runs the shards: make, parallel (with PARALLEL_FLAGS) or slurm (with SBATCH_FLAGS).
RUNNER ?= make
SHARDS ?= $(if $(filter make,$(RUNNER)),1,4)

ifeq ($(filter $(RUNNER),make parallel slurm),)
$(error RUNNER is "$(RUNNER)", not make, parallel or slurm)
endif
SHARD_NUMBERS := $(shell seq $(SHARDS) 2>/dev/null)
ifeq ($(SHARD_NUMBERS),)
$(error SHARDS is "$(SHARDS)", not a whole number from 1 up)
endif

# The tools on PATH, or else those of the checkout or installation that holds this file.
SIMULATE_PATH := $(firstword $(shell command -v simulate) \
    $(abspath $(wildcard $(SKULK)build/bin/simulate $(SKULK)../../bin/simulate)))
ifeq ($(SIMULATE_PATH),)
$(error skulk's tools are not on PATH: build or install them first)
endif
BIN := $(dir $(abspath $(SIMULATE_PATH)))
TOOL_NAMES = map2poly mapgen skeletonize segmentize hidespots coverpoints simulate gaplabel \
    isovist findpath summarize tablecat visualize

SHELL := bash
.SHELLFLAGS := -e -o pipefail -c
MAKEFLAGS += --no-builtin-rules --no-print-directory
export PATH := $(PATH):$(BIN)
export PYTHONPATH := $(abspath $(PIPELINES))$(if $(PYTHONPATH),:$(PYTHONPATH))
export PYTHONDONTWRITEBYTECODE := 1
export PARALLEL_FLAGS SBATCH_FLAGS

# ---- Levels ----

# Under `make -C`, a path may also be relative to the folder that it was typed in.
export TYPED_IN := $(or $(TYPED_IN),$(PWD))
find_file = $(or $(wildcard $(1)),$(wildcard $(TYPED_IN)/$(1)),$(error there is no file "$(1)"))
name_of = $(basename $(notdir $(1:.gz=)))
LEVEL_FILES := $(foreach file,$(MAPS),$(call find_file,$(file)))
NAMES := $(or $(MAP_NAMES),$(call name_of,$(LEVEL_FILES)))
FIRST := $(firstword $(NAMES))
ifeq ($(NAMES),)
$(error MAPS is empty: name at least one level file)
endif
ifneq ($(words $(NAMES)),$(words $(sort $(NAMES))))
$(error two files in MAPS have the same name, and a map is named after its file)
endif

level_file = $(patsubst $(map)/%,%,$(filter $(map)/%,$(join $(NAMES:=/),$(LEVEL_FILES))))
MAP/walls.sk ?= map2poly $(level_file) $(if $(MAP_NAMES),--name $(map)) $(MAP2POLY) -o $@
MAP/skeleton.sk ?= skeletonize $(OUT)/$(map)/walls.sk $(SKELETONIZE) -o $@
MAP/segments.sk ?= segmentize $(OUT)/$(map)/skeleton.sk $(SEGMENTIZE) -o $@
MAP/level.sk ?= hidespots $(OUT)/$(map)/segments.sk $(HIDESPOTS) -o $@

# $(call each_map,level.sk) is that file of every map.
each_map = $(foreach name,$(NAMES),$(OUT)/$(name)/$(1))

# ---- Sweeps ----

# A sweep plays on each map's NAME.level, which is level.sk unless the study says otherwise.
shard_command = simulate $(OUT)/$(map)/$(or $($(1).level),level.sk) $($(1).flags) $(SIMULATE) \
    --episodes $(EPISODES) $(if $(word 2,$(SHARD_NUMBERS)),--shard $(2)/$(SHARDS)) --events none | \
    tablecat --only episodes,provenance -o $@
shards_of = $(foreach k,$(SHARD_NUMBERS),$(1).$(k)-of-$(SHARDS).sk)
shards_of_map = $(addprefix $(OUT)/$(map)/,$(call shards_of,$(1)))

$(foreach sweep,$(SWEEPS), \
    $(foreach k,$(SHARD_NUMBERS), \
        $(eval MAP/$(sweep).$(k)-of-$(SHARDS).sk = $$(call shard_command,$(sweep),$(k)))) \
    $(eval $(sweep).sk = tablecat --complete $(EPISODES) \
        $(foreach shard,$(call shards_of,$(sweep)),$(call each_map,$(shard))) -o $$@))

# The replay is of the first episode under replay.flags, on the first map.
replay.map ?= $(FIRST)
replay.level ?= level.sk
replay.sk ?= simulate $(OUT)/$(replay.map)/$(replay.level) $(replay.flags) $(SIMULATE) \
    --episode 0 --trace -o $@
replay.html ?= visualize $(OUT)/replay.sk -o $@

# ---- Steps ----

files_of = $(foreach step,$(1),$(if $(filter MAP/%,$(step)),$(call each_map,$(step:MAP/%=%)),$(OUT)/$(step)))
SHARD_FILES := $(call files_of,$(addprefix MAP/,$(foreach sweep,$(SWEEPS),$(call shards_of,$(sweep)))) \
    $(REMOTE_STEPS))
STEP_FILES := $(call files_of,MAP/walls.sk MAP/skeleton.sk MAP/segments.sk MAP/level.sk) \
    $(SHARD_FILES) $(call files_of,$(SWEEPS:=.sk) $(STEPS) replay.sk replay.html)
REPORT := $(OUT)/report.html
export STUDY_FILES := $(STEP_FILES)

# These describe the file being made: $* is its path inside $(OUT).
map = $(if $(findstring /,$*),$(*D),$(FIRST))
command = $(strip $($(if $(findstring /,$*),MAP/$(*F),$*)))
record = $(OUT)/.commands/$*.sh
closing := )
named = $(filter-out $@,$(subst ', ,$(subst ", ,$(subst $(closing), ,$(subst =, ,$(command))))))
inputs = $(filter $(OUT)/%,$(named)) $(addprefix $(BIN),$(filter $(TOOL_NAMES),$(named))) \
    $(wildcard $(foreach word,$(named),$(if $(and $(suffix $(word)),$(filter-out %. %/,$(word))),$(word))))
differ = $(or $(subst $(1),,$(2)),$(subst $(2),,$(1)))
outdated = $(if $(call differ,$(command),$(strip $(file <$(record)))),FORCE)
quoted = '$(subst ','\'',$(1))'

# A command is recorded only once it has succeeded, so a file cut short never passes for finished.
prepare = mkdir -p $(@D) $(dir $(record)); rm -f $@ $(record)
finish = printf '%s\n' $(call quoted,$(command)) >$(record)
define run_step
@$(prepare)
$(command)
@$(finish)
endef

define queue_step
@$(prepare)
@printf '%s\n' 'set -e -o pipefail' $(call quoted,cd $(call quoted,$(CURDIR))) \
    $(call quoted,export PATH=$(call quoted,$(PATH))) $(call quoted,$(command)) \
    $(call quoted,$(finish)) >$(OUT)/.jobs/$(subst /,.,$*).sh
endef

.DEFAULT_GOAL := all
.SECONDEXPANSION:
.DELETE_ON_ERROR:
.PHONY: all report shards clean FORCE

$(filter-out $(SHARD_FILES),$(STEP_FILES) $(REPORT)): $(OUT)/%: $$(inputs) $$(outdated)
	$(run_step)

$(SHARD_FILES): $(OUT)/%: $$(inputs) $$(outdated)
	$(if $(filter queue,$(PHASE)),$(queue_step),$(run_step))

# A level may be several files: a ROS map has an image, and a Tiled map has tilesets.
companions = $(wildcard $(addprefix $(basename $(1)),.pgm .png) $(addprefix $(dir $(1))*,.tsx .tsj .tx))
$(call each_map,walls.sk): $(OUT)/%: $$(call companions,$$(level_file))

$(REPORT): $(STEP_FILES) $(wildcard $(PIPELINES)*.py $(PIPELINES)*.css)

shards: $(SHARD_FILES)
	@:

report: $(REPORT)
	@echo "The report is $(abspath $(REPORT))"
	@$(CHECK)

ifeq ($(RUNNER),make)
all: report
else
# The shards that are missing or out of date are written out as jobs, and handed over together.
AGAIN = -f $(firstword $(MAKEFILE_LIST))
all:
	@rm -rf $(OUT)/.jobs && mkdir -p $(OUT)/.jobs
	@$(MAKE) $(AGAIN) PHASE=queue shards
	@$(PIPELINES)run-jobs.sh $(RUNNER) $(OUT)/.jobs
	@$(MAKE) $(AGAIN) report
endif

# Only what the study made, since OUT may be a folder that holds other things.
clean:
	@[ ! -d $(OUT)/.commands ] || find $(OUT)/.commands -name '*.sh' -printf '%P\n' | \
	    while read -r record; do rm -f "$(OUT)/$${record%.sh}" "$(OUT)/.commands/$$record"; done
	@rm -rf $(OUT)/.jobs
	@find $(OUT)/.commands $(call each_map,) -type d -empty -delete 2>/dev/null || true
	@rmdir $(OUT) 2>/dev/null || true
