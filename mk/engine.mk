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

# ---- Other systems. Each is this Makefile again, with another compiler and folder. ----

.PHONY: wasm windows

PORT = -include mk/port/port.h -Imk/port/$@
PUBLIC_FUNCTIONS = $(shell grep -oP 'skulk_\w+(?=\x28)' lib/skulk.h | sort -u)

wasm:
	@mk/packages.sh build wasm
	@$(SUBMAKE) -s $(BUILD)/bin/map2poly
	@$(SUBMAKE) -s BUILD=$(BUILD)/wasm CC='clang --target=wasm32-wasi' CFLAGS=-O2 CPPFLAGS='$(PORT)' \
	    SK_CFLAGS='-std=c11 -ffp-contract=off -Werror=implicit' $(BUILD)/wasm/skulk.wasm $(BUILD)/wasm/play.wasm
	@$(BUILD)/bin/map2poly --quiet data/manor.tmx --preset stealth --radius 0.3 -o $(BUILD)/wasm/manor.sk
	@cp examples/browser/index.html examples/browser/guards.js $(BUILD)/wasm
	@for file in skulk.wasm manor.sk; do \
	    printf 'document.body.dataset.%s = "%s";\n' $${file%.*} "$$(base64 -w 0 $(BUILD)/wasm/$$file)"; \
	done >$(BUILD)/wasm/files.js
	@echo "Open $(abspath $(BUILD))/wasm/index.html"

WASM_LINK = $(CC) -o $@ $^ -s -Wl,--stack-first,-z,stack-size=1048576

$(BUILD)/skulk.wasm: $(ENGINE_OBJECTS)
	@$(WASM_LINK) -mexec-model=reactor $(addprefix -Xlinker --export=,malloc free $(PUBLIC_FUNCTIONS))

$(BUILD)/play.wasm: $(BUILD)/obj/tests/peers/play.o $(ENGINE_OBJECTS)
	@$(WASM_LINK)

# MinGW's gcc misaligns the stack for wide vectors.
windows:
	@mk/packages.sh build windows
	@$(SUBMAKE) -s BUILD=$(BUILD)/windows CC=x86_64-w64-mingw32-gcc-posix CFLAGS=-O2 \
	    CPPFLAGS='$(PORT) -DSK_NO_WIDE_VECTORS' SK_CFLAGS='-std=c11 -ffp-contract=off -Werror=implicit' \
	    $(BUILD)/windows/skulk.dll $(BUILD)/windows/play.exe

$(BUILD)/skulk.dll: $(ENGINE_OBJECTS)
	@printf '%s\n' EXPORTS $(PUBLIC_FUNCTIONS) >$(BUILD)/skulk.def
	$(CC) -shared -static -s -o $@ $(BUILD)/skulk.def $(ENGINE_OBJECTS) -pthread \
	    -Wl,--out-implib,$(BUILD)/libskulk.dll.a

$(BUILD)/play.exe: $(BUILD)/obj/tests/peers/play.o $(BUILD)/skulk.dll
	$(CC) -o $@ $< -L$(BUILD) -lskulk
