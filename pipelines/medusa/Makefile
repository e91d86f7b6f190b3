# A tournament of Medusa's guard strategies against its hiders: a hider that is seen is out.
#
#   make MAPS='a.wkt b.map' SEARCH=coverage,propagate HIDE=still,bayes
HERE := $(dir $(lastword $(MAKEFILE_LIST)))
SEARCH ?= wander,bandit,coverage,commander,wave,trap
HIDE ?= wander,still,stroll,bandit,offset,bayes
TEAMS ?= --guards 10 --hiders 4 --duration 60

# Medusa's own levels are in pixels, and any other is taken to be in metres.
ifneq ($(filter %.polygons,$(MAPS)),)
HIDESPOTS ?= --kind edges --offset 2 --spacing 50
COVERPOINTS ?= --cell 10 --sight 125
GAME ?= --preset medusa
else
HIDESPOTS ?= --kind edges --offset 0.3 --spacing 2
GAME ?= --rules eliminate --motion compass --rays 10 --tick 0.05 --hider-speed 1
endif

SWEEPS = tournament
tournament.level = covered.sk
tournament.flags = $(GAME) $(TEAMS) --search $(SEARCH) --hide $(HIDE)
replay.level = covered.sk
replay.flags = $(GAME) $(TEAMS) --search commander --hide bayes

STEPS = MAP/covered.sk levels.svg grid.svg survival.svg matches.json guards.json hiders.json
MAP/covered.sk = coverpoints $(OUT)/$(map)/level.sk $(COVERPOINTS) -o $@
levels.svg = visualize $(call each_map,covered.sk) --without skeleton,segments -o $@
grid.svg = visualize $(OUT)/tournament.sk --chart end_time --kind grid --by hide,search,map -o $@
survival.svg = visualize $(OUT)/tournament.sk --chart end_time --kind survival --by search,hide -o $@
matches.json = summarize $(OUT)/tournament.sk --by search,hide -o $@
guards.json = summarize $(OUT)/tournament.sk --by map,search --compare search=$(baseline) -o $@
hiders.json = summarize $(OUT)/tournament.sk --by map,hide -o $@
baseline = $(shell echo $(SEARCH) | cut -d , -f 1)

report.html = python3 $(HERE)report.py $@

# The shared rules are next door or, in a copy of this folder, found from the tools on PATH.
TOOLS := $(dir $(realpath $(shell command -v simulate)))
include $(firstword $(wildcard $(HERE)../study.mk $(TOOLS)../../pipelines/study.mk) \
    $(TOOLS)../share/skulk/pipelines/study.mk)
