# What `make release` wrote, as a user would get it. It needs to be root, for a bare Debian.
.PHONY: test-release test-reproducible

## test-release: makes the release, and uses it on a bare Debian, under Wine and under QEMU
test-release: release | $(TOOLS)
	@VERSION=$(VERSION) tests/platforms/with_wine $(RELEASING) sh -c \
	    'RUN_WINDOWS=$$WINE WINE= tests/run release $(BUILD) tests/server/client.sh tests/release/*.sh'

## test-reproducible: makes the release again in another folder, and compares the two
test-reproducible: release
	rm -rf $(BUILD)/again
	+$(MAKE) BUILD=$(BUILD)/again release
	diff $(RELEASE)/SHA256SUMS $(BUILD)/again/release/SHA256SUMS
