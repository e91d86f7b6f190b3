# What every study shares: the way from level files to episodes, and the goals.
#
# A study is a list of steps. A step is a file in $(OUT), and the variable of the same name is the
# command that writes it:
#
#     chart.svg = visualize $(OUT)/teams.sk --chart alert_pct -o $@
#
# steps.mk turns that into an ordinary rule, whose prerequisites are the files that the command
# names. A step called MAP/NAME is made once for each map, as $(OUT)/$(map)/NAME.
#
# A study's Makefile sets these, and includes this file last:
#
#     SWEEPS        Names of sweeps. NAME.flags holds each one's flags for simulate, and its
#                   episodes, on all maps, end up in $(OUT)/NAME.sk.
#     STEPS         Its other steps.
#     REMOTE_STEPS  Steps that go to the RUNNER, as the sweeps' shards do.
#     report.html   The command that writes the report, once all of those are there.
#     CHECK         Optionally, a command to run last every time, whose failure is the study's.

PIPELINES := $(dir $(lastword $(MAKEFILE_LIST)))
SKULK := $(abspath $(PIPELINES)..)/

# ---- What users may set ----

MAPS ?= $(sort $(wildcard $(SKULK)data/*.wkt))
OUT ?= out
EPISODES ?= 40
# Flags for the stages: MAP2POLY, SKELETONIZE, SEGMENTIZE, HIDESPOTS and SIMULATE.

# Who runs the shards: make, parallel (with PARALLEL_FLAGS) or slurm (with SBATCH_FLAGS).
RUNNER ?= make
ifeq ($(RUNNER),make)
SHARDS ?= 1
else
SHARDS ?= 4
endif

# It checks those, and sets NAMES (of the maps), FIRST (of those), SHARD_NUMBERS and level_file.
include $(PIPELINES)setup.mk

# $(call each_map,level.sk) is that file of every map.
each_map = $(foreach name,$(NAMES),$(OUT)/$(name)/$(1))

# ---- From a level file to a level ----

LEVEL_STEPS ?= MAP/walls.sk MAP/skeleton.sk MAP/segments.sk MAP/level.sk
MAP/walls.sk ?= map2poly $(level_file) $(if $(MAP_NAMES),--name $(map)) $(MAP2POLY) -o $@
MAP/skeleton.sk ?= skeletonize $(OUT)/$(map)/walls.sk $(SKELETONIZE) -o $@
MAP/segments.sk ?= segmentize $(OUT)/$(map)/skeleton.sk $(SEGMENTIZE) -o $@
MAP/level.sk ?= hidespots $(OUT)/$(map)/segments.sk $(HIDESPOTS) -o $@

# ---- Sweeps ----

# Each $(sweep) is played on each $(map) in shards, such as out/museum/teams.2-of-4.sk. It plays on
# NAME.level if the study sets that.
shard_file = $(OUT)/$(map)/$(sweep).$(shard)-of-$(SHARDS).sk
shard_flag = $(if $(filter-out 1,$(SHARD_NUMBERS)),--shard $(shard)/$(SHARDS))
sweep_level = $(or $($(sweep).level),level.sk)
play_shard = simulate $(OUT)/$(map)/$(sweep_level) $($(sweep).flags) $(SIMULATE) \
    --episodes $(EPISODES) $(shard_flag) --events none | tablecat --only episodes,provenance -o $@

# The shards of all maps are then merged, into out/teams.sk.
all_shards = $(foreach shard,$(SHARD_NUMBERS),$(foreach map,$(NAMES),$(shard_file)))
merge_shards = tablecat --complete $(EPISODES) $(all_shards) -o $@

# For a step MAP/NAME: $(call shards_of_map,teams) is that sweep's shards on this map.
shards_of_map = $(foreach sweep,$(1),$(foreach shard,$(SHARD_NUMBERS),$(shard_file)))

# ---- The replay: the first episode under replay.flags ----

replay.map ?= $(FIRST)
replay.level ?= level.sk
replay.sk ?= simulate $(OUT)/$(replay.map)/$(replay.level) $(replay.flags) $(SIMULATE) \
    --episode 0 --trace -o $@
replay.html ?= visualize $(OUT)/replay.sk -o $@

# ---- A rule for each of those files ----

include $(PIPELINES)steps.mk

$(call add_steps,$(LEVEL_STEPS),local)
$(foreach sweep,$(SWEEPS), \
    $(foreach shard,$(SHARD_NUMBERS), \
        $(foreach map,$(NAMES), \
            $(call add_rule,$(shard_file),play_shard,remote))) \
    $(call add_rule,$(OUT)/$(sweep).sk,merge_shards,local))
$(call add_steps,$(REMOTE_STEPS),remote)
$(call add_steps,$(STEPS) replay.sk replay.html,local)

# The report lists the commands of all these.
export STUDY_FILES := $(local_files) $(remote_files)
$(foreach map,$(FIRST),$(call add_rule,$(OUT)/report.html,report.html,local))
$(OUT)/report.html: $(STUDY_FILES) $(wildcard $(PIPELINES)*.py $(PIPELINES)*.css)

# A level may be several files: a ROS map has an image, and a Tiled map has tilesets.
images = $(addprefix $(basename $(level_file)),.pgm .png)
tilesets = $(addprefix $(dir $(level_file)),*.tsx *.tsj *.tx)
$(foreach map,$(NAMES),$(eval $(OUT)/$(map)/walls.sk: $$(wildcard $$(images) $$(tilesets))))

# ---- Goals ----

.DEFAULT_GOAL := all
.PHONY: all report shards clean

ifeq ($(RUNNER),make)
all: report
else
# One make writes out the missing shards as jobs, the runner runs them, and another make goes on.
all:
	@rm -rf $(JOBS_FOLDER) && mkdir -p $(JOBS_FOLDER)
	@$(MAKE) -f $(firstword $(MAKEFILE_LIST)) QUEUE=yes shards
	@$(PIPELINES)run-jobs.sh $(RUNNER) $(JOBS_FOLDER)
	@$(MAKE) -f $(firstword $(MAKEFILE_LIST)) report
endif

shards: $(remote_files)
	@:

report: $(OUT)/report.html
	@echo "The report is $(abspath $<)"
	@$(CHECK)

# Only what the study made, since OUT may be a folder that holds other things.
clean:
	@[ ! -d $(OUT)/.commands ] || find $(OUT)/.commands -name '*.sh' -printf '%P\n' | \
	    while read -r record; do rm -f "$(OUT)/$${record%.sh}" "$(OUT)/.commands/$$record"; done
	@rm -rf $(JOBS_FOLDER)
	@find $(OUT)/.commands $(call each_map,) -type d -empty -delete 2>/dev/null || true
	@rmdir $(OUT) 2>/dev/null || true
