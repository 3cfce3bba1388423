/* The rules about who calls whom (GLSL 4.60, 6.1): there is a 'main', what it calls is defined, and nothing recurses.
 */
#include "sema/declarations/declaration.h"
#include "sema/intrinsics/intrinsic.h"

enum { UNVISITED, ON_PATH, FINISHED };

void report_if_reached(Sema *sema, Range range, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_format_list(sema->arena, format, arguments);
    va_end(arguments);
    if (sema->function && !sema->context->options.pedantic)
        PUSH(sema->arena, &sema->function->latent_errors, (LatentError){range, message});
    else
        report_error(sema->context, range, "%s", message);
}

static void note_reached(Sema *sema, Callee callee)
{
    Function *function = callee.function;
    function->is_reached = true;
    if (!function->body && !is_spirv_instruction(function) && !sema->has_syntax_errors)
        report_error(sema->context, callee.range, "'%s' is declared, but never defined", function->name->text);
    FOR_EACH(error, &function->latent_errors)
        report_error(sema->context, error->range, "%s", error->message);
}

/* Depth first, with a stack of its own, because a chain of calls may be longer than the C stack is deep. */
static void check_calls_from(Sema *sema, Callee root, bool is_reached)
{
    typedef struct {
        Function *function;
        uint32_t next;
    } Visit;
    VECTOR(Visit) path = {0};
    for (Callee callee = root;; callee = LAST(&path).function->callees.items[LAST(&path).next++]) {
        Function *function = callee.function;
        if (function->visit == ON_PATH)
            report_error(sema->context, callee.range, "this call makes '%s' recursive, which GLSL forbids",
                         function->name->text);
        if (function->visit == UNVISITED) {
            if (is_reached)
                note_reached(sema, callee);
            function->visit = ON_PATH;
            PUSH(sema->arena, &path, (Visit){function, 0});
        }
        for (; path.count && LAST(&path).next == LAST(&path).function->callees.count; path.count--)
            LAST(&path).function->visit = FINISHED;
        if (!path.count)
            return;
    }
}

void finish_functions(Sema *sema)
{
    Function *main = sema->program->main;
    if (main)
        check_calls_from(sema, (Callee){main, main->range}, true);
    else if (!sema->context->error_count)
        report_error(sema->context, sema->program->end, "the shader has no 'main' function");
    FOR_EACH(callee, &sema->global_callees)
        check_calls_from(sema, *callee, true);
    FOR_EACH(function, &sema->program->functions)
        check_calls_from(sema, (Callee){*function, (*function)->range},
                         sema->context->options.keep_uncalled && (*function)->body);
}
