#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "clients/dropin/dropin.h"

bool append_text(char **text, size_t *length, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t extra = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *longer = realloc(*text, *length + extra + 1);
    if (longer) {
        va_start(arguments, format);
        vsnprintf(longer + *length, extra + 1, format, arguments);
        va_end(arguments);
    } else {
        free(*text);
    }
    *text = longer;
    *length = longer ? *length + extra : 0;
    return longer;
}
