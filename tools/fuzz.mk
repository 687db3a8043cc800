# make fuzz SECONDS=n   libFuzzer on our parsers, n seconds each, under ASan and UBSan. Needs clang.
# It goes on from the corpus of earlier runs, and leaves what it finds beside that.
SECONDS ?= 30
FUZZ_SEED ?= 1
FUZZ_BUILD ?= $(BUILD)/fuzz
FUZZ_CFLAGS := -O1 -g1 -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all \
	-DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
FUZZED := $(call object_of,src/lib/gpu/source.c src/lib/gpu/variant.c src/app/lab/sheet.c $(filter-out src/app/scene/builtin/%, \
	$(filter src/base/% src/lib/scene/% src/lib/layout/% src/app/scene/%,$(SOURCES))) \
	$(wildcard tests/support/gltf_*.c) tests/system/system_posix.c \
	$(addprefix tests/support/,test.c meshes.c scene_flaw.c texture_files.c random_etc1s.c))

# FUZZERS=obj runs only some. Those of MODEL_FUZZERS are one program under several names.
MODEL_FUZZERS := obj mtl ply stl
FUZZERS ?= cache gltf image text $(MODEL_FUZZERS)
FUZZ_RUNS := $(addprefix fuzz-,$(FUZZERS))

.PHONY: fuzz fuzz-seeds $(FUZZ_RUNS)

# An archive, so that only what the reader calls is linked.
$(BUILD)/libfuzzed.a: $(FUZZED) tools/fuzz.mk

fuzz:
	@$(MAKE) BUILD=$(FUZZ_BUILD) CC=clang CXX=clang++ CFLAGS='$(FUZZ_CFLAGS)' $(FUZZ_RUNS)

$(FUZZ_RUNS): fuzz-%: $(BUILD)/fuzz_% fuzz-seeds
	cd $(BUILD) && ./fuzz_$* corpus-$* -max_total_time=$(SECONDS) -seed=$(FUZZ_SEED) \
		-max_len=8192 -timeout=20 -malloc_limit_mb=4200 -verbosity=0 -print_final_stats=1

fuzz-seeds: $(BUILD)/write_seeds
	@cd $(BUILD) && mkdir -p $(addprefix corpus-,cache gltf image text $(MODEL_FUZZERS)) && ./write_seeds

$(addprefix $(BUILD)/fuzz_,$(MODEL_FUZZERS)): $(call object_of,tests/fuzz/fuzz_model.c)
$(BUILD)/fuzz_gltf: $(call object_of,tests/fuzz/fuzz_gltf.c tests/fuzz/mutate_json.c)
$(BUILD)/fuzz_cache: $(call object_of,tests/fuzz/fuzz_cache.c)
$(BUILD)/fuzz_image: $(call object_of,tests/fuzz/fuzz_image.c)
$(BUILD)/fuzz_text: $(call object_of,tests/fuzz/fuzz_text.c)
$(addprefix $(BUILD)/fuzz_,$(FUZZERS)): $(BUILD)/libfuzzed.a
	@$(CXX) $(CFLAGS) -fsanitize=fuzzer $(filter %.o,$^) $(filter %.a,$^) -lcmocka $(LIBRARIES) -o $@

$(BUILD)/write_seeds: $(call object_of,tests/fuzz/write_seeds.c) $(BUILD)/libfuzzed.a
	@$(CXX) $(CFLAGS) $^ -lcmocka $(LIBRARIES) -o $@

-include $(wildcard $(BUILD)/tests/fuzz/*.d)
