#include "sema/sema.h"

#include "base/limit.h"
#include "sema/declarations/declaration.h"
#include "sema/memory_qualifiers.h"

void enter_nesting(Sema *sema, Range range)
{
    if (++sema->nesting > LIMIT_NESTING)
        report_fatal(sema->context, range, "statements and expressions nest deeper than the limit of %d",
                     LIMIT_NESTING);
}

void use_declares(Sema *sema, uint16_t declares)
{
    if (declares)
        PUSH(sema->arena, &sema->program->declares, declares);
}

Program *analyze_shader(Context *context, const AstShader *shader)
{
    Program *program = NEW(context->arena, Program);
    *program = (Program){.types = {.context = context}, .pragmas = shader->pragmas, .end = shader->end};
    Sema sema = {.context = context,
                 .arena = context->arena,
                 .program = program,
                 .types = &program->types,
                 .has_syntax_errors = shader->has_syntax_errors};
    open_scope(&sema);
    for (const AstDeclaration *declaration = shader->declarations; declaration; declaration = declaration->next) {
        if (declaration->kind == AST_QUALIFIERS && !declaration->qualifiers && !shader->has_syntax_errors)
            require_available(context, FEATURE_empty_declarations, declaration->range,
                              "a semicolon with no declaration before it");
        sema.declaration = declaration;
        analyze_declaration(&sema, declaration, NULL);
    }
    finish_functions(&sema);
    finish_modes(&sema);
    finish_stage_variables(&sema);
    finish_interface(&sema);
    finish_memory_qualifiers(&sema);
    return program;
}
