# On Linux the command is linked with musl, if the machine has it. glibc begins each process by probing the processor and
# relocating its string functions, which takes as long as compiling a shader. The libraries and the language server live in
# longer processes, and keep the system's C library. So the command has objects of its own, in $(BUILD)/musl.
ifeq ($(PLATFORM) $(origin CC) $(STATIC),linux default -static)
MUSL_CC ?= $(FOUND_MUSL)
endif

ifneq ($(MUSL_CC),)
MUSL = $(BUILD)/musl
MUSL_OBJECTS := $(patsubst $(BUILD)/%,$(MUSL)/%,$(LIBRARY_OBJECTS) $(COMMAND_OBJECTS))
PROGRAM_OBJECTS = $(MUSL_OBJECTS)
$(MUSL_OBJECTS) $(GLSLCC): private override CC = $(MUSL_CC)
$(MUSL_OBJECTS): private PLATFORM_CFLAGS = -fno-pie
# SPIRV-Headers may be in /usr/include, whose other headers are glibc's and must not come before musl's.
$(MUSL_OBJECTS): private INCLUDES = -I. -I$(BUILD) -idirafter $(HEADERS)

$(MUSL)/%.o: $$(call source_of,$$*) $(FLAGS_STAMP)
	$(call step,CC)
	$(if $(USE_PROFILE),[ ! -e $(BUILD)/$*.gcda ] || cp $(BUILD)/$*.gcda $(@D))
	$(COMPILE) $(USE_PROFILE) $(if $(filter generated/%,$*),$(GENERATED_FLAGS)) -c -o $@ $<
endif
