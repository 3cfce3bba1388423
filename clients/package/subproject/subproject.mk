# The sources that CMake and Meson compile: each library and the command as one file. So those two hold no list of glslcc's
# files, and only the public names reach a project's linker.
SUBPROJECT = $(BUILD)/subproject
SUBPROJECT_FILES = $(addprefix $(SUBPROJECT)/,glslcc.c glslcc.h glslang.c shaderc.c command.c posix.c windows.c)

# The amalgamation hides the parts of the library that the command uses too.
SHARED_WITH_COMMAND = $(patsubst %,base/%.c,arena map name options spelling vector warning) driver/allocator.c \
    $(GENERATED)/definition_tables.c
SOURCES_command = $(COMMAND_SOURCES) $(SHARED_WITH_COMMAND)
# These stay apart from it, because a system's headers take common names such as `accept`.
SOURCES_posix = driver/system/posix.c
SOURCES_windows = driver/system/windows.c

$(SUBPROJECT)/glslcc.c $(SUBPROJECT)/glslcc.h: $(SUBPROJECT)/%: $(BUILD)/amalgamation/%
	@mkdir -p $(@D)
	cp $< $@

$(SUBPROJECT)/%.c: $(BUILD)/amalgamate $$(SOURCES_$$*) $(HEADER_FILES)
	$(call amalgamate,$(if $(filter $(DROPINS),$*),,-E) '-S$(HEADERS)' $(GLSLANG_INCLUDES) \
	    -Iclients/glslang/include/glslang/Include)

# For clients/package/subproject/generate: the files whose change calls for another run.
$(SUBPROJECT)/inputs: $(SUBPROJECT_FILES) $(BUILD)/dependencies.mk
	printf '%s\n' $(sort $(filter-out $(BUILD)/%,$(MAKEFILE_LIST) $(DEFINITIONS) $(wildcard lexer/*.l parser/*.y tools/generate/*) \
	    $(HEADER_FILES) $(foreach name,glslcc glslang shaderc command posix windows,$(SOURCES_$(name))))) >$@
