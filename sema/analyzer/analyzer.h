/* The state of semantic analysis, which walks the syntax tree once, in source order. An erroneous expression or type
 * gets the error type, and no check reports on that type, so one mistake gives one message. */
#ifndef SEMA_ANALYZER_ANALYZER_H
#define SEMA_ANALYZER_ANALYZER_H

#include "sema/analyzer/unit.h"

typedef enum {
    SYMBOL_VARIABLE,
    SYMBOL_MEMBER, /* of a block without an instance name */
    SYMBOL_TYPE,
    SYMBOL_FUNCTION,
    SYMBOL_BLOCK, /* a block's name, which has no use but is reserved at global scope */
    SYMBOL_ERROR, /* an undeclared name that has been reported */
} SymbolKind;

typedef struct Symbol {
    SymbolKind kind;
    uint32_t depth; /* 0 for built-ins, 1 for globals */
    Name *name;
    Range range;
    struct Symbol *hidden;
    uint32_t member;
    union {
        Variable *variable;
        const Type *type;
        Function *function; /* the latest overload */
    };
} Symbol;

typedef struct DefaultPrecision {
    const struct DefaultPrecision *next;
    const Type *type;
    Precision precision;
} DefaultPrecision;

typedef struct {
    uint32_t first_symbol;
    const DefaultPrecision *precisions;
} Scope;

typedef struct {
    const LayoutSetting *defaults[QUALIFIER_COUNT]; /* from 'layout(...) uniform;' and its like, by storage */

    Map block_names;      /* by name and storage */
    Map overloads;        /* the latest Function of each name */
    Map alike_overloads;  /* the latest Function of each name and shapes of parameters */
    Map faulty_overloads; /* by name, a Function that has a parameter of the error type */
    Map signatures;       /* each Function, by its name and parameter types */
    Map constant_ids;     /* the Variable that has each constant_id */
    Map first_globals;    /* the first Variable of each storage class */

    Map counter_ends; /* for each binding, the offset that the next atomic counter gets */

} DeclarationState;

/* What earlier sources have declared; see declarations/sharing.h. */
typedef struct {
    bool is_on;     /* there are several sources */
    Map structs;    /* of any stage, by name and members */
    Map variables;  /* by name: the Variable, or the block without an instance name that has such a member */
    Map blocks;     /* each block's Variable, by its name and storage */
    Map references; /* the reference Type of each name */
} Sharing;

typedef struct Sema {
    Context *context;
    Arena *arena;
    Unit *unit;
    Program *program; /* the unit's */
    TypeTable *types;

    VECTOR(Symbol *) symbols;
    VECTOR(Scope) scopes;
    const AstDeclaration *declaration; /* the global one being analysed */
    const AstStatement *salvaged;      /* for the editor's index: the next statement that error recovery dropped */
    Map members;                       /* from a struct's id and a name's id to the Member */
    struct {
        const Constant *from, *to;
    } recent_conversions[16]; /* see conversion.c */
    Map resolved_calls;       /* see overload.c */
    uint32_t suggestions;
    DeclarationState declarations;
    Sharing sharing;
    uint32_t input; /* the source being analysed */

    Function *function; /* whose body is being analysed, or NULL */

    uint32_t nesting;
    uint32_t loop_depth, switch_depth, branch_depth;
    bool is_in_loop_end; /* in the step of a 'for', or the condition of a 'do' */
    bool has_returned;   /* somewhere above, in this function */
    VECTOR(const AstExpression *) pending_operators;
} Sema;

static inline bool has_feature(const Sema *sema, Availability feature, Range range)
{
    return is_available(sema->context, feature, range.begin);
}

#define TYPE_NAME(type) type_name(sema->context, type)

/* Brackets each recursive step, so that no input can exhaust the stack here or in spvgen. */
void enter_nesting(Sema *sema, Range range);

static inline void leave_nesting(Sema *sema)
{
    ASSERT(sema->nesting);
    sema->nesting--;
}

/* Reports something that SPIR-V cannot express, and that glslc accepts but compiles to an invalid module. A shared
 * header may hold functions meant for other stages, so without -pedantic the error is deferred, and is reported only if
 * the function being analysed turns out to be called. */
COLD void report_if_reached(Sema *sema, Range range, const char *format, ...) PRINTF_LIKE(3);
/* Adds an edge to the call graph, from the function being analysed or from a global's initializer. */
void note_call(Sema *sema, Function *function, Range range);

/* Records that the module needs the capabilities, extensions and modes in a definition row's `declares`. */
void use_declares(Sema *sema, uint16_t declares);

static inline bool is_in_other_source(const Sema *sema, Range range)
{
    return sema->sharing.is_on && source_at(&sema->context->sources, range.begin)->input != sema->input;
}

static inline bool at_global_scope(const Sema *sema)
{
    return sema->scopes.count == 1;
}

#endif
