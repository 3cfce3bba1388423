/* A .shader_test file, divided into tests that each stand alone: a test has its own copy of the shaders and set-up
 * commands that were in force where it was written. */
#ifndef TESTS_EXECUTE_TEST_FILE_H
#define TESTS_EXECUTE_TEST_FILE_H

#include "tests/execute/support.h"

typedef struct {
    const char *name, *extension;
    VkShaderStageFlagBits bit;
} Stage;

typedef struct {
    const Stage *stage;
    /* Has the prelude in it, and #line directives so that messages give the test file's line numbers. */
    const char *text;
    /* The line marked '// error', or 0. */
    unsigned error_line;
    /* 0 for the stage's shader, and from 1 for the further sources that are linked with it. */
    unsigned part;
} Source;

/* A command's words, which its handler takes in turn. */
typedef struct {
    const char *path;
    unsigned line;
    Words words;
    uint32_t taken;
} Command;

typedef struct {
    const char *path, *name;
    unsigned line;
    /* In the order written, with at most one shader of each stage. */
    VECTOR(Source) sources;
    VECTOR(Command) commands;
} Test;

typedef VECTOR(Test) Tests;

void read_tests(Tests *tests, const char *path);

_Noreturn void fail_at(const Command *command, const char *format, ...) PRINTF_LIKE(2);
/* Returns the next word without taking it, or "" at the end. */
const char *peek_word(const Command *command);
const char *take_word(Command *command, const char *expected);
bool take_keyword(Command *command, const char *keyword);
uint32_t take_number(Command *command, const char *expected);
/* Gives `otherwise` unless the next word begins with a digit. */
uint32_t take_optional_number(Command *command, uint32_t otherwise);

#endif
