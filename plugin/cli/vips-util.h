/* What the readers and writers of picture files share. */
#pragma once

#include <vips/vips.h>

typedef VipsImage Image;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Image, g_object_unref)

/* Runs a libvips operation from one image to one, in place. True on success. */
#define APPLY(operation, image, ...)                                                                         \
  ({                                                                                                         \
    g_autoptr (Image) operand = g_steal_pointer (&(image));                                                  \
    operation (operand, &(image), __VA_ARGS__) == 0;                                                         \
  })

/* Starts libvips without its modules (HEIF, JPEG XL, PDF, ImageMagick), which take 20 ms to load. */
void start_vips (int threads);
/* Loads them, the first time. From any thread. */
void load_vips_modules (void);

/* The cause to give when a library has failed: a lack of memory if so many bytes and a margin cannot be had
 * now, and else the given one. libvips' own messages are for programmers, and all threads share one buffer of
 * them. */
const char *unless_memory_is_short (gsize bytes, const char *cause);
