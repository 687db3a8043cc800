# The window's tests read its pixels and drop files on it through Xlib.
$(BUILD)/tests/viewer/test_window: LIBRARIES += -lX11
