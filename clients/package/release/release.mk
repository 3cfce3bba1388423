# `make release` builds every download from the current commit. docs/releasing.md describes them.
RELEASE = $(BUILD)/release
RELEASING = $(abspath $(BUILD))/releasing
RELEASE_SYSTEMS ?= linux-x86_64 linux-aarch64 windows-x86_64 macos-aarch64 macos-x86_64

# For each system: zig's name for it, VS Code's, and Debian's if it has one.
SYSTEM_linux-x86_64 = x86_64-linux-gnu.2.28 linux-x64 amd64
SYSTEM_linux-aarch64 = aarch64-linux-gnu.2.28 linux-arm64 arm64
SYSTEM_windows-x86_64 = x86_64-windows-gnu win32-x64
SYSTEM_macos-aarch64 = aarch64-macos darwin-arm64
SYSTEM_macos-x86_64 = x86_64-macos darwin-x64
zig_target = $(word 1,$(SYSTEM_$*))
vscode_platform = $(word 2,$(SYSTEM_$*))
debian_architecture = $(word 3,$(SYSTEM_$*))

# Every packer dates its files by the commit.
COMMIT_TIME = $(shell git log -1 --format=%ct)
release: export SOURCE_DATE_EPOCH = $(COMMIT_TIME)
release: export TZ = UTC

.PHONY: release release-folder release-tools release-npm
## release: the archives, Debian packages, VS Code extensions, npm package and source tarball, in build/release/
release: $(RELEASE_SYSTEMS:%=release-for-%) release-npm dist
	cp $(BUILD)/$(DIST).tar.gz $(RELEASE)
	cd $(RELEASE) && LC_ALL=C ls | xargs sha256sum >$(RELEASING)/SHA256SUMS && mv $(RELEASING)/SHA256SUMS .
	@echo 'Wrote $(RELEASE)/'

release-folder:
	git diff --quiet HEAD || { echo 'error: a release is made from a commit, and some files have changed since' >&2 && false; }
	rm -rf $(RELEASE) && mkdir -p $(RELEASE)

release-tools:
	mkdir -p $(RELEASING)
	found=$$(tools/dependencies zig) && ln -sfn "$$found" $(RELEASING)/zig
	found=$$(tools/dependencies rapidjson) && ln -sfn "$$found" $(RELEASING)/rapidjson

# The rule for those files is in a makefile that is read later.
release-npm: release-folder $$(WASM_FILES)
	clients/package/release/pack $(WASM)/package $(RELEASE)/$(DIST).tgz

# There is no profile, whose counts would differ from run to run. Joining the sources lets the compiler see across files.
# Zig cannot hide libglslcc's names in a stand-in's DLL. They do no harm there, since a program says which DLL each import is from.
ZIG = $(RELEASING)/zig/bin/zig
RELEASE_SETTINGS = BUILD=$(BUILD)/releasing/$* CC='$(ZIG) cc -target $(zig_target)' CFLAGS='-O2 -g0 $(filter -Werror,$(CFLAGS))' \
    LDFLAGS='-s $(if $(filter windows-%,$*),-Qunused-arguments clients/package/release/unexported.s)' JOIN=sources $(if $(filter windows-%,$*),HIDE_LIBRARY=) \
    MUSL_CC='$(if $(filter linux-%,$*),$(ZIG) cc -flto -target $(*:linux-%=%)-linux-musl)' \
    FOUND_RAPIDJSON=$(RELEASING)/rapidjson
TREE = $(RELEASING)/$*/trees/$(DIST)-$*

# test-macos shares these builds.
release-build-%: release-tools
	+$(MAKE) $(RELEASE_SETTINGS) all lsp >/dev/null

release-tree-%: release-folder release-build-%
	rm -rf $(dir $(TREE))
	+$(MAKE) $(RELEASE_SETTINGS) install PREFIX=$(TREE) >/dev/null
	clients/package/release/notices $* $(RELEASING) '$(HEADERS)' >$(TREE)/share/doc/glslcc/THIRD-PARTY-LICENSES

# The extensions are packed in one folder, and so one at a time.
release-for-%: release-tree-% $$(VSIX_FILES)
	clients/package/release/pack $(TREE) $(RELEASE)/$(DIST)-$*.$(if $(filter windows-%,$*),zip,tar.gz)
	$(if $(debian_architecture),clients/package/release/debian $(TREE) $(VERSION) $(debian_architecture) $(RELEASE))
	flock $(RELEASING) $(MAKE) vsix VSIX_PLATFORM=$(vscode_platform) VSIX=$(RELEASE)/$(DIST)-$(vscode_platform).vsix \
	    VSIX_SERVER=$(TREE)/bin/glslcc-lsp$(if $(filter windows-%,$*),.exe) >/dev/null
