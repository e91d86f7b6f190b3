# How many guards does this level need, to keep a hider in sight for ALERT percent of the time?
# And how many make sure, WITHIN so many seconds, that nobody is there? (WITHIN= leaves that out.)
#
#   make MAPS=level.tmx ALERT=25 SIMULATE='--sight 8 --hide restless'
HERE := $(dir $(lastword $(MAKEFILE_LIST)))
ALERT ?= 30
WITHIN ?= 900
GUARDS ?= 1,2,3,4,5,6,8,10

SWEEPS = teams
teams.flags = --guards $(GUARDS)

STEPS = levels.svg chart.svg teams.json
levels.svg = visualize $(call each_map,level.sk) -o $@
chart.svg = visualize $(OUT)/teams.sk --chart alert_pct --by guards,map -o $@
teams.json = summarize $(OUT)/teams.sk --by map,guards -o $@

# A sweep is the same plan in every episode, from other starts, so a few are enough.
ifneq ($(WITHIN),)
SURE_EPISODES ?= 3
REMOTE_STEPS = MAP/sure.sk
MAP/sure.sk = simulate $(OUT)/$(map)/walls.sk --guards $(GUARDS) $(SIMULATE) --search sweep \
    --rules chase --hiders 0 --miss 0 --duration $(WITHIN) --episodes $(SURE_EPISODES) \
    --events none -o $@
STEPS += sure.json
sure.json = summarize $(call each_map,sure.sk) --by map,guards --measures cleared_pct,cleared_time -o $@
endif

report.html = python3 $(HERE)report.py $@ $(ALERT) $(WITHIN)

# The shared rules are next door or, in a copy of this folder, found from the tools on PATH.
TOOLS := $(dir $(realpath $(shell command -v simulate)))
include $(firstword $(wildcard $(HERE)../study.mk $(TOOLS)../../pipelines/study.mk) \
    $(TOOLS)../share/skulk/pipelines/study.mk)
