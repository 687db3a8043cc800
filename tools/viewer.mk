# The window's tests read its pixels and drop files on it through Xlib.
$(BUILD)/tests/viewer/test_window $(BUILD)/tests/viewer/test_mouse: LIBRARIES += -lX11
