# Runs every study, each into a folder of its own under OUT. The edit study compares two versions
# of one level, so it takes BEFORE and AFTER instead of MAPS.

HERE := $(dir $(lastword $(MAKEFILE_LIST)))
STUDIES := $(patsubst $(HERE)%/Makefile,%,$(sort $(wildcard $(HERE)*/Makefile)))
OUT ?= out

# A path typed beside `make -C` is relative to the folder that it was typed in.
export TYPED_IN := $(PWD)

.PHONY: all clean $(STUDIES)

# The heist needs a level with a mission, so it takes part only on its own level.
all: $(if $(MAPS),$(filter-out heist,$(STUDIES)),$(STUDIES))

$(STUDIES):
	@$(MAKE) --no-print-directory -f $(HERE)$@/Makefile OUT=$(OUT)/$@

clean:
	@for study in $(STUDIES); do $(MAKE) -s -f $(HERE)$$study/Makefile OUT=$(OUT)/$$study clean; done
