# On Debian: apt install gcc make python3-glad libglfw3-dev libegl-dev libcglm-dev libstb-dev
CFLAGS ?= -O2 -Wall -Wextra
LIBRARIES ?= -lglfw -lEGL -lstb -lm
PYTHON ?= /usr/bin/python3
EXTENSIONS := GL_ARB_bindless_texture,GL_ARB_indirect_parameters,GL_ARB_shader_draw_parameters

one_call: one_call.c island.h shaders.h glad/src/gl.c
	$(CC) -std=c11 $(CFLAGS) -isystem glad/include $(filter %.c,$^) $(LIBRARIES) -o $@

# Each shader becomes a string: cull.comp is cull_comp.
shaders.h: common.glsl cull.comp write_commands.comp draw.vert draw.frag
	for file in $^; do echo "static const char $$(echo $$file | tr . _)[] = {"; \
		od -An -v -td1 $$file | sed 's/[0-9]\{1,\}/&,/g'; echo '0};'; done > $@

glad/src/gl.c:
	$(PYTHON) -m glad --quiet --reproducible --api gl:core=4.6 --extensions $(EXTENSIONS) \
		--out-path glad c
