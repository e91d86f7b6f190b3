# The files of lib/draw/web, embedded for sk_web_file as the entries of one table. The folder is a
# prerequisite so that adding or removing a file is noticed.
WEB = lib/draw/web
WEB_FILES = $(sort $(wildcard $(WEB)/*.html $(WEB)/*.css $(WEB)/*.js))
GENERATED += $(BUILD)/gen/web_files.h

$(BUILD)/gen/web_files.h: $(WEB_FILES) $(WEB)
	@mkdir -p $(@D)
	@for file in $(WEB_FILES); do \
	    printf '{"%s", (const unsigned char[]){\n' "$${file##*/}"; \
	    od -An -v -tx1 "$$file" | sed 's/ \(..\)/0x\1,/g'; \
	    echo '0}},'; \
	done >$@

.PHONY: lint-web

lint:: lint-web

# Debian's eslint keeps its modules where only Debian's own Node looks by itself.
lint-web:
	@mk/packages.sh lint
	@NODE_PATH=/usr/share/nodejs:/usr/lib/nodejs eslint --format unix $(WEB) tests/browser examples/browser
	@tsc -p $(WEB)
	@tsc -p tests/browser
	@tsc -p examples/browser

# tests/run takes any program that prints TAP.
UNIT_TESTS += tests/browser/run
