// The parts of os.h that are the same on every system. MinGW has POSIX threads too.
#include "base/os.h"

#include <pthread.h>
#include <string.h>

#include "base/memory.h"

const char *os_last_part(const char *path)
{
    for (const char *separator; (separator = strpbrk(path, OS_SEPARATORS));)
        path = separator + 1;
    return path;
}

struct Thread {
    pthread_t handle;
    bool running, yields;
    void (*work)(void *);
    void *argument;
};

static _Thread_local Thread *own_thread; // NULL on a thread that was started elsewhere

static void *enter_thread(void *thread)
{
    own_thread = thread;
    if (own_thread->yields)
        os_lower_thread_priority();
    own_thread->work(own_thread->argument);
    return NULL;
}

Thread *os_thread_start(void (*work)(void *), void *argument)
{
    static Thread none; // if no thread is to be had, the caller does the work
    Thread *thread = malloc(sizeof *thread);
    if (thread) {
        *thread = (Thread){.work = work, .argument = argument, .running = true};
        thread->yields = own_thread && own_thread->yields;
        if (pthread_create(&thread->handle, NULL, enter_thread, thread) == 0)
            return thread;
    }
    free(thread);
    work(argument);
    return &none;
}

void os_thread_yield_to_others(void)
{
    if (own_thread && !own_thread->yields) {
        own_thread->yields = true;
        os_lower_thread_priority();
    }
}

void os_thread_join(Thread *thread)
{
    if (thread->running) {
        pthread_join(thread->handle, NULL);
        free(thread);
    }
}

struct Lock {
    pthread_mutex_t mutex;
};

Lock *os_lock_create(void)
{
    Lock *lock = allocate(1, sizeof *lock);
    pthread_mutex_init(&lock->mutex, NULL);
    return lock;
}

void os_lock_destroy(Lock *lock)
{
    pthread_mutex_destroy(&lock->mutex);
    free(lock);
}

void os_lock(Lock *lock)
{
    pthread_mutex_lock(&lock->mutex);
}

void os_unlock(Lock *lock)
{
    pthread_mutex_unlock(&lock->mutex);
}
