# These drive CMake, Meson and Ninja, and build the project again, so `make test` leaves them out.

.PHONY: test-install test-dist
test-install: all | $(TOOLS) $(PEERS)
	@tests/run install $(BUILD) tests/install/installed.sh

test-dist: dist | $(TOOLS)
	@GLSLCC_DEPENDENCIES="$${GLSLCC_DEPENDENCIES:-$(CURDIR)/.dependencies}" \
	    tests/run dist $(BUILD) tests/install/dist.sh
