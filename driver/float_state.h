/* The processor's rounding, flushing and traps. Folding must not depend on what the host has set. */
#ifndef DRIVER_FLOAT_STATE_H
#define DRIVER_FLOAT_STATE_H

#include <fenv.h>

/* MinGW's fenv_t leaves out the control register of SSE. */
#if defined(__MINGW32__) && defined(__SSE__)
#include <xmmintrin.h>
#define READ_VECTOR_STATE() _mm_getcsr()
#define WRITE_VECTOR_STATE(state) _mm_setcsr(state)
#else
#define READ_VECTOR_STATE() 0
#define WRITE_VECTOR_STATE(state)
#endif

enum { DEFAULT_VECTOR_STATE = 0x1f80 };

typedef struct {
    fenv_t environment;
    unsigned vector_state;
} FloatState;

static inline void enter_default_float_state(FloatState *saved)
{
    saved->vector_state = READ_VECTOR_STATE();
    fegetenv(&saved->environment);
    fesetenv(FE_DFL_ENV);
    WRITE_VECTOR_STATE(DEFAULT_VECTOR_STATE);
}

static inline void restore_float_state(const FloatState *saved)
{
    fesetenv(&saved->environment);
    WRITE_VECTOR_STATE(saved->vector_state);
}

#endif
