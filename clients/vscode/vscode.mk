# `make vsix` packs the extension for VS Code, with the language server in it. docs/editors.md describes it.

# VS Code's name for the system that the server runs on, and the server. The defaults are for what CC builds.
VSIX_SYSTEM = $(subst windows,win32,$(subst macos,darwin,$(PLATFORM)))
VSIX_PLATFORM ?= $(VSIX_SYSTEM)-$(if $(filter aarch64-% arm64-%,$(shell $(CC) -dumpmachine)),arm64,x64)
VSIX_SERVER ?= $(VSCODE)/glslcc-lsp$(EXE)

VSCODE = $(BUILD)/vscode
VSIX = $(VSCODE)/glslcc-$(VERSION)-$(VSIX_PLATFORM).vsix
VSIX_FILES = $(addprefix $(VSCODE)/files/,package.json extension.js glsl.tmLanguage.json language-configuration.json README.md \
    LICENSE.txt ThirdPartyNotices.txt)
VSCODE_SOURCES = $(filter-out %/grammar.js,$(wildcard clients/vscode/*.js))

.PHONY: vsix
## vsix: the extension for VS Code. VSIX_PLATFORM and VSIX_SERVER pack it for another system
# It is packed each time, since VSIX_SERVER may name another file than before.
vsix: $(VSIX_FILES) $(VSIX_SERVER) $(BUILD)/node_modules
	rm -rf $(VSCODE)/files/server && mkdir $(VSCODE)/files/server
	install -m 755 $(VSIX_SERVER) $(VSCODE)/files/server/glslcc-lsp$(if $(filter win32-%,$(VSIX_PLATFORM)),.exe)
	cd $(VSCODE)/files && $(abspath $(BUILD))/node_modules/.bin/vsce package --no-dependencies --allow-missing-repository \
	    --target $(VSIX_PLATFORM) --out $(abspath $(VSIX)) >/dev/null
	@echo 'Wrote $(VSIX)'

# The server again, without its debug information.
$(VSCODE)/glslcc-lsp$(EXE): $(SERVER_INPUTS)
	$(call step,LINK)
	$(LINK) $(PROGRAM_FLAGS) $(if $(filter-out macos,$(PLATFORM)),-s) -o $@ $^ -lm

$(VSCODE)/files/extension.js: $(VSCODE_SOURCES) $(BUILD)/node_modules
	$(call step,BUNDLE)
	NODE_PATH=$(BUILD)/node_modules $(BUILD)/node_modules/.bin/esbuild clients/vscode/extension.js --bundle --minify --platform=node \
	    --target=node18 --external:vscode --log-level=warning --metafile=$(VSCODE)/bundle.json --outfile=$@

$(VSCODE)/files/ThirdPartyNotices.txt: clients/vscode/notices $(VSCODE)/files/extension.js | $(RAPIDJSON)
	$< $(VSCODE)/bundle.json $(RAPIDJSON) >$@

$(VSCODE)/files/glsl.tmLanguage.json: clients/vscode/grammar.js $(GENERATED)/keywords.txt
	$(call step,GRAMMAR)
	node --input-type=module - $(GENERATED)/keywords.txt <$< >$@

$(VSCODE)/files/package.json: clients/vscode/package.json.in driver/glslcc.h
	@mkdir -p $(@D)
	sed 's/@VERSION@/$(VERSION)/' $< >$@

$(VSCODE)/files/README.md: clients/vscode/README.md
$(VSCODE)/files/language-configuration.json: clients/vscode/language-configuration.json
$(VSCODE)/files/LICENSE.txt: LICENSE
$(addprefix $(VSCODE)/files/,README.md language-configuration.json LICENSE.txt):
	@mkdir -p $(@D)
	cp $< $@
