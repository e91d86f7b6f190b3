# schemas/*.sql, embedded as the bytes of one string. The folder is a prerequisite so that adding or
# removing a file is noticed.
SCHEMAS = $(sort $(wildcard schemas/*.sql))
AS_BYTES = od -An -v -tx1 | sed 's/ \(..\)/0x\1,/g'
GENERATED += $(BUILD)/gen/schemas_sql.h

$(BUILD)/gen/schemas_sql.h: $(SCHEMAS) schemas
	@mkdir -p $(@D)
	@cat $(SCHEMAS) | $(AS_BYTES) >$@

# A game loads a level from a stream's bytes, and links no database.
$(BUILD)/tests/stream_alone: LIBS = -lm
