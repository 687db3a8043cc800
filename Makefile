# make setup   install what the build needs      make test   build and run the tests
# make run     open the city                     make lint   format, tidy and shader checks
# The files tools/*.mk add more targets, and describe them.

VERSION := 2.0.0
BUILD ?= build
PREFIX ?= /usr/local
PYTHON ?= /usr/bin/python3
FONT ?= /usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf
CFLAGS ?= -O2 -g
CXXFLAGS ?= $(CFLAGS)

ifeq ($(MAKELEVEL)$(filter -j%,$(MAKEFLAGS)),0)
MAKEFLAGS += -j$(shell nproc)
endif
MAKEFLAGS += --no-print-directory

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wformat=2 -Wvla \
	-Wundef $(if $(WERROR),-Werror)
C_WARNINGS := $(WARNINGS) -Wstrict-prototypes -Wmissing-prototypes

# A library that pkg-config does not know, or that `make setup` has yet to install, is linked by its
# usual name.
PKG_CONFIG ?= pkg-config
package = $(shell $(PKG_CONFIG) $(1) $(2) 2> /dev/null)
libraries = $(foreach pair,$(1),$(or $(call package,--libs,$(firstword $(subst :, ,$(pair)))), \
	-l$(lastword $(subst :, ,$(pair)))))
# PACKAGE, or PACKAGE:LIBRARY where the two names differ.
LINKED := glfw3:glfw egl:EGL jansson libwebp:webp meshoptimizer metis draco libpng:png \
	libzstd:zstd assimp
PACKAGE_INCLUDES := $(foreach pair,$(LINKED) stb cglm libxxhash cmocka, \
	$(patsubst -I%,-isystem %,$(call package,--cflags-only-I,$(firstword $(subst :, ,$(pair))))))
# Debian has stb as a library. Elsewhere it is only headers, and is compiled here.
STB := $(or $(strip $(call package,--libs,stb)),$(BUILD)/stb.o)

INCLUDES := -Isrc -Iglsl -isystem $(BUILD)/glad/include $(strip $(PACKAGE_INCLUDES))
DEFINES := -D_POSIX_C_SOURCE=200809L -DONEDRAW_VERSION='"$(VERSION)"' -DEGL_NO_X11 \
	-DGLFW_INCLUDE_NONE
# No fused multiply-add: the CPU reference must round exactly as the `precise` shaders do.
C_OPTIONS := -std=c11 -ffp-contract=off -pthread $(INCLUDES) $(DEFINES) $(CPPFLAGS)
LIBRARIES := -Wl,--as-needed $(strip $(STB) $(call libraries,$(LINKED))) -lstdc++ -lm -pthread

# NAME_posix.c and NAME_windows.c are built for that system alone.
SYSTEM := posix
EXE := $(if $(filter windows,$(SYSTEM)),.exe)
for_system = $(sort $(filter-out %_$(filter-out $(SYSTEM),posix windows).c,$(1)))
SOURCES := $(call for_system,$(shell find src -path src/samples -prune -o \
	\( -name '*.c' -o -name '*.cpp' \) -print))
EMBEDDED := $(sort $(shell find glsl assets -type f))
# These drive X11, or build programs with this machine's own tools.
LINUX_TESTS := tests/samples/% tests/viewer/test_window% tests/viewer/test_mouse% tests/library/test_installed.c \
	tests/gl/test_glslang.c tests/support/desktop.c tests/support/screen.c tests/support/viewer.c
test_files = $(filter-out $(if $(EXE),$(LINUX_TESTS)),$(call for_system,$(1)))
TEST_SOURCES := $(call test_files,$(shell find tests -name 'test_*.c'))
SUPPORT_SOURCES := $(call test_files,$(wildcard tests/support/*.c tests/system/*.c))

object_of = $(patsubst %,$(BUILD)/%.o,$(1))
MAIN := $(call object_of,src/app/cli/main.c)
OBJECTS := $(filter-out $(MAIN),$(call object_of,$(SOURCES))) $(BUILD)/glad/gl.o $(BUILD)/embedded.o
SUPPORT := $(call object_of,$(SUPPORT_SOURCES))
TESTS := $(patsubst %.c,$(BUILD)/%$(EXE),$(TEST_SOURCES))
GLAD := $(BUILD)/glad/src/gl.c

# `make setup run` must install before it builds, even with parallel jobs.
AFTER_SETUP := $(filter setup,$(MAKECMDGOALS))

.PHONY: all setup run test test-programs test-sanitized clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/onedraw library

setup:
	@tools/setup

run: $(BUILD)/onedraw
	$(BUILD)/onedraw

# ONLY=text runs the test programs whose path holds that text, and EXCEPT="base/ ..." leaves out
# those folders. DRIVER=command runs them under it.
CHOSEN_TESTS = $(filter-out $(EXCEPT:%=$(BUILD)/tests/%%), \
	$(foreach test,$(TESTS),$(if $(findstring $(or $(ONLY),/),$(test)),$(test))))
test-programs: $(BUILD)/onedraw$(EXE) $(CHOSEN_TESTS)
test: test-programs
	@ONEDRAW=$(abspath $(BUILD)/onedraw$(EXE)) $(DRIVER) tools/run-tests $(CHOSEN_TESTS)

# The sanitizer guesses where a loaded library's thread-local variables lie. With glibc 2.36 it can
# guess wrong, and its leak check then crashes.
test-sanitized:
	@ASAN_OPTIONS=intercept_tls_get_addr=0 $(MAKE) test BUILD=$(BUILD)/sanitized \
		CFLAGS='-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all'

clean:
	rm -rf $(BUILD)

$(BUILD)/onedraw$(EXE): $(MAIN) $(BUILD)/libprogram.a
	@echo "LINK $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -o $@

$(TESTS): $(BUILD)/%$(EXE): $(BUILD)/%.c.o $(BUILD)/libsupport.a $(BUILD)/libprogram.a
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(call libraries,cmocka) $(LIBRARIES) -o $@

$(BUILD)/libprogram.a: $(OBJECTS)
$(BUILD)/libsupport.a: $(SUPPORT)
$(BUILD)/%.a: | $(filter %.o,$(STB))
	@rm -f $@
	@$(AR) rcsTP $@ $(filter %.o,$^)

$(BUILD)/tests/library/test_errors$(EXE): private LDFLAGS += -Wl,--wrap=calloc,--wrap=realloc
$(MAIN) $(BUILD)/tests/cli/test_cli.c.o: Makefile # for VERSION
$(BUILD)/tests/%.c.o: INCLUDES_FOR_TESTS := -Itests
# stb_ds hashes by shifting bytes into the sign bit.
$(BUILD)/src/base/memory.c.o: override CFLAGS += -fno-sanitize=shift
$(BUILD)/%.c.o: %.c | $(GLAD)
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(C_OPTIONS) $(INCLUDES_FOR_TESTS) $(C_WARNINGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/%.cpp.o: %.cpp | $(AFTER_SETUP)
	@mkdir -p $(@D)
	@echo "CXX $<"
	@$(CXX) -std=c++17 $(INCLUDES) $(CPPFLAGS) $(WARNINGS) $(CXXFLAGS) -MMD -MP -c $< -o $@

$(GLAD): tools/gl-extensions.txt | $(AFTER_SETUP)
	$(PYTHON) -m glad --quiet --reproducible --api gl:core=4.6 --extensions $< \
		--out-path $(BUILD)/glad c

$(BUILD)/glad/gl.o: $(GLAD)
	@$(CC) $(C_OPTIONS) $(CFLAGS) -c $< -o $@

$(BUILD)/stb.o: | $(AFTER_SETUP)
	@mkdir -p $(@D)
	@printf '#include <stb/stb_%s.h>\n' image image_write perlin truetype | $(CC) $(C_OPTIONS) -O2 \
		-fwrapv $(patsubst %,-DSTB_%_IMPLEMENTATION,IMAGE IMAGE_WRITE PERLIN TRUETYPE) -c -xc - -o $@

# The folders are prerequisites too, so that a removed file leaves the binary.
$(BUILD)/embedded.o: tools/embed $(EMBEDDED) $(shell find glsl assets -type d) | $(AFTER_SETUP)
	@mkdir -p $(@D)
	@tools/embed $(EMBEDDED) assets/font.ttf=$(FONT) > $(BUILD)/embedded.c
	@$(CC) $(C_OPTIONS) $(CFLAGS) -c $(BUILD)/embedded.c -o $@

-include $(wildcard tools/*.mk)
-include $(patsubst %.o,%.d,$(call object_of,$(SOURCES) $(TEST_SOURCES) $(SUPPORT_SOURCES)))
