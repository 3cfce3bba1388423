/* Debug information. Lowering emits none, and only takes notes: each instruction has a site, which is a source
 * location and a scope, and each function lists its locals with the sites where they are declared or written. The
 * notes become instructions once the optimizer has run and the live code is known, so asking for debug information
 * changes no code. With -O -gVS:
 *
 *     float y = x * 2.0;      lowering:   %7 = OpFMul at site 4, and the note "from site 5 on, y is %7"
 *                             lines.c:    DebugLine, %7 = OpFMul, DebugValue y %7
 */
#ifndef SPVGEN_DEBUG_DEBUG_H
#define SPVGEN_DEBUG_DEBUG_H

#include "spvgen/ir/builder.h"

/* A function's body, or a block of it that declares something. Scope 0 is the whole shader. */
typedef struct {
    Location location;
    uint32_t parent;          /* the enclosing scope; for an inlined function, the scope of the call */
    const Function *function; /* NULL for a block */
    Location call;            /* where an inlined function was called */
} DebugScope;

/* Sites are numbered in the order of lowering. Site 0 means that there is no location. */
typedef struct {
    Location location;
    uint32_t scope;
} DebugSite;

/* A declaration of a variable, or one part of a variable that is split. */
typedef struct {
    const Variable *variable;
    uint32_t scope;
    const uint32_t *path; /* the indices that lead to the part */
    uint32_t depth;
} DebugPart;

/* From `site` on, the DebugPart with the index `part` is in the memory that `content` points to, or has
 * `content` as its value. */
typedef struct DebugLocal {
    uint32_t part, site;
    Id content;
    Id block; /* where a promoted variable was written; else 0 */
} DebugLocal;

typedef struct DebugNotes {
    VECTOR(DebugScope) scopes;
    VECTOR(DebugSite) sites;
    VECTOR(DebugPart) parts; /* index 0 means no part */
    const Program *program;
    const Id *globals; /* by the variable's index */
    Map lengths;       /* by an array type's id: the instruction that gives its specialized length */
} DebugNotes;

/* notes.c. All of these do nothing unless the module has notes. */
void begin_debug_notes(Module *module, const Program *program, const Id *globals);
void note_site(Builder *builder, Location location);
/* For a variable in memory, or for a constant. */
void note_local(Builder *builder, const Variable *variable, Id content);
/* For a promoted variable, or a part of one. Returns the index of a new DebugPart, which the variable's Slot passes to
 * note_value at each write; or 0 if the variable is not to be described. */
uint32_t note_part(Builder *builder, const Variable *variable, const uint32_t *path, uint32_t depth);
void note_value(Builder *builder, uint32_t part, Id value);
void note_length(Module *module, const Type *array, Id length);
/* `function` is NULL for a block. Returns the current site, for end_debug_scope. */
uint32_t begin_debug_scope(Builder *builder, Location location, const Function *function);
void end_debug_scope(Builder *builder, uint32_t outer_site);

/* Sites must stay in the order of the code. So a pass that copies a function also copies its sites and locals as it
 * goes, and the notes that the pass adds fall in order among them. */
typedef struct {
    DebugLocals locals;
    uint32_t next, site;
} NoteReplay;

/* Copies the notes up to `site`, a site of the old function. It stops after each declaration and returns it, so call it
 * until it returns NULL. */
const DebugLocal *replay_notes(Builder *builder, NoteReplay *replay, uint32_t site);

/* Gives the instructions that follow this source location, in the current scope. */
static inline void locate(Builder *builder, Range range)
{
    if (builder->module->debug)
        note_site(builder, range.begin);
}

/* lines.c: call between mark_module and sweep_module. */
void add_debug_info(Module *module);

#endif
