// The bytes of a scene's files, and what was unpacked from them. They are held until the last large
// mesh that is still to be read from them has been built.
#pragma once

#include "base/os.h"

typedef struct Held Held;

Held *held_create(void);
Held *held_share(Held *held); // each share is released too
void held_release(Held *held);

// Takes memory from malloc, and returns it.
void *held_keep(Held *held, void *memory);

// As os_read_file. With `may_map`, a large file is read only where it is touched, and no zero byte
// follows it.
bool held_load(Held *held, const char *path, size_t limit, bool may_map, Bytes *bytes,
               Error *error);

// Gives back the memory of what has been touched in mapped files.
void held_forget(const Held *held);

// Fails if a mapped file has changed since it was opened.
bool held_check(const Held *held, Error *error);
