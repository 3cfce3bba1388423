# `make` builds build/glslcc and the library; `make test` runs every test. docs/developing.md lists the other targets.

BUILD ?= build
CFLAGS ?= -O2
WARNINGS = -Wall -Wextra -Wno-missing-field-initializers
# The command links statically, because loading shared libraries would be a large part of a compile.
STATIC ?= -static

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SUFFIXES:

# tools/dependencies finds or fetches what the build needs, and writes where it is.
ifeq ($(filter clean,$(MAKECMDGOALS)),)
include $(BUILD)/dependencies.mk
endif
$(BUILD)/dependencies.mk: tools/dependencies
	@mkdir -p $(@D)
	tools/dependencies build >$@
export PATH := $(SPIRV_TOOLS):$(PATH)

GENERATED = $(BUILD)/generated
INCLUDES = -I. -I$(BUILD) -isystem $(SPIRV_HEADERS)
COMPILE = $(CC) -std=c11 $(WARNINGS) $(INCLUDES) -fPIC -fvisibility=hidden -MMD -MP $(CPPFLAGS) $(CFLAGS)
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))

DEFINITIONS := $(sort $(wildcard sema/definitions/*/*.def))
GENERATOR_SOURCES := $(wildcard tools/generate/*.c) base/arena.c base/vector.c
LIBRARY_SOURCES := $(sort $(shell find base lexer parser sema spvgen -name '*.c') $(wildcard driver/*.c))
GENERATED_SOURCES = $(addprefix $(GENERATED)/,scanner.c grammar.c definition_tables.c spirv_tables.c)
LIBRARY_OBJECTS = $(call objects,$(LIBRARY_SOURCES)) $(GENERATED_SOURCES:.c=.o)
COMMAND_OBJECTS := $(call objects,$(wildcard driver/command/*.c))

.PHONY: all example clean
all: $(BUILD)/glslcc

$(BUILD)/glslcc: $(COMMAND_OBJECTS) $(LIBRARY_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $(STATIC) -o $@ $^ -lm

$(BUILD)/generate: $(call objects,$(GENERATOR_SOURCES))
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^

# The generator rewrites only the tables that change. Make reads the empty makefile that stands for them all before it
# builds anything else, and so sees which those are.
ifeq ($(filter clean,$(MAKECMDGOALS)),)
ifdef SPIRV_HEADERS
include $(GENERATED)/tables.mk
endif
endif
$(GENERATED)/tables.mk: $(BUILD)/generate $(DEFINITIONS) $(sort $(dir $(DEFINITIONS)))
	@mkdir -p $(@D)
	@$(BUILD)/generate $(SPIRV_HEADERS)/spirv/unified1 $(@D) $(DEFINITIONS)
	@touch $@

$(GENERATED)/scanner.c: lexer/scanner.l
	flex -Cfe -o $@ $<

$(GENERATED)/grammar.c: parser/grammar.y
	bison -Wall -Werror -o $@ $<

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

$(GENERATED)/%.o: $(GENERATED)/%.c
	$(COMPILE) -Wno-unused-function -Wno-unused-but-set-variable -c -o $@ $<

example: $(BUILD)/glslcc
	$< --target-env=vulkan1.1 --validate docs/example.comp -o $(BUILD)/example.spv

clean:
	rm -rf $(BUILD)

# Each area of testing and tooling keeps its own targets beside its files, and adds to `test`.
include $(sort $(wildcard driver/*.mk tests/*.mk tests/*/*.mk tools/*.mk tools/*/*.mk))
-include $(shell find $(BUILD) -maxdepth 4 -name '*.d' 2>/dev/null | grep -E '^$(BUILD)/(base|lexer|parser|sema|spvgen|driver|generated|tests|tools)/')
