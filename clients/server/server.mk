# The language server. `make` builds it where RapidJSON is at hand and CC also compiles C++. `make lsp` fetches what is missing.
SERVER = $(BUILD)/glslcc-lsp$(EXE)
JSON_SYNTAX = $(BUILD)/clients/server/json/syntax.o
SERVER_OBJECTS := $(call objects,$(wildcard clients/server/*.c clients/server/*/*.c) $(GENERATED)/sentences.c) $(JSON_SYNTAX)

# Zig has the headers of the C++ library only under its other name.
CC_FOR_CXX = $(if $(findstring zig,$(notdir $(firstword $(CC)))),$(patsubst cc,c++,$(CC)),$(CC)) -x c++
$(BUILD)/server.mk: $(BUILD)/dependencies.mk $(FLAGS_STAMP)
	echo "HAS_CXX = $$($(CC_FOR_CXX) $(CPPFLAGS) -include new -E - </dev/null >/dev/null 2>&1 && echo yes)" >$@
ifdef HEADERS
include $(BUILD)/server.mk
endif

.PHONY: lsp
## lsp: the language server, fetching RapidJSON and a C++ compiler for it if need be
lsp: $(SERVER)
all: $(if $(and $(FOUND_RAPIDJSON),$(HAS_CXX)),$(SERVER))

# A folder with only those headers, because their neighbours are the build machine's, and of no use to a cross build.
RAPIDJSON = $(BUILD)/rapidjson
$(RAPIDJSON): $(BUILD)/dependencies.mk
	$(if $(HAS_CXX),,tools/dependencies c++)
	found=$(if $(FOUND_RAPIDJSON),'$(FOUND_RAPIDJSON)',$$(tools/dependencies rapidjson)) && rm -rf $@ && mkdir $@ && ln -s "$$found/include/rapidjson" $@

$(JSON_SYNTAX): clients/server/json/syntax.cpp $(RAPIDJSON) $(FLAGS_STAMP)
	$(call step,CXX)
	$(CC_FOR_CXX) -std=c++11 -fno-exceptions -fno-rtti $(WARNINGS) -iquote . -isystem $(RAPIDJSON) $(PLATFORM_CFLAGS) -MMD -MP \
	    $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

SERVER_INPUTS = $(SERVER_OBJECTS) $(call objects,$(filter-out %/main.c,$(COMMAND_SOURCES))) $(LIBRARY_OBJECTS) $(SYSTEM_OBJECT)
$(SERVER): $(SERVER_INPUTS)
	$(call step,LINK)
	$(LINK) $(PROGRAM_FLAGS) -o $@ $^ -lm
