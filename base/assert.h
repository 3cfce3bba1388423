/* States an invariant where the code relies on it. The sanitized, coverage and fuzzing builds define GLSLCC_ASSERTIONS,
 * and abort if one fails. clang-tidy's analyzer learns from them too. Any other build only checks that the condition
 * compiles. */
#ifndef BASE_ASSERT_H
#define BASE_ASSERT_H

#if defined(GLSLCC_ASSERTIONS) || defined(__clang_analyzer__)
#include <assert.h>
#define ASSERT(condition) assert(condition)
#define HAS_ASSERTIONS 1
#else
#define ASSERT(condition) ((void)sizeof(!(condition)))
#define HAS_ASSERTIONS 0
#endif

#endif
