# A difficulty dial: finds the guards' number, range and weights that give an alert share of ALERT
# percent on each level, then confirms them on a seed that the search never used. make fails unless
# the whole interval on that seed is within TOLERANCE points.
#
#   make MAPS=level.tmx ALERT=20 SIMULATE='--hide restless'
HERE := $(dir $(lastword $(MAKEFILE_LIST)))
ALERT ?= 25
TOLERANCE ?= 2
EPISODES ?= 10
TUNING_EPISODES ?= 100
FRESH_EPISODES ?= 200

SWEEPS = survey
survey.flags = --seed 1 --guards 1,2,3,5,8 --sight 8%,20%,40% --w-apart 0,1 --w-dist 0.8,3

STEPS = survey.svg MAP/survey.json MAP/tuning.json MAP/flags.txt MAP/fresh.sk fresh.json
survey.svg = visualize $(OUT)/survey.sk --chart alert_pct --kind grid --by guards,sight,map -o $@
MAP/survey.json = summarize $(call shards_of_map,survey) --by guards,w_apart,w_dist,sight -o $@
MAP/tuning.json = python3 $(HERE)tune.py $(OUT)/$(map)/survey.json $(ALERT) \
    simulate $(OUT)/$(map)/level.sk $(SIMULATE) --seed 2 --episodes $(TUNING_EPISODES) >$@
MAP/flags.txt = python3 $(HERE)tune.py --best $(OUT)/$(map)/tuning.json $(ALERT) >$@
MAP/fresh.sk = simulate $(OUT)/$(map)/level.sk $(SIMULATE) $$(cat $(OUT)/$(map)/flags.txt) \
    --seed 3 --episodes $(FRESH_EPISODES) --events none -o $@
fresh.json = summarize $(call each_map,fresh.sk) --by map -o $@
replay.flags = $$(cat $(OUT)/$(FIRST)/flags.txt) --seed 3

report.html = python3 $(HERE)report.py $(OUT)/report.html $(ALERT) $(TOLERANCE) $(NAMES)
CHECK = $(report.html) --check

# The shared rules are next door or, in a copy of this folder, found from the tools on PATH.
TOOLS := $(dir $(realpath $(shell command -v simulate)))
include $(firstword $(wildcard $(HERE)../study.mk $(TOOLS)../../pipelines/study.mk) \
    $(TOOLS)../share/skulk/pipelines/study.mk)
