# `make test` runs every target in SUITES; a folder of tests adds its own from its makefile.
SUITES += test-goldens test-cases

.PHONY: test test-goldens test-cases goldens downstream
test: all
	+@tests/suites $(SUITES)

test-goldens: $(BUILD)/glslcc
	@tests/run goldens $(BUILD) tests/goldens.sh

test-cases: $(BUILD)/glslcc
	@tests/run cases $(BUILD) tests/cases.sh

goldens: $(BUILD)/glslcc
	@REGENERATE=1 tests/run goldens $(BUILD) tests/goldens.sh

downstream: $(BUILD)/glslcc | $$(PEERS)
	@tests/run downstream $(BUILD) tests/downstream.sh
