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

/* Whether a library says that it got no buffer or no thread. */
gboolean means_no_memory (const char *message);

/* The format has two %s: for the file's name, and for the cause, which is libvips' last if NULL. Returns
 * FALSE. */
gboolean fail_on_file (GError **error, const char *format, const char *path, const char *cause);
