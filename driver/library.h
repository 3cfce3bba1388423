/* The translations between the public header and the compiler's own structures. */
#ifndef DRIVER_LIBRARY_H
#define DRIVER_LIBRARY_H

#include "driver/glslcc.h"
#include "sema/analyzer/unit.h"
#include "spvgen/ir/module.h"

/* library.c: analyses and links one source, and makes no module. The context has an index; it is NULL if memory ran
 * out, and otherwise lasts as long as the result. */
glslcc_result index_source(const glslcc_source *source, const glslcc_options *options, Context **context);

/* settings.c: fills in the context's options but for the includer. An invalid one is a fatal error. */
void import_options(Context *context, const glslcc_options *options);
Stage import_stage(Context *context, const char *name);

/* report.c: gives the result the context's diagnostics, as structures and as a log. */
void export_diagnostics(Context *context, glslcc_result *result, const char *path, const glslcc_options *options);

/* advice.c: the message, with any flag that it advises put in the terms that the options ask for. */
const char *reword_advice(Arena *arena, const char *message, const glslcc_options *options);

/* reflection.c: the module must be swept, and still have its names. */
const glslcc_reflection *reflect_module(const Module *module);

/* query.c: the text and lists of 'glslang -q', for a pipeline that has been linked. */
void query_pipeline(const Pipeline *pipeline, unsigned flags, glslcc_result *result);

/* opengl_type.c: OpenGL's number for a type that is no array or struct; 0 if it has none. */
uint32_t opengl_type(const Type *type);

#endif
