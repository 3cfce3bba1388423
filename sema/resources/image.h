/* The rules for declaring samplers, images, subpass inputs and tile images. */
#ifndef SEMA_RESOURCES_IMAGE_H
#define SEMA_RESOURCES_IMAGE_H

#include "sema/analyzer/analyzer.h"

/* For every global variable that has a storage qualifier, of whatever type. */
void check_image_variable(Sema *sema, const Variable *variable);

/* These run at link time, since they depend on which variables and functions are used. */
void check_attachment_overlaps(Unit *unit);
void check_rectangles(Unit *unit);

#endif
