# A simulate with the strategy and the measure of docs/writing-strategies.md. The lines for the list
# and for the schema are taken from that page, and go where it says. What is built from them is
# linked before the library, whose own list and schemas are then left out.

EXAMPLE = $(BUILD)/examples
EXAMPLE_PAGE = docs/writing-strategies.md

test-programs: $(EXAMPLE)/simulate

# $(call add_line,START,BEFORE): adds the page's line that starts so, before the input's first BEFORE.
add_line = awk 'FNR == NR { if (index($$0, "    $(1)") == 1) line = $$0; next } \
    !done && index($$0, "$(2)") { print line; done = 1 } 1' $(EXAMPLE_PAGE) -

$(EXAMPLE)/list.c: lib/strategies/list.c $(EXAMPLE_PAGE)
	@mkdir -p $(@D)
	@$(call add_line,X\050sk_search_rounds,end of strategies) <$< | \
	    $(call add_line,X\050sk_measure_standing,end of measures) >$@

$(EXAMPLE)/schemas_sql.h: $$(SCHEMAS) $(EXAMPLE_PAGE)
	@mkdir -p $(@D)
	@cat $(SCHEMAS) | $(call add_line,linger REAL,search_revision INTEGER) | \
	    $(call add_line,standing_pct REAL,stops_reached INTEGER) | $(AS_BYTES) >$@

$(EXAMPLE)/schema.o: lib/table/schema.c $(EXAMPLE)/schemas_sql.h $(LIBRARY)
	$(subst -Ilib,-I$(EXAMPLE) -Ilib,$(COMPILE)) -c -o $@ $<

$(EXAMPLE)/simulate: $(EXAMPLE)/schema.o \
    $(call objects,$(EXAMPLE)/list.c $(wildcard examples/strategy/*.c) tools/simulate.c) $(LIBRARY)
	$(LINK)
