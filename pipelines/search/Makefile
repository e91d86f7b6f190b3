# The experiments of Al Enezi and Verbrugge's skeleton search paper: figures 5, 6, 8 and 10 and
# Table I, with a verdict on each claim.
#
#   make MAPS='a.wkt b.map' EPISODES=40
HERE := $(dir $(lastword $(MAKEFILE_LIST)))
MAP2POLY ?= --radius 0.212

SWEEPS = strategies printed teams hiders
strategies.flags = --search cheat,propagate,diffuse,random
# The paper prints --apart guards, and its authors ran --apart goals, which is the default.
printed.flags = --search cheat,propagate,diffuse,random --apart guards
teams.flags = --guards 2,3,4,5 --sight 10%,20%,35%,50%
hiders.flags = --hide farthest,restless,random

STEPS = levels.sk levels.svg maps.csv segments.csv timing.csv \
    figure5.svg figure6.svg figure8.svg figure10.svg \
    strategies.json printed.json guards.json sight.json hiders.json
levels.sk = tablecat $(call each_map,level.sk) -o $@
levels.svg = visualize $(OUT)/levels.sk -o $@
maps.csv = tablecat $(OUT)/levels.sk --table maps >$@
segments.csv = tablecat $(OUT)/levels.sk --table segments >$@
timing.csv = simulate $(OUT)/levels.sk $(SIMULATE) --episodes 4 --threads 1 --timing $@ >/dev/null

figure5.svg = visualize $(OUT)/strategies.sk --chart alert_pct --by map,search -o $@
figure6.svg = visualize $(OUT)/strategies.sk --chart overlap_pct --by map,search -o $@
figure8.svg = visualize $(OUT)/teams.sk --chart alert_pct --kind grid --by guards,sight,map -o $@
figure10.svg = visualize $(OUT)/hiders.sk --chart alert_pct --by map,hide -o $@

strategies.json = summarize $(OUT)/strategies.sk --by map,apart --compare search=propagate -o $@
printed.json = summarize $(OUT)/printed.sk --by map,apart --compare search=propagate -o $@
guards.json = summarize $(OUT)/teams.sk --by map --compare guards=2 -o $@
sight.json = summarize $(OUT)/teams.sk --by map --compare sight=10% -o $@
hiders.json = summarize $(OUT)/hiders.sk --by map --compare hide=farthest -o $@

report.html = python3 $(HERE)report.py $@

# The shared rules are next door or, in a copy of this folder, found from the tools on PATH.
TOOLS := $(dir $(realpath $(shell command -v simulate)))
include $(firstword $(wildcard $(HERE)../study.mk $(TOOLS)../../pipelines/study.mk) \
    $(TOOLS)../share/skulk/pipelines/study.mk)
