# make install     into PREFIX (default /usr/local), under DESTDIR if that is given
# make uninstall   remove what that installed
# make man         the man pages, in build/man
# make dist        a source archive of the last commit, in build/
# make deb         a Debian package, in build/

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*SK_VERSION "\(.*\)"/\1/p' lib/base/version.h)

MAN_PAGES = $(patsubst docs/man/%.scd,$(BUILD)/man/%,$(sort $(wildcard docs/man/*.scd)))
COMPLETIONS = $(patsubst $(BUILD)/bin/%,$(BUILD)/completions/%,$(TOOLS))
INSTALL_FILES = BUILD='$(BUILD)' PREFIX='$(PREFIX)' DESTDIR='$(DESTDIR)' VERSION=$(VERSION) \
    LIBS='$(LIBS)' mk/install.sh

.PHONY: man installable install uninstall dist deb

man: $$(MAN_PAGES)

$(BUILD)/options/%: $(BUILD)/bin/%
	@mkdir -p $(@D)
	$< --help=table >$@

$(BUILD)/man/%.1: docs/man/%.1.scd $(BUILD)/options/% mk/man-options.awk
	@mkdir -p $(@D)
	awk -v options=$(BUILD)/options/$* -f mk/man-options.awk $< >$@.scd
	scdoc <$@.scd >$@

$(BUILD)/man/%.7: docs/man/%.7.scd
	@mkdir -p $(@D)
	scdoc <$< >$@

$(BUILD)/completions/%: $(BUILD)/options/% mk/completion.awk mk/completion.bash
	@mkdir -p $(@D)
	awk -v tool=$* -f mk/completion.awk $< mk/completion.bash >$@

installable: all man $$(COMPLETIONS)

test-programs: installable

install: installable
	@$(INSTALL_FILES) install

uninstall:
	@$(INSTALL_FILES) uninstall

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=skulk-$(VERSION)/ -o $(BUILD)/skulk-$(VERSION).tar.gz HEAD

deb:
	@mk/packages.sh build deb
	@rm -rf $(BUILD)/deb
	@$(SUBMAKE) -s install PREFIX=/usr DESTDIR=$(abspath $(BUILD))/deb/root
	@VERSION=$(VERSION) mk/deb.sh $(BUILD)/deb $(BUILD)
