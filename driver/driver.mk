# The libraries, and the targets that install and package.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
MANDIR ?= $(PREFIX)/share/man
OBJCOPY ?= objcopy

VERSION := $(shell sed -n 's/.*define GLSLCC_VERSION "\(.*\)"/\1/p' driver/glslcc.h)
# Options and results grow into their reserved room, so a release changes this only if it breaks the interface.
SONAME = libglslcc.so.1

.PHONY: install uninstall dist
all: $(BUILD)/libglslcc.a $(BUILD)/libglslcc.so

# The command looks for these beside itself, and then on PATH.
$(BUILD)/glslcc: | $(BUILD)/spirv-dis $(BUILD)/spirv-val
$(BUILD)/spirv-dis $(BUILD)/spirv-val: $(BUILD)/dependencies.mk
	ln -sf $(SPIRV_TOOLS)/$(@F) $@

# The archive holds one object, in which every symbol but the public ones is local: none can clash with an engine's.
$(BUILD)/libglslcc.a: $(LIBRARY_OBJECTS)
	$(CC) -r -nostdlib -o $(BUILD)/libglslcc.o $^
	$(OBJCOPY) --localize-hidden $(BUILD)/libglslcc.o
	$(AR) rcs $@ $(BUILD)/libglslcc.o

$(BUILD)/libglslcc.so: $(LIBRARY_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME),--exclude-libs,ALL -o $@ $^ -lm
	ln -sf $(@F) $(BUILD)/$(SONAME)

# The paths travel in the environment, where no character in them needs quoting.
install uninstall: export GLSLCC_DESTDIR = $(DESTDIR)
install uninstall: export GLSLCC_BINDIR = $(BINDIR)
install uninstall: export GLSLCC_LIBDIR = $(LIBDIR)
install uninstall: export GLSLCC_INCLUDEDIR = $(INCLUDEDIR)
install uninstall: export GLSLCC_MANDIR = $(MANDIR)
install: all
install uninstall:
	@driver/package/install $@ $(BUILD) $(VERSION) $(SONAME)

dist:
	git archive --prefix=glslcc-$(VERSION)/ -o $(BUILD)/glslcc-$(VERSION).tar.gz HEAD
