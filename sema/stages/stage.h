/* What depends on the stage: its inputs and outputs, its built-in variables and its execution modes. */
#ifndef SEMA_STAGES_STAGE_H
#define SEMA_STAGES_STAGE_H

#include "sema/sema.h"

/* builtin_variable.c */
void instantiate_builtin_variable(Sema *sema, Name *name, Range range);
Expression *use_builtin_variable(Sema *sema, Variable *variable, Range range);
/* If the name is a built-in variable elsewhere, reports what it needs and returns true. */
bool report_unavailable_variable(Sema *sema, const Name *name, Range range);
/* The value of a built-in constant such as "gl_MaxDrawBuffers", as the options may have changed it. */
int32_t resource_limit(const Sema *sema, const char *name, uint32_t component);

/* mode.c */
void analyze_default_qualifiers(Sema *sema, const Qualifiers *qualifiers);
/* `value` is NULL for a mode without an operand. */
void add_mode(Sema *sema, uint32_t mode, const uint32_t *value);
void finish_modes(Sema *sema);

/* redeclaration.c: these return true if the declaration was of a built-in, and so has been dealt with. */
bool redeclare_builtin_variable(Sema *sema, const AstDeclarator *syntax, const Type *type,
                                const Qualifiers *qualifiers);
bool redeclare_builtin_block(Sema *sema, const AstDeclaration *syntax, const Qualifiers *qualifiers);

/* inputs_outputs.c: an input, an output or a task payload, just declared. */
void check_stage_variable(Sema *sema, Variable *variable);
void check_empty_stage_declaration(Sema *sema, const Qualifiers *qualifiers, Range range);

/* interface.c */
void finish_stage_variables(Sema *sema);

/* invariance.c: 'invariant name;', for the symbol of a variable or member. */
void make_invariant(Sema *sema, const Symbol *symbol, Range range);

/* access.c: these report what this stage forbids, of something that is otherwise readable or writable. */
bool check_stage_read(Sema *sema, const Expression *source);
bool check_stage_write(Sema *sema, const Expression *target);

#endif
