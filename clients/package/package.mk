# The targets that install and package.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
MANDIR ?= $(PREFIX)/share/man

.PHONY: install uninstall dist

all: $(BUILD)/glslcc.1.in
$(BUILD)/manual: driver/command/flag.h driver/command/flag_table.h
$(BUILD)/glslcc.1.in: clients/package/glslcc.1.in $(BUILD)/manual
	$(call step,MANUAL)
	$(BUILD)/manual <$< >$@

# The paths travel in the environment, where no character in them needs quoting.
install uninstall: export GLSLCC_DESTDIR = $(DESTDIR)
install uninstall: export GLSLCC_BINDIR = $(BINDIR)
install uninstall: export GLSLCC_LIBDIR = $(LIBDIR)
install uninstall: export GLSLCC_INCLUDEDIR = $(INCLUDEDIR)
install uninstall: export GLSLCC_MANDIR = $(MANDIR)
# The default flags give debug information, which is for work on the compiler and is several times its size.
install: export GLSLCC_STRIP = $(if $(filter file,$(origin CFLAGS)),$(if $(OBJCOPY),$(OBJCOPY) --strip-debug))
## install, uninstall: under PREFIX, which is /usr/local by default
install: all
install uninstall:
	clients/package/install $@ $(BUILD) $(VERSION) $(SHARED) $(call loaded_name,NAME)

# The sources, with the amalgamation and the two files that let CMake and Meson build it.
## dist: a source tarball of the current commit
DIST = glslcc-$(VERSION)
dist: $(AMALGAMATION)
	git archive -o $(BUILD)/$(DIST).tar.gz --prefix=$(DIST)/amalgamation/ $(AMALGAMATION:%=--add-file=%) \
	    --prefix=$(DIST)/ $(patsubst %,--add-file=%,$(wildcard clients/package/subproject/*)) HEAD
	@echo 'Wrote $(BUILD)/$(DIST).tar.gz'
