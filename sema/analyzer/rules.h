/* Hooks. When a row of sema/definitions cannot express what a word does, it names a C function or a table of functions.
 * The core calls these by index, and so reaches an extension without knowing of it. The generator lists the names, so a
 * hook that is not defined is a link error. A NULL member of a table does nothing. */
#ifndef SEMA_ANALYZER_RULES_H
#define SEMA_ANALYZER_RULES_H

#include "generated/hooks.h"
#include "sema/analyzer/nodes.h"

/* 'checks power_of_two(size)' calls verify_power_of_two, which reports whatever is wrong with the call. */
typedef void Verifier(Sema *sema, Expression *call, const CheckRow *check);

/* 'links NAME' calls link_NAME for a stage that has the row's layout, is the row's stage, or enables its extension. */
typedef void Linker(Unit *unit);

/* 'rules NAME' on a built-in variable calls use_NAME for its value. */
typedef Expression *VariableUser(Sema *sema, const Variable *variable, Range range);

/* 'rules NAME' on a generic type names the table NAME_type. Only containers need more than `instantiate`. */
typedef struct {
    /* `generic` is the row's own type. */
    const Type *(*instantiate)(Sema *sema, const Type *generic, const AstExpression *syntax);
    Expression *(*construct)(Sema *sema, const Type *type, Arguments arguments, Range range);
    /* Checks a constructor that converts one container to another, and reports any fault. */
    bool (*check_conversion)(Sema *sema, const Type *from, const Type *to, Range range);
    /* The result's type, or NULL if the operator does not apply. */
    const Type *(*type_binary)(Sema *sema, Operands *operands);
    /* Gives the expression for 'length()' where that is a constant. `query` is the EXPRESSION_LENGTH
     * that it replaces. */
    Expression *(*length)(Sema *sema, Expression *query);
} TypeRules;

/* 'rules NAME' on a qualifier or a layout names the table NAME_qualifier. */
typedef struct {
    /* For a storage qualifier: checks a global that was just declared, and checks a write to such a global. */
    void (*check_variable)(Sema *sema, Variable *variable);
    bool (*check_write)(Sema *sema, const Expression *target);
    /* For a qualifier with arguments: reads them in a declaration, and analyses a call of the qualifier on a value. */
    void (*read_arguments)(Sema *sema, Qualifiers *qualifiers, AstWord word, const AstExpression *arguments);
    Expression *(*apply_to_value)(Sema *sema, const AstExpression *call);
    /* For a declaration that has only qualifiers. Returns whether it has handled the declaration. */
    bool (*apply_alone)(Sema *sema, Qualifiers *qualifiers);
    /* For a qualifier on a function's result or parameters. */
    void (*check_prototype)(Sema *sema, const Function *function, bool has_body);
    /* Returns true if the prototype declares something other than a function. */
    bool (*take_prototype)(Sema *sema, Function *function, bool has_body);
    void (*check_call)(Sema *sema, const Function *function, Expression *const *arguments, Range range);

    /* For a layout with the trait 'computed': evaluates its value. Returns NULL after an error. */
    const Expression *(*read_value)(Sema *sema, const AstSetting *syntax, const LayoutRow *row);
    /* For a layout on a new global, or in its storage's defaults. Returns true to skip the usual checks. */
    bool (*take_variable)(Sema *sema, Variable *variable);
    /* For a layout that makes a block declare a handle type instead of a variable. `open_handle` gives the block that
     * such a handle points to, and `check_variable` is called for each uniform of the handle type. */
    void (*declare_handle_type)(Sema *sema, const Type *block, const AstDeclarator *instance);
    Expression *(*open_handle)(Sema *sema, Expression *handle);

    /* For an overlay: what messages call its memory, and whether a handle in it can be passed to a function. */
    const char *memory_name;
    bool (*check_argument)(Sema *sema, const Variable *parameter, const Expression *argument);
} QualifierRules;

#define DECLARE_VERIFIER(name) HOOK_LINKAGE Verifier verify_##name;
#define DECLARE_LINKER(name) HOOK_LINKAGE Linker link_##name;
#define DECLARE_VARIABLE_USER(name) HOOK_LINKAGE VariableUser use_##name;
#define DECLARE_TYPE_RULES(name) HOOK_LINKAGE const TypeRules name##_type;
#define DECLARE_QUALIFIER_RULES(name) HOOK_LINKAGE const QualifierRules name##_qualifier;
VERIFIERS(DECLARE_VERIFIER)
LINKERS(DECLARE_LINKER)
VARIABLE_USERS(DECLARE_VARIABLE_USER)
TYPE_RULES(DECLARE_TYPE_RULES)
QUALIFIER_RULES(DECLARE_QUALIFIER_RULES)

/* `index` is the `rules` or `linker` field of a row. 0 means that the row has no hook. */
const TypeRules *type_rules(uint8_t index);
const QualifierRules *qualifier_rules(uint8_t index);
void run_linker(Unit *unit, uint8_t index);
/* The `rules` index of the first qualifier in the set that has one; else 0. */
uint8_t find_rules(QualifierSet set);
/* The rules of the storage qualifier or layout that makes the variable an overlay (program/overlay.h). */
const QualifierRules *overlay_rules(const Variable *overlay);
/* The rules of the layout that makes the block declare a handle type; NULL if it has no such layout. */
const QualifierRules *handle_rules(const Type *block);

#endif
