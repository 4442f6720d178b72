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

static inline float
white_of (const VipsImage *image)
{
  return image->BandFmt == VIPS_FORMAT_UCHAR ? 255 : 65535;
}

/* The format has two %s: for the file's name, and for the cause. Returns FALSE. */
static inline gboolean
fail_on_file (GError **error, const char *format, const char *path, const char *cause)
{
  g_autofree char *name = g_filename_display_name (path), *text = g_strstrip (g_utf8_make_valid (cause, -1));
  g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_FAILED, format, name, g_strdelimit (text, "\n", ' '));
  return FALSE;
}
