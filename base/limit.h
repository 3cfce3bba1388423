/* The compiler's hard limits. Each bounds memory, time or the depth of the C stack, and has an error that names it. */
#ifndef BASE_LIMIT_H
#define BASE_LIMIT_H

enum {
    LIMIT_MEMORY = 1536 * 1024 * 1024,
    LIMIT_SOURCE_BYTES = 256 * 1024 * 1024, /* of all files together, counted at each inclusion */
    LIMIT_INCLUDE_DEPTH = 200,
    LIMIT_SOURCES = 1000000,
    LIMIT_INCLUSIONS = 100 * 1000,
    LIMIT_EXPANDED_TOKENS = 4 * 1000 * 1000,
    LIMIT_MACRO_ARGUMENT_DEPTH = 200,
    LIMIT_PARSER_STACK = 1000 * 1000,
    LIMIT_NESTING = 256, /* of statements and expressions together; operator chains and else-if chains do not nest */
    LIMIT_TYPE_DEPTH = 64,
    LIMIT_TYPE_SCALARS = 1 << 30,        /* in an array's element, and before a struct's last member */
    LIMIT_UNROLLED_SCALARS = 100 * 1000, /* in the copies and comparisons of large structs */
    LIMIT_REFLECTED_MEMBERS = 100 * 1000,
};

#endif
