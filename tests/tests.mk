# `make test` runs every target in SUITES; a folder of tests adds its own from its makefile.
SUITES += test-goldens test-cases

.PHONY: test test-goldens test-cases goldens downstream
test: all
	+@tests/suites $(SUITES)

test-goldens: $(BUILD)/glslcc
	@tests/goldens $<

test-cases: $(BUILD)/glslcc
	@tests/cases $<

goldens: $(BUILD)/glslcc
	@tests/goldens $< --regenerate

downstream: $(BUILD)/glslcc | $$(PEERS)
	@tests/downstream $< $(PEERS)/bin/glslc
