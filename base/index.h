/* What an editor needs to know of a compilation: where each name is written and what it meant there, and what was in
 * scope where. The phases add to it as they resolve things, if the context has one. */
#ifndef BASE_INDEX_H
#define BASE_INDEX_H

#include "base/context.h"

/* What a mention's subject is. */
typedef enum {
    MENTION_MACRO,    /* a Macro, or NULL if there is none of that name */
    MENTION_FILE,     /* the path of an included file */
    MENTION_SYMBOL,   /* a Symbol that is no function */
    MENTION_MEMBER,   /* a struct's or block's Type, with `member` */
    MENTION_FUNCTION, /* a Function */
    MENTION_BUILTIN,  /* a call of a built-in function, or NULL if no overload was chosen */
    MENTION_SWIZZLE,  /* an Expression */
} MentionKind;

typedef struct {
    MentionKind kind;
    Range range;
    const Name *name;
    const void *subject;
    bool declares;
    uint32_t member;
    Range extent; /* of a macro's use with its arguments, or of a function's whole declaration */
} Mention;

/* Where a symbol is in scope. `from` and `until` are values of reading_order. */
typedef struct {
    const struct Symbol *symbol;
    uint64_t from, until;
} Visibility;

/* A token as the parser got it. */
typedef struct {
    Location location;
    const char *spelling;
    bool after_space;
} ParsedToken;

typedef struct {
    Location end;
    const struct Type *type;
} TypedText;

typedef struct Index {
    /* Given by the editor, to see another branch of an #if: macros that only the preamble may define or undefine. NULL
     * ends them. */
    const char *const *fixed_macros;

    VECTOR(Mention) mentions;
    VECTOR(Visibility) symbols;
    VECTOR(uint32_t) open_symbols; /* those whose scopes have not closed */
    VECTOR(ParsedToken) tokens;
    VECTOR(TypedText) operands; /* the types of expressions that a '.' may follow, for completion */
    uint64_t progress;          /* the end of the furthest text that sema has seen, in reading order */
    Location version_end;       /* of the '#version' line, or 0 */
    struct Unit *unit;          /* NULL if the analysis was abandoned */
} Index;

static inline void add_mention(Context *context, Mention mention)
{
    if (context->index && mention.range.begin)
        PUSH(context->arena, &context->index->mentions, mention);
}

#endif
