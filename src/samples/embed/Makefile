# It needs libonedraw: run `make install` in onedraw's checkout. If pkg-config does not search that
# prefix, set PKG_CONFIG_PATH=PREFIX/lib/pkgconfig.
# On Debian: apt install gcc make pkgconf python3-glad libglfw3-dev libegl-dev libcglm-dev libstb-dev
CFLAGS ?= -O2 -Wall -Wextra
PYTHON ?= /usr/bin/python3

embed: embed.c plain_gl.h glad/src/gl.c
	onedraw=$$(pkg-config --cflags --libs onedraw) && \
	$(CC) -std=c11 $(CFLAGS) -isystem glad/include $(filter %.c,$^) $$onedraw \
		-Wl,-rpath,$$(pkg-config --variable=libdir onedraw) -lglfw -lEGL -lstb -lm -o $@

glad/src/gl.c:
	$(PYTHON) -m glad --quiet --reproducible --api gl:core=4.5 --extensions '' --out-path glad c
