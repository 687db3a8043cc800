# make fuzz SECONDS=n   libFuzzer on the glTF reader, under ASan and UBSan. Needs clang.
# It goes on from the corpus of earlier runs, and leaves what it finds beside that.
SECONDS ?= 30
FUZZ_SEED ?= 1
FUZZ_BUILD ?= $(BUILD)/fuzz
FUZZ_CFLAGS := -O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all \
	-DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
FUZZED := $(call object_of,$(filter-out src/base/embedded.c src/scene/builtin/%, \
	$(filter src/base/% src/scene/%,$(SOURCES))) \
	$(addprefix tests/support/,test.c gltf_builder.c gltf_samples.c scene_flaw.c))

.PHONY: fuzz

# An archive, so that only what the reader calls is linked.
$(BUILD)/libfuzzed.a: $(FUZZED)

fuzz:
	@$(MAKE) BUILD=$(FUZZ_BUILD) CC=clang CXX=clang++ CFLAGS='$(FUZZ_CFLAGS)' \
		$(FUZZ_BUILD)/fuzz_gltf $(FUZZ_BUILD)/write_seeds
	@mkdir -p $(FUZZ_BUILD)/corpus
	@$(FUZZ_BUILD)/write_seeds $(FUZZ_BUILD)/corpus
	cd $(FUZZ_BUILD) && ./fuzz_gltf corpus -max_total_time=$(SECONDS) -seed=$(FUZZ_SEED) \
		-max_len=8192 -timeout=20 -malloc_limit_mb=4200 -verbosity=0 -print_final_stats=1

$(BUILD)/fuzz_gltf: $(call object_of,tests/fuzz/fuzz_gltf.c tests/fuzz/mutate_json.c) \
		$(BUILD)/libfuzzed.a
	@$(CXX) $(CFLAGS) -fsanitize=fuzzer $^ -lcmocka $(LIBRARIES) -o $@

$(BUILD)/write_seeds: $(call object_of,tests/fuzz/write_seeds.c) $(BUILD)/libfuzzed.a
	@$(CXX) $(CFLAGS) $^ -lcmocka $(LIBRARIES) -o $@

-include $(wildcard $(BUILD)/tests/fuzz/*.d)
