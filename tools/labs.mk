# make lab2 [DIR=labs]   checks the part in C of a student's lab 2
DIR ?= labs
LAB2 = $(DIR)/02-indirect-command

# An installed binary writes the handouts too, and lab 2's and lab 9's solutions are C.
LAB_FILES := $(sort $(wildcard docs/labs/[0-9]*)) src/lib/passes/one_call.c
EMBEDDED += $(LAB_FILES)
$(BUILD)/embedded.o: $(LAB_FILES)

.PHONY: lab2

# Each run has a program of its own, so that several students can be checked at once.
lab2: $(BUILD)/glad/gl.o
	@test -d "$(LAB2)" || { echo "there is no $(LAB2); run: onedraw lab start 2"; exit 1; }
	@program=$$(mktemp $(BUILD)/lab2-XXXXXX) && trap 'rm -f "$$program"' EXIT && \
		$(CC) $(C_OPTIONS) $(CFLAGS) -O0 $(LDFLAGS) -Isrc/lib -Itests/lab/include -Itests -iquote "$(LAB2)" -DSTUDENT \
		tests/lab/test_one_call.c "$(LAB2)/one_call.c" $< -lcmocka -lm -o "$$program" && "$$program"
