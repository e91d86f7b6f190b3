# The league: every guard strategy against every hider, each ranked by its worst opponent.
# GUARD or HIDER enters an outside agent, which is not told who its opponent is.
#
#   make HIDER='python3 /path/to/mine.py'
HERE := $(dir $(lastword $(MAKEFILE_LIST)))

# These, the default MAPS and simulate's defaults are the standard league.
SEARCH ?= propagate,planner,occupancy,diffuse,random,cheat,watchful,patrol,sweep,wander,bandit,coverage,commander,wave,trap
HIDE ?= evader,lurker,runner,random,farthest,restless,wary,still,stroll,wander,bandit,offset,bayes
MAPS ?= $(addprefix $(SKULK)data/,dockyard.wkt museum.wkt warehouse.wkt)
MAP2POLY ?= --radius 0.2
EPISODES ?= 20
SEED ?= 7001
ASK_EVERY ?= 10

changeable = SEARCH HIDE MAPS MAP2POLY SKELETONIZE SEGMENTIZE HIDESPOTS COVERPOINTS SIMULATE EPISODES \
    SEED ASK_EVERY
export LEAGUE_CHANGES := $(strip $(foreach name,$(changeable), \
    $(if $(filter-out file undefined,$(origin $(name))),$(name))))

# An entry has sweeps of its own, so that entering it plays no other match again.
quoted = '$(subst ','\'',$(1))'
guard_entry = --search external --search-command $(call quoted,$(GUARD))
hider_entry = --hide external --hide-command $(call quoted,$(HIDER))
outside = --seed $(SEED) --ask-every $(ASK_EVERY) --blind yes

SWEEPS = field $(if $(GUARD),guard) $(if $(HIDER),hider) $(if $(and $(GUARD),$(HIDER)),both)
field.flags = --search $(SEARCH) --hide $(HIDE) --seed $(SEED) --quiet
guard.flags = $(guard_entry) --hide $(HIDE) $(outside)
hider.flags = --search $(SEARCH) $(hider_entry) $(outside)
both.flags = $(guard_entry) $(hider_entry) $(outside)
$(foreach sweep,$(SWEEPS),$(eval $(sweep).level = covered.sk))
replay.level = covered.sk
replay.flags = $(if $(GUARD),$(guard_entry),--search planner) \
    $(if $(HIDER),$(hider_entry),--hide evader) $(if $(GUARD)$(HIDER),$(outside),--seed $(SEED)) \
    --duration 60

played = $(foreach sweep,$(SWEEPS),$(OUT)/$(sweep).sk)
STEPS = MAP/covered.sk levels.svg grid.svg by-level.json episodes.csv
MAP/covered.sk = coverpoints $(OUT)/$(map)/level.sk $(COVERPOINTS) -o $@
levels.svg = visualize $(call each_map,walls.sk) -o $@
grid.svg = visualize $(played) --chart alert_pct --kind grid --by hide,search -o $@
by-level.json = summarize $(played) --by map,search,hide --measures alert_pct -o $@
episodes.csv = tablecat $(played) --table episodes >$@

report.html = python3 $(HERE)report.py $@

# The shared rules are next door or, in a copy of this folder, found from the tools on PATH.
TOOLS := $(dir $(realpath $(shell command -v simulate)))
include $(firstword $(wildcard $(HERE)../study.mk $(TOOLS)../../pipelines/study.mk) \
    $(TOOLS)../share/skulk/pipelines/study.mk)
