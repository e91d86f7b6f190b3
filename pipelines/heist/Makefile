# Can the heist be done, how hard is it, and why? With BEFORE and AFTER, make fails if a level that
# could be beaten no longer can, so that CI can run it. The report is written either way.
#
#   make MAPS=level.tmx SLOPPY=0.5
#   git show HEAD~:level.tmx >old.tmx && make BEFORE=old.tmx AFTER=level.tmx
HERE := $(dir $(lastword $(MAKEFILE_LIST)))
MAPS ?= $(SKULK)data/manor.tmx
DURATION ?= 180
MARGIN ?= 0
CLEARANCE ?= 0.5
MOST_MARGIN ?= 4
SLOPPY ?= 1
START_TIMES ?= $(shell seq -s , 0 4 60)
ROUTES ?= 20
EPISODES ?= 100
ifeq ($(filter -j%,$(MAKEFLAGS)),)
MAKEFLAGS += -j$(shell nproc)
endif

ifneq ($(BEFORE)$(AFTER),)
ifneq ($(words $(BEFORE) $(AFTER)),2)
$(error give one level file as BEFORE, and one as AFTER)
endif
override MAPS = $(AFTER) $(BEFORE)
MAP_NAMES = after before
else ifneq ($(words $(MAPS)),1)
$(error this study is of one level: name one file in MAPS)
endif

comma := ,
unless_given = $(if $(findstring $(firstword $(1)),$(MAP2POLY)),,$(1))
import = map2poly $(level_file) $(call unless_given,--preset stealth) \
    $(call unless_given,--radius 0.3) $(MAP2POLY)
MAP/walls.sk = $(import) -o $@
MAP/notes.txt = $(import) 2>$@ | cmp - $(OUT)/$(map)/walls.sk
MAP/names.csv = $(import) --list --quiet >$@
MAP/starts.csv = python3 $(HERE)level.py $(OUT)/$(map)/walls.sk >$@
MAP/level.sk = tablecat $(OUT)/$(map)/walls.sk starts=$(OUT)/$(map)/starts.csv -o $@
LEVEL_STEPS = MAP/walls.sk MAP/starts.csv MAP/level.sk

level = $(OUT)/$(map)/level.sk
guards = --search watchful --duration $(DURATION) $(SIMULATE)
sneak = $(guards) --hide sneak --rules catch --margin $(MARGIN) --clearance $(CLEARANCE)
simulate = bash $(HERE)quietly.sh simulate $(level)
ask = python3 $(HERE)ask.py
# All else is asked of the first start time that has a route.
from_then = $(sneak) $$(cat $(OUT)/$(map)/delay.txt)
sloppily = --most-margin $(SLOPPY) --sloppy $(SLOPPY)
draw = visualize --title '' --width 960 -o $@

# The slowest come first.
STEPS = MAP/times.sk MAP/delay.txt settings.json without.json routes.sk MAP/legs.sk MAP/safest.sk \
    sloppy.sk exposure.sk MAP/start.sk MAP/notes.txt MAP/names.csv \
    MAP/start.svg MAP/safest.svg routes.svg sloppy.svg exposure.svg
MAP/times.sk = $(simulate) $(sneak) --delay $(START_TIMES) --episodes 1 -o $@
MAP/delay.txt = $(ask) delay $(OUT)/$(map)/times.sk >$@
MAP/start.sk = $(simulate) $(sneak) --delay $(firstword $(subst $(comma), ,$(START_TIMES))) \
    --episodes 1 --trace-every 0.1 -o $@
MAP/safest.sk = $(simulate) $(from_then) --most-margin $(MOST_MARGIN) --episodes 1 --trace -o $@
MAP/legs.sk = $(simulate) $(from_then) --most-margin $(MOST_MARGIN) \
    --margin-leg $$($(ask) legs $(level)) --episodes 1 -o $@
routes.sk = $(simulate) $(from_then) --variety 100 --episodes $(ROUTES) --trace-every 0.1 -o $@
sloppy.sk = $(simulate) $(from_then) $(sloppily) --episodes $(EPISODES) --trace-every 10 -o $@
exposure.sk = $(simulate) $(guards) --hiders 0 --exposure 1% --episodes 1 -o $@
without.json = $(ask) without $(level) $(EPISODES) $(MOST_MARGIN) $(from_then) $(sloppily) >$@
settings.json = $(ask) settings $(level) $(EPISODES) $(from_then) $(sloppily) >$@

MAP/start.svg = $(draw) $(OUT)/$(map)/start.sk --without traces,times,sightings,caught
MAP/safest.svg = $(draw) $(OUT)/$(map)/safest.sk --without patrols
routes.svg = $(draw) $(OUT)/routes.sk --with traffic --without patrols,starts,traces,times
sloppy.svg = $(draw) $(OUT)/sloppy.sk --with mishaps --without patrols,traces,times,blocked,sightings,caught
exposure.svg = $(draw) $(OUT)/exposure.sk --without patrols,starts
replay.sk = cp $(OUT)/$(FIRST)/safest.sk $@

report.html = python3 $(HERE)report.py $(OUT)/report.html $(NAMES)
CHECK = $(if $(BEFORE),$(report.html) --check)

# The shared rules are next door or, in a copy of this folder, found from the tools on PATH.
TOOLS := $(dir $(realpath $(shell command -v simulate)))
include $(firstword $(wildcard $(HERE)../study.mk $(TOOLS)../../pipelines/study.mk) \
    $(TOOLS)../share/skulk/pipelines/study.mk)
