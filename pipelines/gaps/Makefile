# Which style of route best predicts where the simulated guards went while the hider could not see
# them? Each episode's trace is cut into gaps through the hider's eyes, and is also their truth.
#
#   make MAPS='a.wkt b.map' SIMULATE='--search random' GAPLABEL='--max-dt 20'
HERE := $(dir $(lastword $(MAKEFILE_LIST)))
EPISODES ?= 4
GAPLABEL ?= --max-dt 10
EYES = --hide restless --hider-fov 360

REMOTE_STEPS = MAP/gaps.sk
MAP/gaps.sk = simulate $(OUT)/$(map)/level.sk $(EYES) $(SIMULATE) --episodes $(EPISODES) \
    --events none --trace-every 0.1 | gaplabel --eyes hider --style all,steady,smooth $(GAPLABEL) | \
    tablecat --only maps,vertices,gaps,tiles,routes,steps,scores,provenance -o $@
replay.flags = $(EYES)

# With a gap as an episode and a route as a run, summarize can pair the styles gap by gap.
STEPS = scores.csv errors.csv comparison.json chart.svg examples.svg
scores.csv = tablecat $(call each_map,gaps.sk) --table scores >$@
errors.csv = tablecat $(call each_map,gaps.sk) --table routes | \
    sed '1s/,gap,/,episode,/; 1s/,route,/,run,/' >$@
errors = episodes=$(OUT)/errors.csv --by map,style
comparison.json = summarize $(errors) --measures error --compare style=simple -o $@
chart.svg = visualize $(errors) --chart error -o $@
examples.svg = visualize $(OUT)/$(FIRST)/gaps.sk --gap 0,1,2,3 -o $@

report.html = python3 $(HERE)report.py $@

# The shared rules are next door or, in a copy of this folder, found from the tools on PATH.
TOOLS := $(dir $(realpath $(shell command -v simulate)))
include $(firstword $(wildcard $(HERE)../study.mk $(TOOLS)../../pipelines/study.mk) \
    $(TOOLS)../share/skulk/pipelines/study.mk)
