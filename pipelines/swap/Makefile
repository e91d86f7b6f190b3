# Swapping a stage: skulk's skeleton against a road map made by an outside script, which reads the
# table `vertices` on standard input and prints the table `skeleton`.
#
#   make MAPS='a.wkt b.map' SCRIPT='python3 mine.py'
HERE := $(dir $(lastword $(MAKEFILE_LIST)))
SCRIPT ?= python3 $(HERE)lattice.py 1.2

SWEEPS = ours theirs
ours.flags = --search propagate,diffuse
theirs.flags = $(ours.flags)
theirs.level = swapped.sk
replay.level = swapped.sk

STEPS = MAP/outside.csv MAP/swapped.sk ours.svg theirs.svg chart.svg comparison.json
MAP/outside.csv = tablecat $(OUT)/$(map)/walls.sk --table vertices | $(SCRIPT) >$@
MAP/swapped.sk = segmentize $(OUT)/$(map)/walls.sk skeleton=$(OUT)/$(map)/outside.csv \
    $(SEGMENTIZE) | hidespots $(HIDESPOTS) -o $@
ours.svg = visualize $(call each_map,level.sk) --without spots -o $@
theirs.svg = visualize $(call each_map,swapped.sk) --without spots -o $@
both = $(OUT)/ours.sk $(OUT)/theirs.sk
chart.svg = visualize $(both) --chart alert_pct --by map,skeleton,search -o $@
comparison.json = summarize $(both) --by map,search --compare skeleton=default -o $@

report.html = python3 $(HERE)report.py $@

# The shared rules are next door or, in a copy of this folder, found from the tools on PATH.
TOOLS := $(dir $(realpath $(shell command -v simulate)))
include $(firstword $(wildcard $(HERE)../study.mk $(TOOLS)../../pipelines/study.mk) \
    $(TOOLS)../share/skulk/pipelines/study.mk)
