# make windows         cross-builds build/windows/onedraw.exe, and a zip to hand out
# make test-windows    runs the tests under Wine; ONLY=text as for `make test`
# make check-windows   only checks that every file compiles for Windows, and needs no cross-built library
MINGW := x86_64-w64-mingw32
MINGW_PACKAGES := gcc-mingw-w64-x86-64-posix g++-mingw-w64-x86-64-posix
WINDOWS_LIBRARIES ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/onedraw/windows

ifeq ($(SYSTEM),posix)
.PHONY: windows test-windows check-windows windows-libraries

# pkg-config knows only this machine's libraries.
FOR_WINDOWS = SYSTEM=windows BUILD=$(BUILD)/windows CC=$(MINGW)-gcc-posix CXX=$(MINGW)-g++-posix \
	AR=$(MINGW)-ar PKG_CONFIG=false

windows-libraries:
	@tools/setup $(MINGW_PACKAGES) libz-mingw-w64-dev libminizip-dev libutfcpp-dev zip
	@tools/windows/libraries "$(WINDOWS_LIBRARIES)"

windows: windows-libraries
	@$(MAKE) $(FOR_WINDOWS) zip

test-windows: windows-libraries
	@tools/setup wine wine64 xauth
	@$(MAKE) $(FOR_WINDOWS) test DRIVER="tools/windows/with-wine $(BUILD)/windows/wine"

check-windows:
	@tools/setup $(MINGW_PACKAGES)
	@$(MAKE) $(FOR_WINDOWS) BUILD=$(BUILD)/windows-check CFLAGS=-fsyntax-only WERROR=1 objects

else
.PHONY: zip objects
CFLAGS := -O2

# The libraries' headers are the same for both systems, so they are those of the -dev packages.
WINDOWS_OPTIONS := -isystem $(WINDOWS_LIBRARIES)/include -idirafter /usr/include
INCLUDES += $(WINDOWS_OPTIONS)
C_OPTIONS += $(WINDOWS_OPTIONS) -D__USE_MINGW_ANSI_STDIO
C_WARNINGS += -Wno-float-conversion # MinGW's isfinite sets it off
# The stack is as large as on Linux. src/base/os_windows.c explains -municode and --wrap.
LIBRARIES := $(BUILD)/resources.o -L$(WINDOWS_LIBRARIES)/lib $(filter-out -lEGL,$(LIBRARIES)) \
	-lminizip -lz -lgdi32 -static -municode -Wl,--stack,8388608,--gc-sections,--wrap=__mingw_vfprintf
$(BUILD)/onedraw.exe: private LDFLAGS += -s
$(BUILD)/onedraw.exe $(TESTS): | $(BUILD)/resources.o

$(BUILD)/resources.o: tools/windows/onedraw.rc tools/windows/onedraw.manifest Makefile
	@mkdir -p $(@D)
	@$(MINGW)-windres --preprocessor=$(CC) $(addprefix --preprocessor-arg=,-E -xc) \
		-DVERSION=$(VERSION) -DNUMBERS=$$(echo $(VERSION).0 | tr . ,) $< $@

zip: $(BUILD)/onedraw.exe
	@tools/windows/package $< "$(WINDOWS_LIBRARIES)" $(BUILD)/onedraw-$(VERSION)-windows \
		README.md CHANGELOG.md docs $(SAMPLE_FILES)

objects: $(call object_of,$(SOURCES) $(TEST_SOURCES) $(SUPPORT_SOURCES))
endif
