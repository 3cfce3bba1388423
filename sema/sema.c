#include "sema/sema.h"

#include "sema/analyzer/scope.h"
#include "sema/declarations/declaration.h"

Unit *analyze_unit(Context *context, const AstShader *shader)
{
    Unit *unit = NEW(context->arena, Unit);
    *unit = (Unit){context,
                   context->arena,
                   {.types = {.context = context}, .pragmas = shader->pragmas, .end = shader->end},
                   shader->has_syntax_errors};
    Sema sema = {context, context->arena, unit, &unit->program, &unit->program.types};
    open_scope(&sema);
    for (const AstDeclaration *declaration = shader->declarations; declaration; declaration = declaration->next) {
        if (declaration->kind == AST_QUALIFIERS && !declaration->qualifiers && !shader->has_syntax_errors)
            require_available(context, FEATURE_empty_declarations, declaration->range,
                              "a semicolon with no declaration before it");
        sema.declaration = declaration;
        analyze_declaration(&sema, declaration, NULL);
    }
    return unit;
}
