# Did an edit make the level easier for the hider? make fails if the alert share clearly fell, by
# more than TOLERANCE points, so that CI can run it. The report is written either way.
#
#   git show HEAD~:level.tmx >old.tmx
#   make BEFORE=old.tmx AFTER=level.tmx TOLERANCE=1
HERE := $(dir $(lastword $(MAKEFILE_LIST)))
BEFORE ?= $(SKULK)data/museum.wkt
AFTER ?= $(HERE)museum-edited.wkt
TOLERANCE ?= 1
EPISODES ?= 200
override MAPS = $(BEFORE) $(AFTER)
MAP_NAMES = before edited

SWEEPS = both
both.flags = --hide restless $$(cat $(OUT)/guards.txt)
replay.flags = $(both.flags)
replay.map = edited

STEPS = guards.txt levels.svg chart.svg comparison.json
guards.txt = bash $(HERE)guards.sh $(call each_map,walls.sk) >$@
levels.svg = visualize $(call each_map,level.sk) -o $@
chart.svg = visualize $(OUT)/both.sk --chart alert_pct --by map -o $@
comparison.json = summarize $(OUT)/both.sk --by map,search --compare map=before -o $@

report.html = python3 $(HERE)report.py $(OUT)/report.html $(TOLERANCE)
CHECK = $(report.html) --check

# The shared rules are next door or, in a copy of this folder, found from the tools on PATH.
TOOLS := $(dir $(realpath $(shell command -v simulate)))
include $(firstword $(wildcard $(HERE)../study.mk $(TOOLS)../../pipelines/study.mk) \
    $(TOOLS)../share/skulk/pipelines/study.mk)
