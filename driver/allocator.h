/* malloc and free, for whoever brings no allocator of their own. */
#ifndef DRIVER_ALLOCATOR_H
#define DRIVER_ALLOCATOR_H

#include "base/arena.h"

extern const Allocator system_allocator;

#endif
