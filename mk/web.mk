# The files of web/, embedded for sk_web_file as the entries of one table. The folder is a
# prerequisite so that adding or removing a file is noticed.
WEB_FILES = $(sort $(wildcard web/*.html web/*.css web/*.js))
GENERATED += $(BUILD)/gen/web_files.h

$(BUILD)/gen/web_files.h: $(WEB_FILES) web
	@mkdir -p $(@D)
	@for file in $(WEB_FILES); do \
	    printf '{"%s", (const unsigned char[]){\n' "$${file#web/}"; \
	    od -An -v -tx1 "$$file" | sed 's/ \(..\)/0x\1,/g'; \
	    echo '0}},'; \
	done >$@

.PHONY: lint-web

lint:: lint-web

# Debian's eslint keeps its modules where only Debian's own Node looks by itself.
lint-web:
	@scripts/packages.sh lint
	@NODE_PATH=/usr/share/nodejs:/usr/lib/nodejs eslint --format unix web tests/browser
	@tsc -p web
	@tsc -p tests/browser

# tests/run takes any program that prints TAP.
UNIT_TESTS += tests/browser/run
