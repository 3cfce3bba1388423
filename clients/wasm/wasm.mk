# `make wasm` builds the npm package with Emscripten. docs/javascript.md describes it.
EMCC ?= emcc
WASM = $(BUILD)/wasm
WASM_FILES = $(addprefix $(WASM)/package/,package.json index.js index.d.ts core.js README.md LICENSE)

.PHONY: wasm
## wasm: the npm package
wasm: $(WASM)/glslcc-$(VERSION).tgz

$(WASM)/glslcc-$(VERSION).tgz: $(WASM_FILES)
	$(call step,PACK)
	tar -cf - -C $(WASM) package | gzip -9n >$@

# driver/omitted/omitted.c takes the place of these.
WASM_OMITTED = driver/query.c spvgen/ir/dump.c spvgen/ir/verify.c
$(WASM)/joined.c: $(BUILD)/amalgamate clients/wasm/exports.c driver/omitted/omitted.c $(JSON_SOURCES) \
    $(filter-out $(WASM_OMITTED),$(LIBRARY_SOURCES)) $(HEADER_FILES)
	$(call amalgamate,-S$(HEADERS))

# Debian's Emscripten has its packages where only Debian's Node.js looks.
$(WASM)/package/core.js: export NODE_PATH := $(NODE_PATH):/usr/share/nodejs
# index.js loads the module itself, so Emscripten's part knows neither files nor the network, and runs anywhere.
$(WASM)/package/core.js: $(WASM)/joined.c clients/wasm/join_segments.mjs
	$(call step,EMCC)
	$(EMCC) -std=c11 -Oz -msign-ext -mnontrapping-fptoint -mbulk-memory -o $@ $< --no-entry -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web \
	    -sFILESYSTEM=0 -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=4MB -sTOTAL_STACK=1MB -sDYNAMIC_EXECUTION=0 \
	    -sINCOMING_MODULE_JS_API=instantiateWasm -sEXPORTED_RUNTIME_METHODS=HEAPU8 -sBINARYEN_EXTRA_PASSES=--converge
	node clients/wasm/join_segments.mjs $(@D)/core.wasm

$(WASM)/package/package.json: clients/wasm/package.json.in driver/glslcc.h
	@mkdir -p $(@D)
	sed 's/@VERSION@/$(VERSION)/' $< >$@

$(WASM)/package/README.md: docs/javascript.md
$(WASM)/package/LICENSE: LICENSE
$(WASM)/package/index.js: clients/wasm/index.js
$(WASM)/package/index.d.ts: clients/wasm/index.d.ts
$(filter-out %/package.json %/core.js,$(WASM_FILES)):
	@mkdir -p $(@D)
	cp $< $@
