# `make help` lists the targets, from the lines that begin with '##'. docs/building.md describes the variables.

BUILD ?= build
# See tools/profile.mk.
ifndef PROFILE
PROFILE := $(if $(filter-out default undefined,$(origin CC) $(origin CFLAGS)),no,yes)
endif
CFLAGS ?= -O2 -g
HOSTCC ?= cc
HOSTCFLAGS ?= -O1
WARNINGS = -Wall -Wextra -Wno-missing-field-initializers

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SUFFIXES:
.SECONDEXPANSION:

# Each step prints one short line, or with V=1 its commands. $(call step,VERB) also makes the folder of its target.
SHORT_FLAGS := $(filter-out --%,$(firstword -$(MAKEFLAGS)))
IS_QUIET := $(findstring s,$(SHORT_FLAGS))$(filter 1,$(V))
step = @mkdir -p $(@D) $(if $(IS_QUIET),,&& echo '  $(1) $@')
ifneq ($(V),1)
.SILENT:
endif

include tools/platform.mk

# Building and installing only look for what they need. Any other goal, such as `setup` or `test`, fetches what is missing.
GOALS := $(or $(MAKECMDGOALS),all)
NEEDS_DEPENDENCIES := $(filter-out clean help format uninstall,$(GOALS))
MAY_FETCH := $(if $(findstring n,$(SHORT_FLAGS)),,$(filter-out all install dist amalgamation docs wasm $(BUILD)/%,$(NEEDS_DEPENDENCIES)))
ifdef NEEDS_DEPENDENCIES
include $(BUILD)/dependencies.mk
endif
$(BUILD)/dependencies.mk: tools/dependencies
	@mkdir -p $(@D)
	SPIRV_HEADERS='$(SPIRV_HEADERS)' tools/dependencies $(if $(MAY_FETCH),build,find) >$@

GENERATED = $(BUILD)/generated
INCLUDES = -I. -I$(BUILD) -isystem $(HEADERS)
# No fused arithmetic, so that constants fold to the same bits on every processor.
COMPILE = $(CC) -std=c11 -ffp-contract=off $(WARNINGS) $(INCLUDES) $(PLATFORM_CFLAGS) -MMD -MP $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CFLAGS) $(LDFLAGS)
objects = $(patsubst %.c,$(BUILD)/%.o,$(patsubst $(BUILD)/%,%,$(1)))
source_of = $(if $(filter generated/% joined/%,$(1)),$(BUILD)/)$(1).c

# Every object depends on this, so that another compiler or other flags rebuild it.
FLAGS_STAMP := $(BUILD)/flags-$(firstword $(shell printf %s '$(subst ',,$(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(STATIC) $(PROFILE) $(MUSL_CC) $(FOUND_MUSL))' | cksum))
$(FLAGS_STAMP):
	@mkdir -p $(@D) && rm -f $(BUILD)/flags-* && touch $@

DEFINITIONS := $(sort $(wildcard sema/definitions/*/*.def))
GENERATED_SOURCES = $(addprefix $(GENERATED)/,definition_tables.c spirv_tables.c grammar.c scanner.c)
LIBRARY_SOURCES := $(sort $(shell find base lexer parser sema spvgen -name '*.c') $(wildcard driver/*.c)) $(GENERATED_SOURCES)
LIBRARY_OBJECTS := $(call objects,$(LIBRARY_SOURCES))
# What the command and the libraries link. tools/profile.mk puts one optimised object in their place.
OBJECTS_glslcc = $(LIBRARY_OBJECTS)
JSON_SOURCES := $(wildcard driver/json/*.c)
COMMAND_SOURCES := $(wildcard driver/command/*.c) $(JSON_SOURCES)
SYSTEM_OBJECT = $(BUILD)/driver/system/$(SYSTEM).o
COMMAND_OBJECTS := $(call objects,$(COMMAND_SOURCES)) $(SYSTEM_OBJECT)
HEADER_FILES := $(shell find base lexer parser sema spvgen driver clients -name '*.h') $(wildcard $(GENERATED)/*.h)
GLSLCC = $(BUILD)/glslcc$(EXE)
# tools/musl.mk may put others in their place.
PROGRAM_OBJECTS = $(OBJECTS_glslcc) $(COMMAND_OBJECTS)

.PHONY: all setup example help clean
## all: the command, the language server and the libraries, in build/. This is the default
all: $(GLSLCC)

## setup: fetches what the build needs and the machine lacks
setup:
	SPIRV_HEADERS='$(SPIRV_HEADERS)' tools/dependencies build >$(BUILD)/dependencies.mk

$(GLSLCC): $$(PROGRAM_OBJECTS)
	$(call step,LINK)
	$(LINK) $(STATIC) $(PROGRAM_FLAGS) -o $@ $(filter %.o,$^) -lm
	$(if $(FOUND_TOOLS),$(call link_tools,$(FOUND_TOOLS)))

# For -S and --validate, the command looks beside itself, and then on PATH.
link_tools = ln -sf "$(1)/bin/spirv-as" "$(1)/bin/spirv-dis" "$(1)/bin/spirv-val" $(BUILD)

# The programs that run during the build.
HOST_SOURCES = tools/generate/common.c base/arena.c base/map.c base/vector.c
$(BUILD)/generate $(BUILD)/amalgamate $(BUILD)/manual: $$(sort $$(wildcard tools/$$(@F)/*.[ch]) $(HOST_SOURCES)) $(wildcard base/*.h base/include/*.h)
	$(call step,HOSTCC)
	$(HOSTCC) -std=c11 $(WARNINGS) -I. $(HOSTCFLAGS) -o $@ $(filter %.c,$^)

# The generator rewrites only the tables that change. Make reads the empty makefile that stands for them all before it
# builds anything else, and so sees which those are.
ifdef HEADERS
include $(GENERATED)/tables.mk
endif
$(GENERATED)/tables.mk: $(BUILD)/generate $(BUILD)/dependencies.mk $(DEFINITIONS) $(sort $(dir $(DEFINITIONS)))
	$(call step,GENERATE)
	$(BUILD)/generate '$(HEADERS)/spirv/unified1' $(@D) $(DEFINITIONS)
	touch $@

$(GENERATED)/scanner.c: lexer/scanner.l
	$(call step,FLEX)
	flex -Cfe -o $@ $<

$(GENERATED)/grammar.c: parser/grammar.y
	$(call step,BISON)
	bison -Wall -Werror -o $@ $<

$(BUILD)/%.o: %.c $(FLAGS_STAMP)
	$(call step,CC)
	$(COMPILE) $(USE_PROFILE) -c -o $@ $<

GENERATED_FLAGS = -Wno-unused-function -Wno-unused-but-set-variable
$(BUILD)/%.o: $(BUILD)/%.c $(FLAGS_STAMP)
	$(call step,CC)
	$(COMPILE) $(USE_PROFILE) $(GENERATED_FLAGS) -c -o $@ $<

## example: sets up, builds the command, and compiles docs/example.comp with it
example: $(GLSLCC)
	$< --target-env=vulkan1.1 docs/example.comp -o $(BUILD)/example.spv
	@echo 'Compiled docs/example.comp to $(BUILD)/example.spv'

help:
	@tools/help $(MAKEFILE_LIST)

## clean: removes build/
clean:
	rm -rf $(BUILD)

# Each area of testing and tooling keeps its own targets beside its files, and adds to `test`.
include driver/driver.mk $(sort $(wildcard clients/*/*.mk)) tests/dependencies.mk tests/tests.mk $(sort $(wildcard tests/*/*.mk)) \
    tools/musl.mk tools/profile.mk tools/docs.mk tools/lint.mk tools/bench/bench.mk
$(SUITES): | $(TOOLS)
-include $(wildcard $(foreach depth,* */* */*/* */*/*/*,$(foreach folder,base lexer parser sema spvgen driver clients generated joined musl tests tools,\
    $(BUILD)/$(folder)/$(depth).d)))
