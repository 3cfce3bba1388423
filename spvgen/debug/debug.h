/* Debug information. Lowering only takes notes: each instruction has a site, which is a location and a scope. They
 * become instructions once the optimizer has run and the live code is known, so asking for them changes no code. */
#ifndef SPVGEN_DEBUG_DEBUG_H
#define SPVGEN_DEBUG_DEBUG_H

#include "spvgen/ir/builder.h"

/* A function's body, or a block of it that declares something. Scope 0 is the whole shader. */
typedef struct {
    Location location;
    uint32_t parent;          /* of a block, or of an inlined function: the scope of the call */
    const Function *function; /* NULL for a block */
    Location call;            /* of an inlined function */
} DebugScope;

/* Sites are numbered in the order of lowering. Site 0 is nowhere. */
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

/* From this site on, the part is in that memory, or has that value. */
typedef struct DebugLocal {
    uint32_t part, site;
    Id content;
    Id block; /* where a promoted variable was written; else 0 */
} DebugLocal;

typedef struct DebugNotes {
    VECTOR(DebugScope) scopes;
    VECTOR(DebugSite) sites;
    VECTOR(DebugPart) parts; /* the first stands for none */
    const Program *program;
    const Id *globals; /* by the variable's index */
    Map lengths;       /* by an array type's id: the instruction that gives its specialized length */
} DebugNotes;

/* notes.c. All of these do nothing unless the module has notes. */
void begin_debug_notes(Module *module, const Program *program, const Id *globals);
void note_site(Builder *builder, Location location);
/* For a variable in memory, or for a constant. */
void note_local(Builder *builder, const Variable *variable, Id content);
/* For a promoted variable. Returns the label for its slot, under which note_value gets each write; or 0. */
uint32_t note_part(Builder *builder, const Variable *variable, const uint32_t *path, uint32_t depth);
void note_value(Builder *builder, uint32_t part, Id value);
void note_length(Module *module, const Type *array, Id length);
/* `function` is NULL for a block. Returns what end_debug_scope needs. */
uint32_t begin_debug_scope(Builder *builder, Location location, const Function *function);
void end_debug_scope(Builder *builder, uint32_t outer_site);

/* A pass that rebuilds a function notes its sites and locals again, so that its own notes fall in order among them. */
typedef struct {
    DebugLocals locals;
    uint32_t next, site;
} NoteReplay;

/* Moves on to an old site. It stops at each declaration on the way and returns that, and at last returns NULL. */
const DebugLocal *replay_notes(Builder *builder, NoteReplay *replay, uint32_t site);

/* What follows in the current scope comes from here. */
static inline void locate(Builder *builder, Range range)
{
    if (builder->module->debug)
        note_site(builder, range.begin);
}

/* lines.c: call between mark_module and sweep_module. */
void add_debug_info(Module *module);

#endif
