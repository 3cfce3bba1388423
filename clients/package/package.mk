# The targets that install and package.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man

.PHONY: install uninstall dist

COMPLETIONS = $(addprefix $(BUILD)/completions/,bash zsh fish)
all: $(BUILD)/glslcc.1.in $(COMPLETIONS)
$(BUILD)/manual: driver/command/flag.h driver/command/flag_table.h
$(COMPLETIONS): $(BUILD)/manual
	$(call step,MANUAL)
	$(BUILD)/manual $(@F) >$@
$(BUILD)/glslcc.1.in: clients/package/glslcc.1.in $(BUILD)/manual
	$(call step,MANUAL)
	$(BUILD)/manual man <$< >$@

# The paths travel in the environment, where no character in them needs quoting.
install uninstall: export GLSLCC_DESTDIR = $(DESTDIR)
install uninstall: export GLSLCC_BINDIR = $(BINDIR)
install uninstall: export GLSLCC_LIBDIR = $(LIBDIR)
install uninstall: export GLSLCC_INCLUDEDIR = $(INCLUDEDIR)
install uninstall: export GLSLCC_DATADIR = $(DATADIR)
install uninstall: export GLSLCC_MANDIR = $(MANDIR)
# The default flags give debug information, which is for work on the compiler and is several times its size.
install: export GLSLCC_STRIP = $(if $(filter file,$(origin CFLAGS)),$(if $(OBJCOPY),$(OBJCOPY) --strip-debug))
## install, uninstall: under PREFIX, which is /usr/local by default
install: all
install uninstall:
	clients/package/install $@ $(BUILD) $(VERSION) $(SHARED) $(call loaded_name,NAME)

include clients/package/subproject/subproject.mk

# The tarball has copies in place of the links at the top of the checkout, since Windows cannot unpack a link.
LINKED_FOLDERS = glslang libshaderc
LINKED_HEADERS = $(shell find -L glslang libshaderc/include -type f)
# glslang's name for the licence, which projects install.
$(BUILD)/LICENSE.txt: LICENSE
	cp $< $@

## dist: a source tarball of the current commit, with the sources that CMake and Meson compile
DIST = glslcc-$(VERSION)
dist: $(SUBPROJECT_FILES) $(BUILD)/LICENSE.txt
	git archive -o $(BUILD)/$(DIST).tar.gz --prefix=$(DIST)/amalgamation/ $(SUBPROJECT_FILES:%=--add-file=%) \
	    $(foreach header,$(LINKED_HEADERS),--prefix=$(DIST)/$(dir $(header)) --add-file=$(header)) \
	    --prefix=$(DIST)/ --add-file=$(BUILD)/LICENSE.txt HEAD $(LINKED_FOLDERS:%=':!%')
	@echo 'Wrote $(BUILD)/$(DIST).tar.gz'

include clients/package/release/release.mk
