// Every call to the operating system, in os_posix.c or os_windows.c. Paths are UTF-8 on Windows.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "base/error.h"

typedef struct {
    uint8_t *data; // followed by a zero byte; the caller frees it
    size_t size;
} Bytes;

extern const char OS_SEPARATORS[]; // between the parts of a path; a slash is always one

// What follows the last separator, or all of a path that has none.
const char *os_last_part(const char *path);

// Refuses what is no regular file, or is larger than `limit`, before reading it.
bool os_read_file(const char *path, size_t limit, Bytes *bytes, Error *error);

// The first `capacity` bytes at most. `size` gets their number.
bool os_read_start(const char *path, void *start, size_t capacity, size_t *size);

// All or nothing: a failure leaves what was at `path` as it was.
bool os_write_file(const char *path, const void *data, size_t size, Error *error);

bool os_is_file(const char *path);
bool os_is_folder(const char *path);
bool os_is_link(const char *path);

// These two follow links, and are false unless both paths exist.
bool os_is_same_file(const char *path, const char *other);
bool os_is_inside(const char *path, const char *folder); // or is that folder

typedef struct File File;
File *os_file_open(const char *path);   // a regular file, to read; or NULL
File *os_file_create(const char *path); // to write; NULL if anything has that name
bool os_file_close(File *file);
uint64_t os_file_size(const File *file); // when it was opened

// Both are false unless all bytes were moved. Many threads may read one file at once.
bool os_file_read(const File *file, uint64_t offset, void *data, size_t bytes);
bool os_file_write(File *file, const void *data, size_t bytes);

// All of an open file as memory that is read when it is touched, or NULL. It outlives the File.
const uint8_t *os_file_map(const File *file);
void os_unmap(const uint8_t *data, size_t bytes);
void os_forget_mapped(const uint8_t *data, size_t bytes); // until it is touched again

typedef struct {
    uint64_t bytes;
    double age; // seconds since it was written or touched
} FileFacts;

bool os_file_facts(const char *path, FileFacts *facts); // false unless it is a regular file
// Whether a new file of this size is allowed in the folder, and leaves `spare` bytes of its disk.
bool os_has_room(const char *folder, uint64_t bytes, uint64_t spare);
void os_touch(const char *path);
void os_remove(const char *path);
bool os_rename(const char *path, const char *new_path); // replaces a file of that name

// Where this user's programs keep their caches, or NULL. The caller frees it.
char *os_cache_folder(void);
uint32_t os_process_id(void);

bool os_make_folders(const char *path, Error *error);

// The names in a folder, sorted, as an stb_ds array. The caller frees it and each name.
char **os_list_folder(const char *path);

// A number that changes when the file does; 0 if there is none.
uint64_t os_file_stamp(const char *path);

double os_seconds(void); // monotonic
void os_sleep(double seconds);
bool os_errors_go_to_terminal(void);
uint32_t os_core_count(void);

typedef struct Thread Thread;
Thread *os_thread_start(void (*work)(void *), void *argument);
// For background work: lowers the priority of this thread, and of those that it starts.
void os_thread_yield_to_others(void);
void os_lower_thread_priority(void); // of this thread alone
void os_thread_join(Thread *thread);

typedef struct Lock Lock;
Lock *os_lock_create(void);
void os_lock_destroy(Lock *lock);
void os_lock(Lock *lock);
void os_unlock(Lock *lock);

// For base/memory.h, which says what these do. NULL and false mean that memory ran out.
FILE *os_memory_stream_open(char **text, size_t *size);
bool os_memory_stream_close(FILE *stream);

typedef struct {
    int status; // the exit status, or -1 if a signal or the time limit ended it
    int signal; // on Windows, the one that stands for the exception
    bool timed_out;
    char *output, *errors; // standard output and standard error; the caller frees both
    size_t output_size;
} Finished;

// Runs `arguments`, a NULL-ended list, with no shell and no input. A limit of 0 is none.
Finished os_run(const char *const *arguments, double limit_seconds);

typedef void IsolatedWork(const Bytes *inputs, FILE *output);

typedef struct {
    IsolatedWork *work;
    Bytes inputs[3]; // all that `work` may rely on: on Windows it starts in a fresh process
    uint32_t cpu_seconds;
    uint64_t more_bytes; // of memory, beyond its inputs
} IsolatedTask;

// Runs the task in a process of its own, where a crash, an endless loop or a huge allocation does
// no harm. `output` is what it writes to its stream, and `errors` all that it prints.
Finished os_run_apart(const IsolatedTask *task);

// The path of this program, for running it again, or NULL. The caller frees it.
char *os_own_path(void);

// The text in quotes, as one word of this system's command lines. The caller frees it.
char *os_quote(const char *text);
