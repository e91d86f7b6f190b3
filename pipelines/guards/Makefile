# How many guards does this level need, to keep a hider in sight for ALERT percent of the time?
#
#   make MAPS=level.tmx ALERT=25 SIMULATE='--sight 8 --hide restless'
HERE := $(dir $(lastword $(MAKEFILE_LIST)))
ALERT ?= 30
GUARDS ?= 1,2,3,4,5,6,8,10

SWEEPS = teams
teams.flags = --guards $(GUARDS)

STEPS = levels.svg chart.svg teams.json
levels.svg = visualize $(call each_map,level.sk) -o $@
chart.svg = visualize $(OUT)/teams.sk --chart alert_pct --by guards,map -o $@
teams.json = summarize $(OUT)/teams.sk --by map,guards -o $@

report.html = python3 $(HERE)report.py $@ $(ALERT)

# The shared rules are next door or, in a copy of this folder, found from the tools on PATH.
TOOLS := $(dir $(realpath $(shell command -v simulate)))
include $(firstword $(wildcard $(HERE)../study.mk $(TOOLS)../../pipelines/study.mk) \
    $(TOOLS)../share/skulk/pipelines/study.mk)
