#include "sema/link/library.h"

void make_library(Unit *unit)
{
    Program *program = &unit->program;
    if (program->main)
        report_error(unit->context, program->main->range, "a library cannot export 'main': rename it, or %s",
                     advise(unit->context, ADVICE_no_export));
    FOR_EACH(entry, &program->globals) {
        const Expression *value = (*entry)->initializer;
        if (value && !value->constness && value->kind != EXPRESSION_ZERO && value->kind != EXPRESSION_ERROR &&
            !(*entry)->builtin)
            report_error(unit->context, value->range,
                         "the initializer of '%s' must be constant, since a library has no 'main' to run it",
                         (*entry)->name->text);
    }
}
