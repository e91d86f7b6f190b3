# A simulate with the strategy of docs/writing-strategies.md, added to the list as that page says.
# Its list is linked before the library, whose own is then left out.

test-programs: $(BUILD)/examples/simulate

$(BUILD)/examples/strategies.c: lib/strategies/list.c
	@mkdir -p $(@D)
	@sed 's|/\* end of strategies \*/|X(sk_search_rounds)|' $< >$@

$(BUILD)/examples/simulate: $(call objects,$(BUILD)/examples/strategies.c \
    examples/strategy/rounds.c tools/simulate.c $(sort $(wildcard tools/simulate/*.c))) $(LIBRARY)
	$(LINK)
