# make library   libonedraw.so and libonedraw.a, which export only the od_ names of onedraw.h
SONAME := libonedraw.so.$(firstword $(subst ., ,$(VERSION)))
LIBRARY_NEEDS := $(strip $(call libraries,meshoptimizer metis libzstd:zstd)) -lm -pthread
LIBRARY_OBJECTS := $(call object_of,$(filter src/lib/% src/base/%,$(SOURCES))) $(BUILD)/glad/gl.o
SHADERS := $(filter glsl/%,$(EMBEDDED))

.PHONY: library

library: $(addprefix $(BUILD)/,libonedraw.so libonedraw.a onedraw.pc)

# The program links the same objects, so they are compiled once.
$(LIBRARY_OBJECTS) $(BUILD)/shaders.o: private C_OPTIONS += -fPIC -fno-semantic-interposition \
	-ffunction-sections
$(LIBRARY_OBJECTS): tools/library.mk

$(BUILD)/shaders.o: tools/embed $(SHADERS) $(shell find glsl -type d) | $(AFTER_SETUP)
	@mkdir -p $(@D)
	@tools/embed $(SHADERS) > $(BUILD)/shaders.c
	@$(CC) $(C_OPTIONS) $(CFLAGS) -c $(BUILD)/shaders.c -o $@

$(BUILD)/libparts.a: $(LIBRARY_OBJECTS) $(BUILD)/shaders.o

# The API and what it calls, as one object. All other names become local, so that they cannot clash
# with the host's own glad or stb_ds.
$(BUILD)/library.o: $(filter $(BUILD)/src/lib/api/%,$(LIBRARY_OBJECTS)) $(BUILD)/libparts.a
	@$(LD) -r $^ -o $@
	@objcopy --wildcard --keep-global-symbol='od_*' $@

$(BUILD)/libonedraw.a: $(BUILD)/library.o
	@rm -f $@
	@$(AR) rcs $@ $<

$(BUILD)/libonedraw.so: $(BUILD)/library.o
	@echo "LINK $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME),--gc-sections $< $(LIBRARY_NEEDS) -o $@
	@ln -sf libonedraw.so $(BUILD)/$(SONAME)

$(BUILD)/onedraw.pc: tools/onedraw.pc.in Makefile tools/library.mk
	@mkdir -p $(@D)
	@sed 's/@VERSION@/$(VERSION)/; s|@NEEDS@|$(LIBRARY_NEEDS)|' $< > $@
