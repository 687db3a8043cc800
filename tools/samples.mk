# make setup-webgpu   installs wgpu-native, which only the WebGPU sample needs
# make time-samples   times both samples at 400 and 10,000 batches
WGPU ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/onedraw/webgpu
WGPU_LIBRARY := $(wildcard $(WGPU)/lib/libwgpu_native.so)
BUILT_SAMPLES := one_call $(if $(WGPU_LIBRARY),webgpu)
SAMPLE_COPIES := $(BUILD)/samples
SAMPLE_TESTS := $(BUILD)/tests/samples
TIMERS := $(foreach name,$(BUILT_SAMPLES),$(SAMPLE_TESTS)/time_$(name)_5 $(SAMPLE_TESTS)/time_$(name)_25)

.PHONY: setup-webgpu time-samples check-sample-shaders

setup-webgpu:
	@tools/setup libxrandr-dev libvulkan1 mesa-vulkan-drivers
	@[ -n "$(WGPU_LIBRARY)" ] || \
		micromamba create -q -y -p "$(WGPU)" -c conda-forge wgpu-native=27 webgpu-headers

time-samples: $(TIMERS)
	@for timer in $^; do $$timer || exit; done

# A sample is built as a user would build it: in a copy of its folder, by its own Makefile. Its
# test and its timer include the C file of that copy.
define SAMPLE_RULES
$(SAMPLE_COPIES)/$(1)/$(1): src/samples/$(1)/Makefile $(filter-out %/shaders.h,$(wildcard \
		$(addprefix src/samples/$(1)/*.,c h glsl comp vert frag wgsl))) | $(AFTER_SETUP)
	@echo "CC src/samples/$(1)"
	@mkdir -p $$(@D) && cp $$^ $$(@D)
	@$$(MAKE) -s -C $$(@D) CFLAGS='-O2 $(C_WARNINGS)' WGPU='$(WGPU)' PYTHON='$(PYTHON)'

$(SAMPLE_TESTS)/test_programs $(SAMPLE_TESTS)/test_$(1).c.o $(SAMPLE_TESTS)/time_$(1).c.o \
	$(BUILD)/src/samples/$(1)/$(1).c.o: | $(SAMPLE_COPIES)/$(1)/$(1)
$(SAMPLE_TESTS)/test_$(1).c.o: $(SAMPLE_COPIES)/$(1)/$(1)

$(SAMPLE_TESTS)/test_$(1)% $(SAMPLE_TESTS)/time_$(1)% $(BUILD)/src/samples/$(1)/%: \
	private C_OPTIONS += -I$(SAMPLE_COPIES)/$(1) -isystem $(WGPU)/include

# The number in a timer's name is VARIANTS.
$(SAMPLE_TESTS)/time_$(1)_%: tests/samples/time_$(1).c tests/samples/timing.h \
		$(SAMPLE_COPIES)/$(1)/$(1) $(BUILD)/glad/gl.o
	@mkdir -p $$(@D)
	@$$(CC) $$(C_OPTIONS) $$(C_WARNINGS) $$(CFLAGS) -DVARIANTS=$$* $$< $(BUILD)/glad/gl.o \
		$$(LIBRARIES) -o $$@
endef
$(foreach name,$(BUILT_SAMPLES),$(eval $(call SAMPLE_RULES,$(name))))

# `embed` takes the library's flags, since a sanitized library needs a sanitized program.
$(SAMPLE_COPIES)/embed/embed: $(addprefix src/samples/embed/,Makefile embed.c plain_gl.h) $(STAGED)
	@echo "CC src/samples/embed"
	@mkdir -p $(@D) && cp $(filter src/%,$^) $(@D)
	@PKG_CONFIG_PATH='$(STAGE)/lib/pkgconfig' $(MAKE) -s -C $(@D) CFLAGS='$(CFLAGS) $(C_WARNINGS)' \
		PYTHON='$(PYTHON)'
$(BUILD)/src/samples/embed/%: private C_OPTIONS += -Isrc/lib

$(SAMPLE_TESTS)/test_programs: | $(SAMPLE_COPIES)/embed/embed
$(SAMPLE_TESTS)/test_programs: private LIBRARIES += -lX11
$(SAMPLE_TESTS)/%: private C_OPTIONS += -DSAMPLE_COPIES='"$(abspath $(SAMPLE_COPIES))"' \
	$(if $(WGPU_LIBRARY),-DHAS_WEBGPU)

ifdef WGPU_LIBRARY
$(SAMPLE_TESTS)/test_webgpu $(SAMPLE_TESTS)/time_webgpu_5 $(SAMPLE_TESTS)/time_webgpu_25: \
	private LIBRARIES += -L$(WGPU)/lib -lwgpu_native -Wl,-rpath,$(WGPU)/lib
# Built before wgpu-native was installed, it would go on skipping.
$(SAMPLE_TESTS)/test_programs.c.o: $(WGPU)/lib
else
$(BUILD)/src/samples/webgpu/webgpu.c.tidy $(SAMPLE_TESTS)/time_webgpu.c.tidy:
	@echo "$(notdir $(@:.tidy=)) is not linted without wgpu-native"
endif

check-shaders: check-sample-shaders
check-sample-shaders:
	@cd src/samples/one_call && for shader in *.comp *.vert *.frag; do \
		for variant in '' '#define BINDLESS'; do \
			{ echo '#version 450 core'; echo "$$variant"; cat common.glsl $$shader; } | \
				glslangValidator --stdin -S $${shader#*.} || exit; \
		done; \
	done
