# The language server. `make` builds it where Jansson is at hand for CC, and `make lsp` fetches that if it is not.
SERVER = $(BUILD)/glslcc-lsp$(EXE)
SERVER_OBJECTS := $(call objects,$(wildcard clients/server/*.c clients/server/*/*.c) $(GENERATED)/sentences.c)
JANSSON = $(BUILD)/jansson

# A prefix that tools/dependencies found is the build machine's, and of no use to a cross build.
JANSSON_PROBE = echo 'int main(void) { return !json_object_getn(0, "", 0); }' | \
    $(CC) $(CPPFLAGS) $(LDFLAGS) -include jansson.h -x c - $(1) -ljansson -o $(BUILD)/jansson-probe$(EXE) 2>/dev/null && echo yes
jansson_flags = $(if $(filter-out /usr,$(1)),-idirafter $(1)/include -L$(1)/lib \
    $(if $(wildcard $(1)/lib/libjansson.so $(1)/lib/libjansson.dylib),-Wl$(COMMA)-rpath$(COMMA)$(1)/lib))
COMMA = ,

$(BUILD)/jansson.mk: $(BUILD)/dependencies.mk $(FLAGS_STAMP)
	echo "HAS_JANSSON = $$($(call JANSSON_PROBE,$(call jansson_flags,$(FOUND_JANSSON))))" >$@
ifdef HEADERS
include $(BUILD)/jansson.mk
endif

.PHONY: lsp
## lsp: the language server, fetching Jansson for it if need be
lsp: $(SERVER)
all: $(if $(HAS_JANSSON),$(SERVER))

$(JANSSON):
	found=$(if $(HAS_JANSSON),'$(or $(FOUND_JANSSON),/usr)',$$(tools/dependencies jansson)) && ln -sfn "$$found" $@

JANSSON_FLAGS = -idirafter $(JANSSON)/include
JANSSON_LIBRARIES = $(call jansson_flags,$(shell readlink $(JANSSON))) -ljansson
$(SERVER_OBJECTS): INCLUDES += $(JANSSON_FLAGS)
$(SERVER_OBJECTS): | $(JANSSON)

SERVER_INPUTS = $(SERVER_OBJECTS) $(call objects,$(filter-out %/main.c,$(COMMAND_SOURCES))) $(LIBRARY_OBJECTS) $(SYSTEM_OBJECT)
$(SERVER): $(SERVER_INPUTS)
	$(call step,LINK)
	$(LINK) $(PROGRAM_FLAGS) -o $@ $^ $(JANSSON_LIBRARIES) -lm
