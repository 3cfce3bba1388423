/* The processor's rounding, flushing and traps. Folding must not depend on what the host has set. */
#ifndef DRIVER_FLOAT_STATE_H
#define DRIVER_FLOAT_STATE_H

#include <fenv.h>
#include <stdbool.h>

/* MinGW's fenv_t leaves out the control register of SSE. */
#if defined(__MINGW32__) && defined(__SSE__)
#include <xmmintrin.h>
#define READ_VECTOR_STATE() _mm_getcsr()
#define WRITE_VECTOR_STATE(state) _mm_setcsr(state)
#else
#define READ_VECTOR_STATE() 0
#define WRITE_VECTOR_STATE(state)
#endif

enum { DEFAULT_VECTOR_STATE = 0x1f80, DEFAULT_X87_CONTROL = 0x37f, EXCEPTION_FLAGS = 0x3f };

typedef struct {
    bool is_default; /* but for the flags in `vector_state`; `environment` is then unused */
    fenv_t environment;
    unsigned vector_state;
} FloatState;

/* On x86, fegetenv and fesetenv take a hundredth of a small compile. Nearly every host has the default state, which a
 * few fast instructions can recognise and bring back. */
#if defined(__GNUC__) && defined(__x86_64__)
static inline bool has_default_float_state(FloatState *saved)
{
    unsigned short control, status;
    __asm__ volatile("stmxcsr %0; fnstcw %1; fnstsw %2" : "=m"(saved->vector_state), "=m"(control), "=m"(status));
    return (saved->vector_state & ~(unsigned)EXCEPTION_FLAGS) == DEFAULT_VECTOR_STATE &&
           control == DEFAULT_X87_CONTROL && !(status & EXCEPTION_FLAGS);
}

static inline void restore_exception_flags(const FloatState *saved)
{
    __asm__ volatile("ldmxcsr %0; fnclex" : : "m"(saved->vector_state));
}
#else
#define has_default_float_state(saved) false
#define restore_exception_flags(saved)
#endif

static inline void enter_default_float_state(FloatState *saved)
{
    saved->is_default = has_default_float_state(saved);
    if (saved->is_default)
        return;
    saved->vector_state = READ_VECTOR_STATE();
    fegetenv(&saved->environment);
    fesetenv(FE_DFL_ENV);
    WRITE_VECTOR_STATE(DEFAULT_VECTOR_STATE);
}

static inline void restore_float_state(const FloatState *saved)
{
    if (saved->is_default) {
        restore_exception_flags(saved);
        return;
    }
    fesetenv(&saved->environment);
    WRITE_VECTOR_STATE(saved->vector_state);
}

#endif
