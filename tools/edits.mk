.PHONY: time-edits

# Linked as the program is, since it reads the times of single passes.
$(BUILD)/time_edits: $(BUILD)/tests/library/time_edits.c.o $(OBJECTS)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -o $@

time-edits: $(BUILD)/time_edits
	@$<

-include $(BUILD)/tests/library/time_edits.c.d
