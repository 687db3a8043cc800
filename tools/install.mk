# make install [PREFIX=/usr/local] [DESTDIR=]     make uninstall     make deb
MAINTAINER ?= The onedraw authors <onedraw@example.invalid>
SHARE = $(DESTDIR)$(PREFIX)/share
PACKAGE_ROOT = $(abspath $(BUILD))/package

.PHONY: install uninstall deb

$(BUILD)/onedraw.1: tools/manual $(BUILD)/onedraw
	tools/manual $(BUILD)/onedraw > $@

install: $(BUILD)/onedraw $(BUILD)/onedraw.1
	install -D -m 755 $(BUILD)/onedraw "$(DESTDIR)$(PREFIX)/bin/onedraw"
	install -D -m 644 $(BUILD)/onedraw.1 "$(SHARE)/man/man1/onedraw.1"
	find README.md CHANGELOG.md LICENSE docs -type f \
		-exec install -D -m 644 {} "$(SHARE)/doc/onedraw/{}" \;

uninstall:
	rm -rf "$(DESTDIR)$(PREFIX)/bin/onedraw" "$(SHARE)/man/man1/onedraw.1" "$(SHARE)/doc/onedraw"

deb: $(BUILD)/onedraw $(BUILD)/onedraw.1
	rm -rf "$(PACKAGE_ROOT)"
	@$(MAKE) install DESTDIR="$(PACKAGE_ROOT)/debian/onedraw" PREFIX=/usr > /dev/null
	tools/package "$(PACKAGE_ROOT)" $(VERSION) "$(MAINTAINER)" "$(abspath $(BUILD))"
