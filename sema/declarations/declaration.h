/* Declarations (GLSL 4.60, chapter 4 and section 6.1). */
#ifndef SEMA_DECLARATIONS_DECLARATION_H
#define SEMA_DECLARATIONS_DECLARATION_H

#include "sema/stages/stage.h"

/* declaration.c. `statements` receives what a local declaration does at run time; it is NULL at global scope. */
void analyze_declaration(Sema *sema, const AstDeclaration *syntax, Statements *statements);

/* qualifier.c */
static inline const char *qualifier_name(Qualifier qualifier)
{
    return definition_text + qualifier_rows[qualifier].name;
}

static inline Qualifier first_qualifier(QualifierSet set)
{
    return (Qualifier)__builtin_ctzll(set);
}

/* `outer_storage` is that of a member's block, else QUALIFIER_NONE. */
Qualifiers analyze_qualifiers(Sema *sema, const AstQualifier *syntax, Site site, Qualifier outer_storage);
/* Reports and removes those outside `allowed`. `what` completes "is not allowed on", as in "a local variable". */
void restrict_qualifiers(Sema *sema, Qualifiers *qualifiers, QualifierSet allowed, const char *what);
QualifierSet qualifiers_of_group(QualifierGroup group);
/* Adds a setting that the shader did not write, such as an automatic location. */
void add_layout(Sema *sema, Qualifiers *qualifiers, const char *name, uint32_t value, Range range);

/* precision.c */
void analyze_precision_statement(Sema *sema, const AstDeclaration *syntax);
/* Fills in the default precision, and reports one that is missing or out of place. */
void settle_precision(Sema *sema, Qualifiers *qualifiers, const Type *type, Range range);

/* type_syntax.c */
bool is_type_syntax(const AstExpression *syntax);
const Type *analyze_type(Sema *sema, const AstExpression *syntax);
/* The type with the brackets that follow a declared name. */
const Type *apply_dimensions(Sema *sema, const Type *type, const AstDimension *dimensions);
Type *new_struct_type(Sema *sema, Name *name, Range range);
void add_member(Sema *sema, Type *type, Member member);
/* Fills and completes a struct or block. */
void analyze_members(Sema *sema, Type *type, const AstDeclaration *members);

/* variable.c */
void analyze_variables(Sema *sema, const AstDeclaration *syntax, Statements *statements);
/* Adds it to the function being analysed, or to the program's globals. Declares no symbol. */
Variable *new_variable(Sema *sema, Name *name, Range range, const Type *type, Qualifiers qualifiers, bool is_global);

/* block.c */
void analyze_block(Sema *sema, const AstDeclaration *syntax);
/* 'layout(buffer_reference) buffer Name;' */
void declare_reference_ahead(Sema *sema, const Qualifiers *qualifiers, AstWord name);

/* function.c */
void analyze_function(Sema *sema, const AstDeclaration *syntax);
void finish_functions(Sema *sema);

/* interface.c */
/* GLSL 4.60, 4.1.9: an array that never got a size is as long as its largest constant index needs. */
void size_implicitly(const Type *type);
void check_interface_variable(Sema *sema, Variable *variable);
void finish_interface(Sema *sema);

#endif
