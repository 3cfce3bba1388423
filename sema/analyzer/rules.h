/* Where a row cannot say what a word does, it names C that does. That is how the core reaches an extension without
 * knowing of it. The generator lists the names, so one that is not defined fails to link. A NULL member does nothing.
 */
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

/* 'rules NAME' on a generic type is NAME_type. All but the first are for containers. */
typedef struct {
    /* `generic` is the row's own type. */
    const Type *(*instantiate)(Sema *sema, const Type *generic, const AstExpression *syntax);
    Expression *(*construct)(Sema *sema, const Type *type, Arguments arguments, Range range);
    /* Between two containers. It reports what is wrong. */
    bool (*check_conversion)(Sema *sema, const Type *from, const Type *to, Range range);
    /* The result's type, or NULL if the operator does not apply. */
    const Type *(*type_binary)(Sema *sema, Operands *operands);
    /* What 'length()' is, where that is a constant. `query` asks at run time. */
    Expression *(*length)(Sema *sema, Expression *query);
} TypeRules;

/* 'rules NAME' on a qualifier or a layout is NAME_qualifier. */
typedef struct {
    /* Of a storage qualifier: a global that was just declared, and an access to it that is written. */
    void (*check_variable)(Sema *sema, Variable *variable);
    bool (*check_write)(Sema *sema, const Expression *target);
    /* Of one with arguments: among other qualifiers, and called with a value. */
    void (*read_arguments)(Sema *sema, Qualifiers *qualifiers, AstWord word, const AstExpression *arguments);
    Expression *(*apply_to_value)(Sema *sema, const AstExpression *call);
    /* In a declaration of qualifiers alone. Returns whether it made sense of that. */
    bool (*apply_alone)(Sema *sema, Qualifiers *qualifiers);
    /* On a function's result or parameters. */
    void (*check_prototype)(Sema *sema, const Function *function, bool has_body);
    /* Returns true if the prototype declares something other than a function. */
    bool (*take_prototype)(Sema *sema, Function *function, bool has_body);
    void (*check_call)(Sema *sema, const Function *function, Expression *const *arguments, Range range);

    /* Of a layout with the trait 'computed': its value, or NULL after an error. */
    const Expression *(*read_value)(Sema *sema, const AstSetting *syntax, const LayoutRow *row);
    /* Of a layout on a new global, or among the defaults of its storage. Returns true if no other check applies. */
    bool (*take_variable)(Sema *sema, Variable *variable);
    /* Of a layout that makes a block declare a type of handle instead of a variable. `open_handle` is the block that
     * such a handle leads to, and `check_variable` gets each uniform of the type. */
    void (*declare_handle_type)(Sema *sema, const Type *block, const AstDeclarator *instance);
    Expression *(*open_handle)(Sema *sema, Expression *handle);

    /* Of an overlay: what messages call its memory, and whether a handle from it can be passed to a function. */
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

/* Each takes a row's number for it, in which 0 is none. */
const TypeRules *type_rules(uint8_t index);
const QualifierRules *qualifier_rules(uint8_t index);
void run_linker(Unit *unit, uint8_t index);
/* The first such number among the qualifiers. */
uint8_t find_rules(QualifierSet set);
/* Those of the row that makes the variable an overlay. */
const QualifierRules *overlay_rules(const Variable *overlay);
/* Those of the layout by which the block declares a type of handle; NULL if it has none. */
const QualifierRules *handle_rules(const Type *block);

#endif
