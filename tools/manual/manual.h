/* Writes the manual page and the shells' completions, from the flags of glslc's dialect.
 *
 *     manual man <TEMPLATE
 *     manual bash|zsh|fish */
#ifndef TOOLS_MANUAL_MANUAL_H
#define TOOLS_MANUAL_MANUAL_H

#include <stdio.h>

#include "driver/command/flag.h"
#include "driver/command/flag_table.h"
#include "tools/generate/common.h"

typedef struct {
    Section section;
    const char *spellings, *value_name, *help;
} ListedFlag;

/* Those that have a spelling and a help. */
typedef VECTOR(ListedFlag) ListedFlags;

void write_page(const ListedFlags *flags);
void write_bash(const ListedFlags *flags);
void write_zsh(const ListedFlags *flags);
void write_fish(const ListedFlags *flags);

#endif
