# `make lint` checks the format of all C and C++, and runs clang-tidy on it; `make format` rewrites it.
ALL_C := $(shell find base lexer parser sema spvgen driver clients tests tools docs StandAlone OGLCompilersDLL -name '*.[ch]' -o -name '*.[ch]pp')
TIDIED := $(addprefix $(BUILD)/tidied/,$(basename $(filter %.c %.cpp,$(ALL_C))))
# The steps that the static analyser may take in one function, which is most of the time of linting. This is clang's default.
ANALYZER_NODES ?= 225000
ANALYZER_FLAGS = -Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_NODES)

.PHONY: lint lint-javascript format
## lint, format: checks the sources, or rewrites their layout
lint: $(TIDIED) lint-javascript
	clang-format --dry-run --Werror $(ALL_C)
	found=$$(tools/dependencies actionlint) && "$$found/bin/actionlint" .github/workflows/*.yml
	tools/check_includes
	tools/check_extensions
	luacheck --quiet --no-color --globals vim -- clients/neovim tests/server

# clangd looks for this in build/.
all example: $(BUILD)/compile_commands.json
$(BUILD)/compile_commands.json: tools/compile_commands $(BUILD)/dependencies.mk $(sort $(dir $(ALL_C)))
	$(call step,LIST)
	tools/compile_commands '$(WARNINGS) $(INCLUDES) $(GLSLANG_INCLUDES) -isystem $(RAPIDJSON)' $(filter %.c %.cpp,$(ALL_C)) >$@

# The tools for JavaScript, from npm. None needs its install script, and some of those would fetch binaries.
$(BUILD)/node_modules: $(wildcard tools/javascript/*)
	cp $^ $(BUILD)
	cd $(BUILD) && npm install --no-audit --no-fund --no-package-lock --ignore-scripts --silent
	touch $@

lint-javascript: $(BUILD)/node_modules
	$</.bin/eslint --config $(BUILD)/eslint.config.js clients/wasm clients/vscode tests/platforms/javascript tests/vscode \
	    tools/javascript
	$</.bin/tsc --strict --noEmit --allowJs --checkJs --target es2022 --module esnext --moduleResolution bundler \
	    --typeRoots $</@types --types node,vscode --baseUrl $< clients/wasm/index.js clients/wasm/*.mjs clients/vscode/*.js

format:
	clang-format -i $(ALL_C)

$(BUILD)/tidied/%: %.c .clang-tidy $(filter %.h,$(ALL_C)) | $(VULKAN) $(PEERS)
	@mkdir -p $(@D)
	clang-tidy --quiet $< -- -std=c11 $(ANALYZER_FLAGS) $(INCLUDES) $(GLSLANG_INCLUDES) $(VULKAN_FLAGS) $(PEER_FLAGS) 2>/dev/null
	@touch $@

$(BUILD)/tidied/driver/system/windows $(BUILD)/tidied/tests/platforms/relay $(BUILD)/tidied/tests/platforms/holder: INCLUDES += --target=x86_64-w64-mingw32
$(BUILD)/tidied/clients/wasm/exports: INCLUDES += --target=wasm32-unknown-emscripten --sysroot=$(shell em-config CACHE)/sysroot

$(BUILD)/tidied/clients/server/json/syntax: $(RAPIDJSON)
$(BUILD)/tidied/clients/server/json/syntax: GLSLANG_INCLUDES = -isystem $(RAPIDJSON)

# The C++ headers are checked through the tests that include them. Their structures have glslang's public members.
$(BUILD)/tidied/%: %.cpp .clang-tidy $(filter %.h %.hpp,$(ALL_C)) | $(PEERS)
	@mkdir -p $(@D)
	clang-tidy --quiet --header-filter='clients/(glslang|shaderc)/' --checks=-misc-non-private-member-variables-in-classes $< -- \
	    -std=c++11 $(ANALYZER_FLAGS) -iquote . $(GLSLANG_INCLUDES) -Iclients/shaderc/include $(PEER_FLAGS) 2>/dev/null
	@touch $@
