/* The rules for declaring samplers, images, subpass inputs and tile images. */
#ifndef SEMA_DECLARATIONS_IMAGE_H
#define SEMA_DECLARATIONS_IMAGE_H

#include "sema/sema.h"

/* For every global variable that has a storage qualifier, of whatever type. */
void check_image_variable(Sema *sema, const Variable *variable);

/* For the rules that involve several variables, once the outputs have their locations. */
void check_attachment_overlaps(Sema *sema);
void finish_tile_images(Sema *sema);

#endif
