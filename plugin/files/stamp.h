/* Writes a result's metadata into its file: Motley's mark, the recipe, and what is kept of the content's. */
#pragma once

#include "container.h"
#include "metadata.h"
#include "motley.h"
#include "request/new-file.h"

typedef struct
{
  const MotleyRecipe *recipe; /* NULL for a heat map, which gets only the mark */
  Metadata metadata;          /* not owned */
  double resolution[2];       /* for EXIF, in pixels an inch; 0 if the file says it in another way */
} Stamp;

/* Copies a file that GIMP has exported into an open file, which the caller finishes. PNG, JPEG, TIFF, WebP
 * and JPEG XL lose all the metadata that they had. In other formats it stays, so take it off an image before
 * saving that as XCF. A format with no room for a mark is only copied. */
gboolean file_stamp (const char *exported_path, NewFile *file, const Stamp *stamp, GError **error);
/* The same for a file in memory. Returns FALSE with errno set. */
gboolean stamp_copy (const Stamp *stamp, GBytes *encoded, NewFile *file);

/* For encoders that take the metadata themselves. */
char *stamp_to_xmp (const Stamp *stamp);
/* Starts a TIFF file of about so many bytes, with the stamp's tags set. Returns NULL with errno set. */
TIFF *stamp_open_tiff (const Stamp *stamp, NewFile *file, guint64 size);
/* Call it when all tags are set. It writes them before the pixels, so that a cut file still has its mark. */
gboolean stamp_start_tiff (TIFF *tiff);
