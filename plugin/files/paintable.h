/* The rule, for every host, on files that a decoder would read wrongly or only in part, with no error. */
#pragma once

#include <glib.h>

/* Refuses a file with several frames, pages or sizes, one that is cut short, a damaged JPEG, a camera's raw
 * file, and HDR colours. The message names the file, the cause and what to export instead. A file that
 * passes may still be no picture. Load it afterwards, and give it file_color_tag_profile(). */
gboolean file_check_paintable (const char *path, GError **error);

/* An RGB profile for the file's colour tag (cICP in PNG, nclx in AVIF and HEIC), which decoders ignore. It
 * replaces any profile that the decoder gave. NULL if there is no tag, or if the tag says sRGB. */
GBytes *file_color_tag_profile (GBytes *file);
/* The same for code points of ITU-T H.273, as a video has them. */
GBytes *color_tag_profile (int primaries, int transfer);

/* The frames of a GIF or an animated WebP, or -1 if it is cut short. 0 for any other file. */
int file_count_frames (GBytes *file);

/* The two halves of file_check_paintable(), for a host that wants a JPEG's pixels from the same pass. Each
 * returns the cause of a refusal, or NULL. The samples may be NULL; else they get the rows of grey, RGB or
 * CMYK. */
const char *file_find_fault (GBytes *file);
const char *jpeg_decode (GBytes *file, guint8 *samples);

/* The causes for a file that cannot be decoded to its end, and for one with several frames or pages. */
const char *cause_damaged (void);
const char *cause_several_pictures (void);

/* Sets the error "Cannot read PATH: CAUSE". Returns FALSE. */
gboolean fail_to_read (GError **error, const char *path, const char *cause);
