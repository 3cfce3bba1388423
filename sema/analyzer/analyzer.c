#include "sema/analyzer/analyzer.h"

#include "base/limit.h"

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

void report_if_reached(Sema *sema, Range range, const char *format, ...)
{
    if (sema->context->options.without_spirv)
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_format_list(sema->arena, format, arguments);
    va_end(arguments);
    if (sema->function && !sema->context->options.pedantic)
        PUSH(sema->arena, &sema->function->latent_errors, (LatentError){range, message});
    else
        report_error(sema->context, range, "%s", message);
}

void note_call(Sema *sema, Function *function, Range range)
{
    if (sema->function)
        PUSH(sema->arena, &sema->function->callees, (Callee){function, range});
    else
        PUSH(sema->arena, &sema->unit->global_callees, (Callee){function, range});
}
