SUITES += test-server

# Of the prefixes of each shader, one in STRIDE is tried.
STRIDE ?= 97

.PHONY: test-server test-editor
test-server: $(SERVER)
	@STRIDE=$(STRIDE) tests/run server $(BUILD) tests/server/client.sh tests/server/features.sh tests/server/authoring.sh \
	    tests/server/guessing.sh tests/server/renaming.sh tests/server/protocol.sh tests/server/silencing.sh \
	    tests/server/robustness.sh

test-editor: $(SERVER)
	@found=$$(tools/dependencies nvim) && NVIM="$$found/bin/nvim" tests/run editor $(BUILD) tests/server/editor.sh
