/* The edit that silences one warning, by putting its lines between two pragmas. */
#ifndef CLIENTS_SERVER_SILENCE_H
#define CLIENTS_SERVER_SILENCE_H

#include "clients/server/server.h"

/* Returns the text to put in place of `*lines`, or NULL if the diagnostic has no name or no pragma can stand there. */
const char *silenced_lines(const Analysis *analysis, const Diagnostic *diagnostic, const char *line_ending,
                           Range *lines);

#endif
