# On Debian: apt install gcc make libglfw3-dev libcglm-dev libstb-dev libx11-dev libxrandr-dev
# libvulkan1, and a Vulkan driver. WGPU is a folder with include/webgpu.h and lib/libwgpu_native.so:
#   micromamba create -p ~/.cache/onedraw/webgpu -c conda-forge wgpu-native=27 webgpu-headers
CFLAGS ?= -O2 -Wall -Wextra
WGPU ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/onedraw/webgpu

webgpu: webgpu.c island.h shaders.h $(WGPU)/include/webgpu.h
	$(CC) -std=c11 $(CFLAGS) -DGLFW_INCLUDE_NONE -isystem $(WGPU)/include $< \
		-L$(WGPU)/lib -lwgpu_native -Wl,-rpath,$(WGPU)/lib -lglfw -lstb -lm -o $@

# Each shader becomes a string: cull.wgsl is cull_wgsl.
shaders.h: common.wgsl cull.wgsl write_commands.wgsl draw.wgsl
	for file in $^; do echo "static const char $$(echo $$file | tr . _)[] = {"; \
		od -An -v -td1 $$file | sed 's/[0-9]\{1,\}/&,/g'; echo '0};'; done > $@

$(WGPU)/include/webgpu.h:
	$(error wgpu-native is not in $(WGPU); the top of this Makefile says how to install it)
