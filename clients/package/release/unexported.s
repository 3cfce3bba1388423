# Zig's linker would export these parts of MinGW's start-up code from each DLL. A program that linked the import library would then
# call the DLL's atexit in place of its own.
.section .drectve
.ascii " -exclude-symbols:atexit,pcinit,_CRT_INIT,__mingw_module_is_dll"
