# make demo: a small study on the levels in data/, with a chart and two replays.

DEMO = $(BUILD)/demo

.PHONY: demo

demo: export PATH := $(abspath $(BUILD))/bin:$(PATH)
demo:
	@mk/packages.sh build
	@echo "Building the tools in $(BUILD)/bin"
	@$(SUBMAKE) -s all
	@mkdir -p $(DEMO)
	map2poly --radius 0.2 data/*.wkt | skeletonize | segmentize | hidespots -o $(DEMO)/levels.sk
	simulate $(DEMO)/levels.sk --search propagate,diffuse,cheat,random --events none -o $(DEMO)/study.sk
	summarize $(DEMO)/study.sk --measures alert_pct,overlap_pct --format markdown
	visualize $(DEMO)/study.sk --chart alert_pct -o $(DEMO)/chart.svg
	simulate $(DEMO)/levels.sk --map museum --episode 0 --trace | visualize -o $(DEMO)/replay.html
	map2poly data/manor.tmx --preset stealth --radius 0.3 --quiet | \
	    simulate --rules catch --search watchful --hide stroll --episode 0 --trace | \
	    visualize -o $(DEMO)/manor.html
	@printf '\nThe chart is %s\nThe replays are %s\n            and %s\n' \
	    $(abspath $(DEMO)/chart.svg $(DEMO)/replay.html $(DEMO)/manor.html)
