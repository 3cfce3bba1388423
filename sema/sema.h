/* The state of semantic analysis, which walks the syntax tree once, in source order. Sema finds every error that a
 * shader can have; whatever it cannot make sense of becomes the error type, about which nothing more is said. */
#ifndef SEMA_SEMA_H
#define SEMA_SEMA_H

#include "sema/declarations/state.h"
#include "sema/stages/state.h"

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

typedef struct Sema {
    Context *context;
    Arena *arena;
    Program *program;
    TypeTable *types;
    bool has_syntax_errors; /* then something that seems to be missing may only have been skipped */

    VECTOR(Symbol *) symbols;
    VECTOR(Scope) scopes;
    const AstDeclaration *declaration; /* the global one being analysed */
    Map members;                       /* from a struct's id and a name's id to the Member */
    uint32_t suggestions;
    DeclarationState declarations;
    StageState stage;

    Function *function; /* whose body is being analysed, or NULL */
    VECTOR(Callee) global_callees;
    uint32_t nesting;
    uint32_t loop_depth, switch_depth, branch_depth;
    bool is_in_loop_end; /* in the step of a 'for', or the condition of a 'do' */
    bool has_returned;   /* somewhere above, in this function */
    VECTOR(const AstExpression *) pending_operators;
} Sema;

static inline bool is_es(const Sema *sema)
{
    return sema->context->profile == PROFILE_ES;
}

static inline bool has_feature(const Sema *sema, Availability feature, Range range)
{
    return is_available(sema->context, feature, range.begin);
}

#define TYPE_NAME(type) type_name(sema->context, type)

/* Brackets each recursive step, so that no input can exhaust the stack here or in spvgen. */
void enter_nesting(Sema *sema, Range range);

static inline void leave_nesting(Sema *sema)
{
    sema->nesting--;
}

/* For what SPIR-V cannot express, and glslc finds fault with only by making an invalid module. Headers hold functions
 * for other stages, so without -pedantic it is an error only if the function being analysed turns out to be called. */
void report_if_reached(Sema *sema, Range range, const char *format, ...) PRINTF_LIKE(3);
/* Notes that the module needs what a row of the definitions declares. */
void use_declares(Sema *sema, uint16_t declares);

/* scope.c */
void open_scope(Sema *sema);
void close_scope(Sema *sema);

static inline bool at_global_scope(const Sema *sema)
{
    return sema->scopes.count == 1;
}

/* Reports a reserved name. glslc minds the prefix 'gl_' only in the names of variables, so `report` is for that. */
void check_declared_name(Sema *sema, const Name *name, Range range, Reporter *report);

/* Reports a reserved name, or one that this scope already has; the new symbol then hides the old. */
Symbol *declare_symbol(Sema *sema, SymbolKind kind, Name *name, Range range);

/* What the name means here, making a built-in variable on its first use. NULL if it means nothing. */
Symbol *find_symbol(Sema *sema, Name *name, Range range);

/* `what` is "variable", "function" or "type". Says what would enable the name, or suggests a near one. */
void report_undeclared(Sema *sema, Name *name, Range range, const char *what);

/* Adds a note to the latest error if a function of this name is declared further on, and returns whether one is. */
bool note_later_function(Sema *sema, const Name *name);
/* NULL if the struct has no such member. */
Member *find_member(const Sema *sema, const Type *type, const Name *name);

/* advice.c: what to write in place of a name that another language has, or NULL. */
const char *advice_for(const Name *name);

/* statement.c: the statements of a function's body, in the scope that is open. */
Statement *analyze_body(Sema *sema, const AstStatement *compound);

/* A list under construction. */
typedef struct {
    Statement *first, *last;
} Statements;

Statement *add_statement(Sema *sema, Statements *list, StatementKind kind, Range range);

/* attribute.c. Those of a function that are execution modes go straight to the program. */
const Control *analyze_attributes(Sema *sema, const AstSetting *attributes, AttributeSite site);

#endif
