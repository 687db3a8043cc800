# make install [PREFIX=/usr/local] [DESTDIR=]     make install-library     make uninstall     make deb
MAINTAINER ?= The onedraw authors <onedraw@example.invalid>
ROOT = $(DESTDIR)$(PREFIX)
SHARE = $(ROOT)/share
SAMPLE_FILES := $(filter-out %/shaders.h,$(wildcard \
	$(addprefix src/samples/*/,Makefile *.c *.h *.glsl *.comp *.vert *.frag *.wgsl)))
PACKAGE_ROOT = $(abspath $(BUILD))/package

.PHONY: install install-library uninstall deb

$(BUILD)/onedraw.1: tools/manual $(BUILD)/onedraw
	tools/manual $(BUILD)/onedraw > $@

# The samples keep their place beside the docs, which link to them.
install: $(BUILD)/onedraw $(BUILD)/onedraw.1 install-library
	install -D -m 755 $(BUILD)/onedraw "$(ROOT)/bin/onedraw"
	install -D -m 644 $(BUILD)/onedraw.1 "$(SHARE)/man/man1/onedraw.1"
	find README.md CHANGELOG.md LICENSE docs $(SAMPLE_FILES) -type f \
		-exec install -D -m 644 {} "$(SHARE)/doc/onedraw/{}" \;

install-library: library
	$(call install_library,$(ROOT))

define install_library
install -D -m 644 src/lib/onedraw.h "$(1)/include/onedraw.h"
install -D -m 644 $(BUILD)/onedraw.pc "$(1)/lib/pkgconfig/onedraw.pc"
install -m 644 $(BUILD)/libonedraw.a "$(1)/lib/libonedraw.a"
install -m 644 $(BUILD)/libonedraw.so "$(1)/lib/$(SONAME)"
ln -sf $(SONAME) "$(1)/lib/libonedraw.so"
endef

# The tests use the library as it is installed.
STAGE := $(abspath $(BUILD))/stage
STAGED := $(BUILD)/stage/lib/libonedraw.a
$(STAGED): $(addprefix $(BUILD)/,libonedraw.so libonedraw.a onedraw.pc) src/lib/onedraw.h
	@$(call install_library,$(STAGE))

$(BUILD)/tests/library/test_installed: | $(STAGED)
$(BUILD)/tests/library/test_installed%: private C_OPTIONS += -DSTAGE='"$(STAGE)"' \
	-DCOMPILE='"$(CC) $(CFLAGS)"'

uninstall:
	rm -rf "$(ROOT)/bin/onedraw" "$(SHARE)/man/man1/onedraw.1" "$(SHARE)/doc/onedraw" \
		"$(ROOT)/include/onedraw.h" "$(ROOT)/lib/pkgconfig/onedraw.pc" \
		$(foreach name,libonedraw.a libonedraw.so $(SONAME),"$(ROOT)/lib/$(name)")

deb: $(BUILD)/onedraw $(BUILD)/onedraw.1 library
	rm -rf "$(PACKAGE_ROOT)"
	@$(MAKE) install DESTDIR="$(PACKAGE_ROOT)/debian/onedraw" PREFIX=/usr > /dev/null
	tools/package "$(PACKAGE_ROOT)" $(VERSION) "$(MAINTAINER)" "$(abspath $(BUILD))"
