# The engine alone, which is all that skulk.h needs: as a shared library, and for other systems.
#
# make wasm      build/wasm/skulk.wasm, and a page that plays it
# make windows   build/windows/skulk.dll and its import library

ENGINE_PARTS = base geom sight path roadmap cover sim strategies api
ENGINE_SOURCES = $(sort $(wildcard $(foreach part,$(ENGINE_PARTS),lib/$(part)/*.c lib/$(part)/*/*.c)) \
    $(patsubst %,lib/table/%.c,dataset degrees intake map numerals played reader schema settle spool \
        stream_bytes unused words writer) \
    $(patsubst %,lib/run/%.c,level scenery world))
ENGINE_OBJECTS = $(call objects,$(ENGINE_SOURCES))

# There is no libskulk.so beside it, so -lskulk still means the static library, and a program linked
# that way runs wherever it is put.
SHARED_LIBRARY = $(BUILD)/libskulk.so.1

all: $(SHARED_LIBRARY)

$(SHARED_LIBRARY): $(ENGINE_OBJECTS) mk/skulk.map
	$(CC) $(CFLAGS) $(SK_CFLAGS) $(LDFLAGS) -shared -o $@ $(ENGINE_OBJECTS) -lm \
	    -Wl,-soname,$(@F),--version-script,mk/skulk.map $(if $(SANITIZE),,-Wl,--no-undefined)

$(BUILD)/tests/api: LIBS = -lm
$(BUILD)/tests/api_memory: EXTRA_LIBS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup,--wrap=free

test-programs: $(BUILD)/peers/play

$(BUILD)/peers/play: $(BUILD)/obj/tests/peers/play.o $(SHARED_LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(SK_CFLAGS) $(LDFLAGS) -o $@ $^ -Wl,-rpath,'$$ORIGIN/..'
