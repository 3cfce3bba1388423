/* Redeclaring built-in variables and blocks (GLSL 4.60, 7.1). */
#include "sema/stages/stage.h"

static bool refuse_redeclaration(Sema *sema, AstWord word)
{
    if (word.name->word->variable)
        report_error(sema->context, word.range, "redeclaring '%s' is not implemented", word.name->text);
    return word.name->word->variable;
}

bool redeclare_builtin_variable(Sema *sema, const AstDeclarator *syntax, const Type *type, const Qualifiers *qualifiers)
{
    (void)type, (void)qualifiers;
    return refuse_redeclaration(sema, syntax->word);
}

bool redeclare_builtin_block(Sema *sema, const AstDeclaration *syntax, const Qualifiers *qualifiers)
{
    (void)qualifiers;
    return refuse_redeclaration(sema, syntax->word);
}
