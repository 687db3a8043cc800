# FILES=... narrows `format` and `tidy` to those files.
# Left out: a student's folder, and what `make` generates in a sample's folder.
FILES ?= $(sort $(shell find src tests glsl -name '*.[ch]' -o -name '*.cpp' | \
	grep -Ev '/format-1/|^src/samples/[^/]*/(glad/|shaders\.h)'))
TIDIED := $(patsubst %,$(BUILD)/%.tidy,$(call for_system,$(filter %.c %.cpp,$(FILES))))

.PHONY: lint format check-format tidy check-shaders

lint: check-format tidy check-shaders

check-shaders: $(BUILD)/tests/gl/test_glslang
	@ONEDRAW_GLSLANG=1 tools/run-tests $<

format:
	@clang-format -i $(FILES)

check-format:
	@clang-format --dry-run --Werror $(FILES)

tidy: $(TIDIED)

# The object file stands for the source and every header that it includes.
$(BUILD)/%.c.tidy: $(BUILD)/%.c.o .clang-tidy
	@clang-tidy --quiet $*.c -- $(C_OPTIONS) -Itests 2> /dev/null
	@touch $@

$(BUILD)/%.cpp.tidy: $(BUILD)/%.cpp.o .clang-tidy
	@clang-tidy --quiet $*.cpp -- -std=c++17 $(INCLUDES) 2> /dev/null
	@touch $@
